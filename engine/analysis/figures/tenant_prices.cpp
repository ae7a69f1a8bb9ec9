#include "engine/analysis/figures/tenant_prices.hpp"

#include "engine/analysis/figures/pool_accounts.hpp"
#include "engine/cluster/gpu_use.hpp"
#include "engine/topology/gpu_shares.hpp"
#include "engine/topology/node_factory.hpp"

namespace stowage::analysis {
namespace {

/// From a fresh node, since the pool may have none left.
int gpusOfEachNode(const controllers::World& world, Name pool) {
    const auto group = world.nodeGroups.find(pool);
    if (group == world.nodeGroups.end()) return 0;
    const std::vector<api::ObjectPtr> objects = group->second.factory->makeNode(0);
    std::vector<const api::ResourceSlice*> slices;
    for (const api::ObjectPtr& object : objects)
        if (const auto slice = api::as<api::ResourceSlice>(object)) slices.push_back(slice.get());
    return describeServer(api::as<api::Node>(objects.front()).get(), slices, world.cluster.catalogue()).gpuCount;
}

/// Of a node's GPUs, by the node's name.
std::unordered_map<Name, double> pricesOnNodes(const controllers::World& world) {
    std::unordered_map<Name, double> nodeSeconds, ofPool, ofNode;
    for (const cluster::Node& node : world.cluster.nodes())
        nodeSeconds[node.object->nodeGroup] += toSeconds(node.removedAt.value_or(world.now) - node.addedAt);
    for (const PoolAccount& account : listPools(world))
        if (const double gpuSeconds = nodeSeconds[account.now.pool] * gpusOfEachNode(world, account.now.pool);
            gpuSeconds > 0)
            ofPool[account.now.pool] = account.cost / gpuSeconds;
    for (const cluster::Node& node : world.cluster.nodes()) ofNode[node.name] = ofPool[node.object->nodeGroup];
    return ofNode;
}

/// A pod that has ended still knows its claims' devices, but not those of a device plugin.
double gpusOnceHeldBy(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    double gpus = gpusOf(cluster, pod);
    if (gpus > 0) return gpus;
    for (const auto& [resource, amount] : pod.shape->requests)
        if (!topology::isOfShares(resource, *pod.spec))
            gpus += static_cast<double>(amount) * topology::shareOfResource(resource);
    for (const topology::SharingScheme& scheme : topology::sharingSchemes())
        gpus += topology::gpusInShares(*pod.spec, scheme, nullptr);
    return gpus > 0 || pod.holdings.empty() ? gpus : 1;
}

} // namespace

std::unordered_map<Name, double> pricesOfGpuSeconds(const controllers::World& world) {
    std::unordered_map<Name, double> onNode = pricesOnNodes(world), prices, gpuSeconds;
    for (const cluster::Pod& pod : world.cluster.pods()) {
        if (!pod.startedAt) continue;
        const double held =
            gpusOnceHeldBy(world.cluster, pod) * toSeconds(pod.endedAt.value_or(world.now) - *pod.startedAt);
        gpuSeconds[pod.ns] += held;
        prices[pod.ns] += held * onNode[pod.nodeName];
    }
    for (auto& [ns, price] : prices) price = price > 0 ? price / gpuSeconds[ns] : 0;
    return prices;
}

} // namespace stowage::analysis
