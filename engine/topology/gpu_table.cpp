#include "engine/manifest/document/builtin_files.hpp"
#include "engine/manifest/syntax/parsers.hpp"
#include "engine/topology/server_layout.hpp"

#include <algorithm>

namespace stowage::topology {
namespace {

/// resources/gpus.yaml
struct GpuTable {
    std::vector<Name> resources;
    std::vector<Name> drivers;
    std::vector<Name> measures;
};

const GpuTable& gpuTable() {
    static const GpuTable table = [] {
        GpuTable read;
        manifest::parseYaml(manifest::builtinFilesUnder("resources/gpus.yaml").at(0).text,
                            [&read](const manifest::Value& tree, std::string_view) {
                                for (const auto& item : tree["resources"].children())
                                    read.resources.emplace_back(item.text());
                                for (const auto& item : tree["drivers"].children())
                                    read.drivers.emplace_back(item.text());
                                for (const auto& item : tree["measures"].children())
                                    read.measures.emplace_back(item.text());
                            });
        return read;
    }();
    return table;
}

} // namespace

bool isGpuResource(Name resource) {
    const std::size_t slash = resource.view().find('/');
    if (slash == std::string_view::npos) return false;
    const std::string_view id = resource.view().substr(slash + 1);
    if (id == "gpu" || id.starts_with("mig-")) return true;
    if (!id.starts_with("gpu.") && !id.starts_with("gpu-"))
        return std::ranges::count(gpuTable().resources, resource) > 0;
    return std::ranges::none_of(gpuTable().measures,
                                [id](Name word) { return id.find(word.view()) != std::string_view::npos; });
}

bool isGpuDriver(Name driver) {
    return driver.view().find("gpu") != std::string_view::npos || std::ranges::count(gpuTable().drivers, driver) > 0;
}

} // namespace stowage::topology
