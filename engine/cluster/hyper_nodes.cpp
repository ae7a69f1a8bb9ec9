#include "engine/cluster/hyper_nodes.hpp"

namespace stowage::cluster {

topology::HyperTree hyperTreeOf(const Cluster& cluster, std::span<const api::Node* const> nodes) {
    const auto discoveries = cluster.objects().inAnyNamespace<api::HyperNodeDiscovery>();
    return topology::buildHyperTree(nodes, cluster.objects().all<api::HyperNode>(),
                                    discoveries.empty() ? nullptr : discoveries.front());
}

std::vector<api::ObjectPtr> hyperTreeSources(const Cluster& cluster) {
    std::vector<api::ObjectPtr> sources;
    for (const api::Object* object : cluster.objects().all<api::HyperNode>())
        sources.push_back(cluster.objects().find(object->key, false));
    for (const api::Object* object : cluster.objects().inAnyNamespace<api::HyperNodeDiscovery>())
        sources.push_back(cluster.objects().find(object->key, false));
    return sources;
}

} // namespace stowage::cluster
