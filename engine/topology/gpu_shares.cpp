#include "engine/topology/gpu_shares.hpp"

#include "engine/topology/card_sharing.hpp"
#include "engine/topology/gpu_splits.hpp"
#include "engine/topology/server_layout.hpp"

#include <algorithm>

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

/// By its names alone, a pod that only counts `nvidia.com/gpu` is not HAMi's.
bool asksUnder(const api::PodSpec& pod, const SharingScheme& scheme) {
    return !scheme.isHami || std::ranges::any_of(pod.containers, [&scheme](const api::Container& container) {
        const api::ResourceList& asked = container.resources.requests;
        return asked.find(scheme.memory) || asked.find(scheme.percentage) || asked.find(scheme.cores);
    });
}

} // namespace

double shareOfResource(Name resource) {
    static const api::Node kAnyNode;
    for (const SharingScheme& scheme : sharingSchemes()) {
        if (resource == scheme.memory) return 0;
        if (resource == scheme.count && scheme.countsShares() && !scheme.isHami) return 1.0 / scheme.usualShares;
    }
    if (!drawsOnGpus(resource)) return 0;
    if (resource.view().find("/mig-") != std::string_view::npos)
        return std::max(1, slicesNamedIn(resource.view())) / kComputeSlices;
    const Split split = splitOf(resource, kAnyNode, nullptr);
    return static_cast<double>(split.size) / split.of;
}

double gpusInShares(const api::PodSpec& pod, const SharingScheme& scheme, const SharedCard* card) {
    static const SharedCard kUsualCard{.memory = 24 << 10};
    if (!asksUnder(pod, scheme)) return 0;
    double gpus = 0;
    for (const ShareAsk& ask : sharesAskedBy(pod, scheme)) {
        const SharedCard& on = card ? *card : kUsualCard;
        gpus += ask.cards * fractionOfCard(on, ask.memoryOf(on), ask.cores);
    }
    return gpus;
}

bool isOfShares(Name resource, const api::PodSpec& pod) {
    return std::ranges::any_of(sharingSchemes(), [&](const SharingScheme& scheme) {
        return resource == scheme.memory ||
               (resource == scheme.count && scheme.countsShares() && asksUnder(pod, scheme));
    });
}

double shareOfOption(const api::DeviceOption& option) {
    if (!option.deviceClass.view().starts_with("mig.")) return isGpuDriver(option.deviceClass) ? 1 : 0;
    int slices = 1;
    for (const api::SelectorPtr& selector : option.selectors)
        slices = std::max(slices, slicesNamedIn(selector->expression()));
    return slices / kComputeSlices;
}

} // namespace stowage::topology
