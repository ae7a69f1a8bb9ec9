#pragma once

#include "engine/controllers/kube_scheduler/pod_cycle.hpp"

namespace stowage::controllers {

/// What came of trying a group, or a tree of groups, on one state of the cluster.
struct GroupTrial {
    struct Member {
        cluster::PodId pod;
        cluster::NodeId node;                                ///< Where it found room, if it did.
        std::shared_ptr<const placement::Diagnosis> failure; ///< Null if it found room, or was not tried.
        /// The verdict of the highest group above it that failed. With one, whatever room it found has been given back.
        std::shared_ptr<const std::string> verdict;
        placement::Preemption preemption; ///< Only where members preempt one by one.
    };
    struct Note {
        cluster::GroupId group;
        int fit = 0;
        Name domain;
        std::shared_ptr<const std::string> verdict; ///< Null if it succeeded.
    };

    bool succeeded = false;
    std::vector<Member> members; ///< Those that wait.
    std::vector<Note> notes;     ///< The group that was tried comes last.

    int podsWithRoom() const;
    /// The members that the trial has left on a node.
    std::vector<Member> placed() const;
};

inline constexpr std::string_view kGroupUnschedulable = "pod group is unschedulable";

/// Places a group's waiting members, greedily and depth first. If it succeeds they stay placed within the transaction.
GroupTrial tryGroup(World& world, PodCycle& cycle, cluster::GroupId group, cluster::Transaction& transaction,
                    bool membersPreempt);

} // namespace stowage::controllers
