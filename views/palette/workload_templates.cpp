#include "views/palette/workload_templates.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/builtin_files.hpp"
#include "views/theme/text.hpp"

namespace stowage::views {
namespace {

WorkloadTemplate readTemplate(const manifest::BuiltinFile& file) {
    const std::vector<std::string_view> lines = split(file.text, '\n');
    const manifest::Value workload =
        manifest::readText(std::string(file.text), file.path).value().manifests().at(0)->tree();
    const manifest::Value& spec = workload["spec"];
    return {.title = qstr(lines.at(0).substr(2)),
            .detail = qstr(lines.at(1).substr(2)),
            .pods = static_cast<int>(parseInteger(spec["replicas"].text() + spec["parallelism"].text()).value_or(1)),
            .cargo = {.text = qstr(file.text), .isTemplate = true}};
}

} // namespace

const std::vector<WorkloadTemplate>& workloadTemplates() {
    static const std::vector<WorkloadTemplate> kTemplates = [] {
        std::vector<WorkloadTemplate> all;
        for (const manifest::BuiltinFile& file : manifest::builtinFilesUnder("resources/workloads/"))
            all.push_back(readTemplate(file));
        return all;
    }();
    return kTemplates;
}

} // namespace stowage::views
