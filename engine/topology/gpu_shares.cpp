#include "engine/topology/gpu_shares.hpp"

#include "engine/topology/server_layout.hpp"

#include <re2/re2.h>

namespace stowage::topology {
namespace {

constexpr double kComputeSlices = 7;

/// 3 of `3g.40gb`, and 0 where there is no profile.
int slicesNamedIn(std::string_view text) {
    static const RE2 kProfile(R"(([1-7])g\.\d+gb)");
    int slices = 0;
    return RE2::PartialMatch({text.data(), text.size()}, kProfile, &slices) ? slices : 0;
}

} // namespace

double shareOfResource(Name resource) {
    if (!isGpuResource(resource)) return 0;
    if (resource.view().find("/mig-") == std::string_view::npos) return 1;
    return std::max(1, slicesNamedIn(resource.view())) / kComputeSlices;
}

double shareOfOption(const api::DeviceOption& option) {
    if (!option.deviceClass.view().starts_with("mig.")) return isGpuDriver(option.deviceClass) ? 1 : 0;
    int slices = 1;
    for (const api::SelectorPtr& selector : option.selectors)
        slices = std::max(slices, slicesNamedIn(selector->expression()));
    return slices / kComputeSlices;
}

} // namespace stowage::topology
