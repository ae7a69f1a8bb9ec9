#include "engine/analysis/explain/written.hpp"

#include "engine/cluster/cluster.hpp"
#include "engine/manifest/edits/refresh.hpp"

namespace stowage::analysis {
namespace {

bool isInRun(const manifest::Manifest& manifest, const cluster::Cluster& cluster) {
    const api::ObjectKey& key = manifest.key;
    if (const cluster::PodId pod = key.kind == "Pod" ? cluster.findPod({key.ns, key.name}) : cluster::PodId())
        return cluster[pod].source == manifest.object;
    const cluster::WorkloadId workload = cluster.findWorkload(key);
    return workload && cluster[workload].object == manifest.object;
}

} // namespace

Written::Written(const manifest::Document& document, const cluster::Cluster& cluster)
    : m_document(document), m_manifests(document.manifests().size()) {
    for (const manifest::ManifestPtr& each : document.manifests()) {
        if (const auto [known, isNew] = m_manifests.emplace(each->key, each.get()); !isNew && isInRun(*each, cluster))
            known->second = each.get();
        if (manifest::marksSnapshot(*each)) m_recordings.insert(each->location.file);
        if (const auto record = api::as<api::Snapshot>(each->object)) m_record = record;
    }
    for (const api::TimelineEntry& entry : document.scenario().timeline)
        for (const api::ObjectPtr& object : entry.objects) m_applied.insert(object->key);
}

const manifest::Manifest* Written::find(const api::ObjectKey& key) const {
    const auto found = m_manifests.find(key);
    return found == m_manifests.end() ? nullptr : found->second;
}

bool Written::isOnCluster(const api::ObjectKey& key) const {
    const manifest::Manifest* written = find(key);
    if (!isSnapshot()) return written ? !written->isNamedHere : isInTimeline(key);
    return written &&
           ((written->object && written->object->createdAt != 0) || m_recordings.contains(written->location.file));
}

bool Written::hasAPast(const api::ObjectKey& key) const {
    return isSnapshot() && (!has(key) || isOnCluster(key) || key.group == "stowage");
}

} // namespace stowage::analysis
