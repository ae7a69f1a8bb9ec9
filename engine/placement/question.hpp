#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::placement {

using cluster::Cause;
using cluster::Rejection;
using cluster::Verdict;

inline Verdict verdictOf(const std::optional<Rejection>& rejection) {
    return rejection ? Verdict{*rejection} : Verdict();
}

/// The nodes on which a scheduler looks for pods with affinity, if it listed them once and has placed pods since.
struct ListedNodes {
    std::set<cluster::NodeId> withAffinity;
    std::set<cluster::NodeId> withRequiredAntiAffinity;
};

/// What every filter and score is asked about: this pod, in this cluster, under this profile.
struct Question {
    const cluster::Cluster& cluster;
    const cluster::Pod& pod;
    const api::SchedulerProfile& profile;
    const ListedNodes* listed = nullptr;

    bool scorersDo(api::Trait trait) const {
        return (profile.builtWith ? *profile.builtWith : cluster.release()).does(trait);
    }
    const cluster::PodShape& shape() const { return *pod.shape; }
    bool runs(api::Plugin filter) const { return profile.enabled[filter]; }
};

/// A pod that is turned down before any node is looked at.
struct Refusal {
    api::Plugin plugin = api::Plugin::DynamicResources;
    std::string message; ///< Upstream's.
    cluster::Reason cause;

    std::string plainly() const { return cluster::Condition{.message = message, .cause = cause}.plainly(); }
};

/// What one scheduler holds a pod to.
struct Rules {
    Rules(const api::SchedulerProfile& shared) : profile(shared) {}
    Rules(const api::SchedulerProfile& shared, Verdict (*own)(const Question&, const cluster::Node&))
        : profile(shared), ownFilter(own) {}

    /// Which of kube-scheduler's filters it runs. Answers are remembered by its address.
    const api::SchedulerProfile& profile;
    /// Runs after those.
    Verdict (*ownFilter)(const Question&, const cluster::Node&) = nullptr;
    const ListedNodes* listed = nullptr;
};

constexpr int kMostScore = 100;

} // namespace stowage::placement
