#pragma once

#include "engine/controllers/kube_scheduler/group_preemption.hpp"

namespace stowage::controllers {

/// What kube-scheduler writes on the groups and the pods of a cycle that bound nothing.
class GroupWords {
public:
    GroupWords(const cluster::Cluster& cluster, const GroupTrial& trial, GroupPreemption preemption);

    /// For each group of the tree.
    std::map<cluster::GroupId, std::string> conditions() const;
    std::string messageOf(const GroupTrial::Member& member) const;

private:
    void inherit(cluster::GroupId group, const GroupTrial::Note* above);
    std::string withPreemption(const GroupTrial::Note& source) const;
    std::string tailOf(const GroupTrial::Member& member) const;

    const cluster::Cluster& m_cluster;
    const GroupTrial& m_trial;
    GroupPreemption m_preemption;
    /// Whose verdict each group has. One that did not fail by itself has that of the group above it.
    std::map<cluster::GroupId, const GroupTrial::Note*> m_sources;
};

} // namespace stowage::controllers
