#pragma once

#include "engine/controllers/kube_scheduler/pod_cycle.hpp"

namespace stowage::controllers {

inline constexpr std::string_view kGroupUnschedulable = "pod group is unschedulable";

/// Upstream's status for a group that failed.
struct GroupVerdict {
    std::string reasons;
    bool isLed = false; ///< By kGroupUnschedulable.

    std::string message() const;
};

/// What came of trying a group, or a tree of groups, on one state of the cluster.
struct GroupTrial {
    struct Member {
        cluster::PodId pod;
        cluster::NodeId node;                                ///< Where it found room, if it did.
        std::shared_ptr<const placement::Diagnosis> failure; ///< Null if it found room, or was not tried.
        bool isGivenBack = false;                            ///< A group above it has failed.
        placement::Preemption preemption;                    ///< Only where members preempt one by one.
    };
    struct Note {
        cluster::GroupId group;
        int fit = 0;
        Name domain;
        std::optional<GroupVerdict> verdict; ///< Its own. Not set if it succeeded.
    };
    struct Error {
        std::string message;
        cluster::Reason cause;
    };

    bool succeeded = false;
    std::vector<Member> members; ///< Those that wait.
    std::vector<Note> notes;     ///< Of the groups that were tried, each after its children.
    std::optional<Error> error;  ///< It ends the trial.
    int roomElsewhere = 0;       ///< How many more pods had room in the placements that came closest.

    int podsWithRoom() const;
    int mostWithRoom() const { return podsWithRoom() + roomElsewhere; }
    /// The members that the trial has left on a node.
    std::vector<Member> placed() const;
};

struct TrialRules {
    bool membersPreempt = false;
    /// Only so many of a group's waiting members have been made yet.
    std::size_t mostMembers = std::numeric_limits<std::size_t>::max();
};

/// Places a group's waiting members, greedily and depth first. If it succeeds they stay placed within the transaction.
GroupTrial tryGroup(World& world, PodCycle& cycle, cluster::GroupId group, cluster::Transaction& transaction,
                    TrialRules rules = {});

} // namespace stowage::controllers
