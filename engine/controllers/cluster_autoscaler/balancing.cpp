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

bool haveLikeRoom(const ScaleOption& left, const ScaleOption& right) {
    return std::ranges::all_of(left.nodeRoom, [&right](const auto& entry) {
        const std::int64_t other = right.nodeRoom[entry.first];
        return std::abs(entry.second - other) <= std::max(entry.second, other) / 20;
    });
}

bool isLike(const ScaleOption& winner, const ScaleOption& other) {
    const auto left = sampleNodeOf(*winner.group), right = sampleNodeOf(*other.group);
    return areWithin(left->capacity, right->capacity, 0.015, 0) &&
           areWithin(left->allocatable, right->allocatable, 0.05, 0.05) && haveLikeRoom(winner, other) &&
           labelsThatCount(*left) == labelsThatCount(*right) &&
           std::ranges::none_of(winner.pods, [&other](cluster::PodId pod) { return other.refused.contains(pod); });
}

} // namespace

int roomIn(const NodeGroup& group) {
    return group.factory->pool().maxReplicas - group.targetSize();
}

std::vector<const ScaleOption*> optionsLike(const api::Autoscaling& settings, const ScaleOption& option,
                                            const std::vector<ScaleOption>& options) {
    std::vector<const ScaleOption*> alike{&option};
    for (const ScaleOption& other : options)
        if (settings.balanceSimilarGroups && &other != &option && isLike(option, other)) alike.push_back(&other);
    return alike;
}

std::vector<Share> balance(const api::Autoscaling& settings, const ScaleOption& winner, int count,
                           const std::vector<ScaleOption>& options) {
    const std::vector<const ScaleOption*> alike = optionsLike(settings, winner, options);
    std::vector<Share> shares;
    for (const ScaleOption* option : alike) shares.push_back({option->group});

    // Each group gives the nodes of its own estimate, which lie in zones that suit the pods.
    for (; count > 0; --count) {
        std::optional<std::tuple<std::int64_t, int, std::size_t>> smallest;
        for (std::size_t i = 0; i < alike.size(); ++i)
            if (const std::tuple size(shares[i].group->targetSize() + std::ssize(shares[i].ordinals),
                                      shares[i].group->targetSize(), i);
                std::ssize(shares[i].ordinals) <
                    std::min<std::int64_t>(std::ssize(alike[i]->ordinals), roomIn(*shares[i].group)) &&
                (!smallest || size < *smallest))
                smallest = size;
        if (!smallest) break;
        const std::size_t chosen = std::get<2>(*smallest);
        std::vector<int>& ordinals = shares[chosen].ordinals;
        ordinals.push_back(alike[chosen]->ordinals[ordinals.size()]);
    }
    std::erase_if(shares, [](const Share& share) { return share.ordinals.empty(); });
    return shares;
}

} // namespace stowage::controllers
