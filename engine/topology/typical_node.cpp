#include "engine/topology/typical_node.hpp"

#include "engine/api/names.hpp"
#include "engine/core/text.hpp"
#include "engine/topology/hami_cards.hpp"

#include <algorithm>

namespace stowage::topology {

api::Node typicalNode(const api::Node& model, std::span<const api::Node* const> nodes,
                      const std::set<Name>& placeKeys) {
    constexpr std::string_view kOfLeaving = "ToBeDeletedByClusterAutoscaler DeletionCandidateOfClusterAutoscaler "
                                            "karpenter.sh/disrupted karpenter.sh/unregistered";
    const auto isUsual = [nodes](auto has) { return 2 * std::ranges::count_if(nodes, has) > std::ssize(nodes); };
    api::Node node;
    node.declaredFeatures = model.declaredFeatures;
    for (const api::Labels::Entry& label : model.labels) {
        const Name key = label.first;
        if (key != api::names::kHostname && key != api::names::kZone && !placeKeys.contains(key) &&
            isUsual([&](const api::Node* other) { return other->labels.valueOf(key) == label.second; }))
            node.labels.set(key, label.second);
    }
    for (const api::Taint& taint : model.taints)
        if (!taint.key.view().starts_with("node.kubernetes.io/") && !isOneOf(taint.key.view(), kOfLeaving) &&
            isUsual([&](const api::Node* other) { return std::ranges::count(other->taints, taint) > 0; }))
            node.taints.push_back(taint);
    if (const Name cards = hamiCardsLike(model, Name("new")); !cards.empty())
        node.annotations.set(hamiSharing().cardsAnnotation, cards);
    node.capacity = model.capacity;
    // A new node's devices are all healthy.
    for (const auto& [resource, capacity] : model.capacity)
        node.allocatable[resource] =
            api::isExtendedResource(resource) ? capacity : model.allocatable.amountOf(resource);
    return node;
}

std::string spelledForNode(std::string_view name) {
    std::string spelled = lowered(name);
    std::ranges::replace_if(
        spelled, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, '-');
    return spelled;
}

} // namespace stowage::topology
