#pragma once

#include "engine/cluster/cluster.hpp"
#include "engine/manifest/document/document.hpp"

#include <unordered_map>

namespace stowage::analysis::review {

/// What a cluster recorded about workloads that lack pods. It is in the conditions of a ReplicaSet, of a Kueue
/// Workload or of a Volcano PodGroup, which no run needs, so they are read only for those that are asked about.
class RecordedWords {
public:
    RecordedWords(const cluster::Cluster& cluster, const manifest::Document& document)
        : m_cluster(cluster), m_document(document) {}

    std::optional<std::string> of(cluster::WorkloadId root);

private:
    void index();

    const cluster::Cluster& m_cluster;
    const manifest::Document& m_document;
    /// By the workload that they speak of.
    std::optional<std::unordered_map<api::ObjectKey, std::vector<const manifest::Manifest*>>> m_witnesses;
};

} // namespace stowage::analysis::review
