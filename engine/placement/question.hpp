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

/// The one node that an extender hands back, which leaves the plugins nothing to score.
struct ExtenderChoice {
    cluster::NodeId node; ///< Not set for a pod that is none of its business.
    std::string_view how; ///< A sentence.
};

/// A program that kube-scheduler calls after its own filters, and leaves out when it looks for victims.
struct Extender {
    /// It may go by nothing but the pod's shape and the node, since its answers are remembered.
    Verdict (*filter)(const Question&, const cluster::Node&) = nullptr;
    /// Among the nodes that have passed.
    ExtenderChoice (*choose)(const Question&, std::span<const cluster::NodeId>, std::uint64_t luck) = nullptr;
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
    const Extender* extender = nullptr;
};

constexpr int kMostScore = 100;

} // namespace stowage::placement
