#include "engine/controllers/scaling/templates.hpp"

#include "engine/api/hami.hpp"
#include "engine/api/names.hpp"
#include "engine/core/text.hpp"
#include "engine/topology/hami_cards.hpp"
#include "engine/topology/node_factory.hpp"
#include "engine/topology/vendor_names.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

bool isKarpenterRun(const World& world) {
    return world.settings.autoscaling.model == api::Autoscaling::Model::Karpenter;
}

std::int64_t replicasOf(const api::Node& node) {
    if (const std::vector<topology::SharedCard> cards = topology::hamiCardsOf(node); !cards.empty())
        return cards.front().shares;
    return std::max<std::int64_t>(1,
                                  parseInteger(node.labels.valueOf(topology::vendor::kGpuReplicas).view()).value_or(1));
}

/// One that only a device plugin's configuration brings about.
bool isMadeOnTheNode(Name resource) {
    return resource.view().starts_with("nvidia.com/mig-") || resource == "nvidia.com/gpu.shared";
}

bool isDeclared(const api::NodePool& pool, const Purchase& terms, Name key) {
    return pool.nodeLabels.find(key) ||
           (terms.nodePool && (terms.nodePool->nodeLabels.find(key) ||
                               std::ranges::count(terms.nodePool->requirements, key, &api::Requirement::key) > 0));
}

void hideLabels(const World& world, const NodeGroup& group, const Purchase& terms, api::Node& node) {
    const api::NodePool& pool = group.factory->pool();
    if (!isKarpenterRun(world) && group.hasHadNode) return;
    // To the Cluster Autoscaler a template that is spelt out is the provider's.
    const bool hidesDiscovered = isKarpenterRun(world) || !pool.machine.empty();
    api::Labels seen;
    for (const auto& [key, value] : node.labels)
        if (std::ranges::count(pool.templateOmits, key) == 0 &&
            (!hidesDiscovered || !isDiscoveredLabel(key) || isDeclared(pool, terms, key)))
            seen.set(key, value);
    node.labels = std::move(seen);
}

void countWholeGpus(api::Node& node) {
    const bool isRenamed = node.capacity.find(Name("nvidia.com/gpu.shared")) != nullptr;
    for (api::ResourceList* resources : {&node.capacity, &node.allocatable})
        for (const auto& [resource, amount] : api::ResourceList(*resources))
            if (isMadeOnTheNode(resource))
                (*resources)[resource] = {};
            else if (resource == topology::vendor::kNvidiaGpu && !isRenamed)
                (*resources)[resource] = Quantity::fromUnits(amount.units() / replicasOf(node));
}

/// No node offers these, so an autoscaler has to be told of them. It then adds them up over all of a node's cards.
void declareHamiResources(api::Node& node) {
    const api::hami::Devices names;
    for (const topology::SharedCard& card : topology::hamiCardsOf(node))
        for (api::ResourceList* resources : {&node.capacity, &node.allocatable}) {
            (*resources)[names.memory] += Quantity::fromUnits(card.memory);
            (*resources)[names.percentage] += Quantity::fromUnits(100);
            (*resources)[names.cores] += Quantity::fromUnits(card.cores);
            (*resources)[names.priority] += Quantity::fromUnits(card.shares);
        }
}

} // namespace

bool isDiscoveredLabel(Name key) {
    return std::ranges::any_of(std::array{"nvidia.com/", "amd.com/", "beta.amd.com/", "feature.node.kubernetes.io/"},
                               [key](const char* prefix) { return key.view().starts_with(prefix); });
}

bool hidesShares(const World& world, const NodeGroup& group) {
    const api::NodePool& pool = group.factory->pool();
    if (!isKarpenterRun(world) || pool.templateHasShares) return false;
    const api::Node& node = *group.factory->sample();
    return replicasOf(node) > 1 ||
           std::ranges::any_of(node.capacity, [](const auto& entry) { return isMadeOnTheNode(entry.first); });
}

/// A node that runs can be copied, slices and all. An empty pool has only what its provider describes.
void imagineNode(const World& world, const NodeGroup& group, const Purchase& terms,
                 std::vector<api::ObjectPtr>& objects) {
    const api::NodePool& pool = group.factory->pool();
    const bool isBlind = !group.hasNodeToCopy(), isKarpenter = isKarpenterRun(world);
    if (isBlind && !pool.templateHasDevices) objects.resize(1);
    const auto node = std::make_shared<api::Node>(*api::as<api::Node>(objects.front()));
    if (hidesShares(world, group)) countWholeGpus(*node);
    if (pool.templateHasShares) declareHamiResources(*node);
    hideLabels(world, group, terms, *node);
    for (const Name resource : isBlind ? pool.templateOmits : std::vector<Name>())
        if (node->capacity.find(resource)) node->capacity[resource] = node->allocatable[resource] = {};
    if (!isKarpenter) std::erase_if(node->taints, isStatusTaint);
    if (pool.oneGroupForAllZones && !pool.zones.empty() && !isKarpenter)
        node->labels.set(api::names::kZone,
                         group.nodes.empty()
                             ? pool.zones.front()
                             : world.cluster[group.nodes.begin()->second].labels().valueOf(api::names::kZone));
    objects.front() = node;
}

} // namespace stowage::controllers
