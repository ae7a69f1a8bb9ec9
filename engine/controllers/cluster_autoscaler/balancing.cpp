#include "engine/controllers/cluster_autoscaler/balancing.hpp"

#include "engine/api/names.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::controllers {
namespace {

bool areWithin(const api::ResourceList& left, const api::ResourceList& right, double ofMemory, double ofOthers) {
    api::ResourceList larger = left;
    larger.raiseTo(right);
    return std::ranges::all_of(larger, [&](const auto& entry) {
        const double gap = (left.amountOf(entry.first) - right.amountOf(entry.first)).approximate();
        return std::abs(gap) <= entry.second.approximate() * (entry.first == api::names::kMemory ? ofMemory : ofOthers);
    });
}

/// Stowage's own labels stand for the providers' names of a group, which upstream overlooks too.
std::vector<api::Labels::Entry> labelsThatCount(const api::Node& node) {
    using namespace api::names;
    std::vector<api::Labels::Entry> labels(node.labels.begin(), node.labels.end());
    std::erase_if(labels, [](const api::Labels::Entry& label) {
        return label.first == kHostname || label.first == kZone || label.first == kRegion ||
               label.first.view().starts_with("stowage/");
    });
    return labels;
}

bool isLike(const ScaleOption& winner, const ScaleOption& other) {
    const auto left = sampleNodeOf(*winner.group), right = sampleNodeOf(*other.group);
    return areWithin(left->capacity, right->capacity, 0.015, 0) &&
           areWithin(left->allocatable, right->allocatable, 0.05, 0.05) &&
           labelsThatCount(*left) == labelsThatCount(*right) &&
           std::ranges::none_of(winner.pods, [&other](cluster::PodId pod) { return other.refused.contains(pod); });
}

} // namespace

std::vector<Share> balance(const World& world, const ScaleOption& winner, const std::vector<ScaleOption>& options) {
    std::vector<Share> shares{{winner.group}};
    for (const ScaleOption& option : options)
        if (world.settings.autoscaling.balanceSimilarGroups && &option != &winner && isLike(winner, option))
            shares.push_back({option.group});
    if (shares.size() == 1) return {{winner.group, winner.ordinals}};

    std::map<const NodeGroup*, Ordinals> ordinals;
    const auto sizeOf = [](const Share& share) {
        const int size = share.group->targetSize() + static_cast<int>(share.ordinals.size());
        return size < share.group->factory->pool().maxReplicas ? size : std::numeric_limits<int>::max();
    };
    for (std::size_t i = 0; i < winner.ordinals.size(); ++i) {
        Share& smallest = *std::ranges::min_element(shares, {}, sizeOf);
        Ordinals& free = ordinals.try_emplace(smallest.group, world, *smallest.group).first->second;
        smallest.ordinals.push_back(free.take(free.zones().front()));
    }
    std::erase_if(shares, [](const Share& share) { return share.ordinals.empty(); });
    return shares;
}

} // namespace stowage::controllers
