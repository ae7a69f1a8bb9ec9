#include "engine/cluster/site_reading.hpp"

#include "engine/api/kueue.hpp"
#include "engine/cluster/hyper_nodes.hpp"

namespace stowage::cluster {

const api::SiteLabels& pickedLabels(const Cluster& cluster) {
    static const api::SiteLabels kNone;
    const auto all = cluster.objects().all<api::SiteLabels>();
    return all.empty() ? kNone : *all.front();
}

Name poolNameOf(const Cluster& cluster, const api::Node& node) {
    return topology::poolLabelOf(node, pickedLabels(cluster)).second;
}

topology::Site readSite(const Cluster& cluster, std::span<const api::Node* const> nodes) {
    const topology::HyperTree hyperNodes = hyperTreeOf(cluster, nodes);
    topology::SiteHints hints{pickedLabels(cluster), &hyperNodes};
    for (const api::kueue::Topology* own : cluster.objects().all<api::kueue::Topology>())
        hints.topologies.emplace_back(own->levels);
    topology::Site site = topology::readSite(nodes, hints);
    site.sources = siteSources(cluster);
    return site;
}

std::vector<api::ObjectPtr> siteSources(const Cluster& cluster) {
    std::vector<api::ObjectPtr> sources = hyperTreeSources(cluster);
    for (const api::Object* object : cluster.objects().all<api::kueue::Topology>())
        sources.push_back(cluster.objects().find(object->key, false));
    for (const api::Object* object : cluster.objects().all<api::SiteLabels>())
        sources.push_back(cluster.objects().find(object->key, false));
    return sources;
}

} // namespace stowage::cluster
