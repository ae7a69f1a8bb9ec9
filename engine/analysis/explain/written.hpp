#pragma once

#include "engine/api/snapshot.hpp"
#include "engine/manifest/document/document.hpp"

#include <unordered_map>
#include <unordered_set>

namespace stowage::cluster {
class Cluster;
struct Pod;
} // namespace stowage::cluster

namespace stowage::analysis {

/// A document, with its objects found by identity.
class Written {
public:
    /// Of a job that is submitted more than once, the submission that `cluster` has counts.
    Written(const manifest::Document& document, const cluster::Cluster& cluster);

    const manifest::Document& document() const { return m_document; }
    /// Null for one that only the timeline applies.
    const manifest::Manifest* find(const api::ObjectKey& key) const;
    bool isInTimeline(const api::ObjectKey& key) const { return m_applied.contains(key); }
    bool has(const api::ObjectKey& key) const { return find(key) || isInTimeline(key); }

    bool isSnapshot() const { return !m_recordings.empty(); }
    /// Null unless Stowage took the snapshot.
    const std::shared_ptr<const api::Snapshot>& record() const { return m_record; }
    /// Whether a cluster has it under that name. Of a snapshot, that is what was recorded. Other manifests are taken to
    /// have been applied.
    bool isOnCluster(const api::ObjectKey& key) const;
    /// Whether a fix can change it, or bring it about, only from now on: all in a snapshot but the user's own work.
    bool hasAPast(const api::ObjectKey& key) const;

private:
    const manifest::Document& m_document;
    std::unordered_map<api::ObjectKey, const manifest::Manifest*> m_manifests;
    std::unordered_set<api::ObjectKey> m_applied;
    std::unordered_set<Name> m_recordings; ///< The files that were read from a cluster.
    std::shared_ptr<const api::Snapshot> m_record;
};

} // namespace stowage::analysis
