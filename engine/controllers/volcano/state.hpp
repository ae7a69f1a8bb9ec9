#pragma once

#include "engine/controllers/controller.hpp"
#include "engine/controllers/volcano/drf_tree.hpp"
#include "engine/controllers/volcano/fair_share.hpp"
#include "engine/controllers/volcano/lanes.hpp"
#include "engine/controllers/volcano/room.hpp"
#include "engine/placement/kernel.hpp"
#include "engine/topology/hyper_tree.hpp"

namespace stowage::controllers::volcano {

/// The HyperNodes, with the cluster's nodes for their servers.
struct Fabric {
    topology::HyperTree tree;
    std::vector<std::vector<cluster::NodeId>> nodesOfBranch;
    std::vector<int> branchOfNode;
};

/// The scheduler's picture of the cluster. Upstream copies it for each session; here it is kept up to date instead.
struct State {
    struct Seat {
        JobId job;
        int task = -1;
    };

    explicit State(bool isPlain);

    bool isInUse = false; ///< The input has had something of Volcano's.
    bool plain;           ///< Every waiting job is tried in every session.
    Policy policy;
    Dimensions dimensions;
    Queues queues;
    FairShare fairShare;
    Room room;
    Lanes lanes;
    std::shared_ptr<const Fabric> fabric;
    std::optional<placement::Kernel> kernel;
    std::size_t cursor = 0; ///< Where the next scan over nodes starts.

    Table<Job, JobId> jobs; ///< The row of one that has gone is used again.
    std::vector<JobId> freeJobs;
    std::vector<Seat> seatOfPod;
    std::vector<TaskKind> kinds;
    std::map<std::tuple<const cluster::PodShape*, std::vector<const api::ClaimSpec*>, bool>, int> kindOfPod;
    Resources overcommitted; ///< What `overcommit` has reserved.
    Timers<JobId> slaDeadlines;
    mutable std::optional<DrfTree> drfTree; ///< Dropped when anything that it counts changes.

    // These are of the present session.
    placement::ListedNodes listed;
    std::vector<cluster::PodId> unseenByScorers; ///< Without `predicates`, all that it has placed.
    /// Undoing an eviction fails half-way upstream, so filters and scorers go on without the victim.
    std::set<cluster::PodId> forgotten;
    std::set<cluster::PodId> preFiltered;                  ///< Of the pods that have a nominated node.
    std::map<Name, api::ResourceList> enqueuedOfNamespace; ///< For `resourcequota`.

    // What the next session has to catch up with.
    std::vector<JobId> staleJobs;
    bool hasNewPolicy = true;
    bool hasNewQueues = true;
    bool hasNewFabric = true;
    cluster::Stamp fabricEpoch = 0;
    int limitedDimensions = 0;
    cluster::Stamp stampAtClose = 0;

    const Resources& requestOf(const Task& task) const { return kinds[task.kind].request; }
    Seat seatOf(cluster::PodId pod) const { return pod.index < std::ssize(seatOfPod) ? seatOfPod[pod.index] : Seat(); }
    void markStale(JobId job) {
        if (!std::exchange(jobs[job].isStale, true)) staleJobs.push_back(job);
    }
    const DrfTree& hierarchicalShares() const {
        if (!drfTree) drfTree.emplace(*this);
        return *drfTree;
    }
    void settleShares() { queues.settleShares(policy, room.total()); }
};

/// Enters a job in the books of its queue and its tenant, if the scheduler can see it.
void book(State& state, const cluster::Cluster& cluster, Job& job);
void unbook(State& state, const cluster::Cluster& cluster, Job& job);
/// Within a session: changes a task's status, and all that counts it but its node's room.
void moveTask(State& state, const cluster::Cluster& cluster, Job& job, Task& task, Status status, cluster::NodeId node);
/// What a claim counts as against a queue's `deviceclass/` keys.
std::map<Name, double> devicesOf(const cluster::Claim& claim);

/// Reads a job's pods and its group again. It must not be booked.
void readJob(State& state, World& world, Job& job);
/// Puts it in the lane that fits it now, if it waits for anything.
void fileJob(State& state, const cluster::Cluster& cluster, Job& job);
/// Brings everything up to date, as a session opens. Gives the jobs that had changed.
std::vector<JobId> catchUp(State& state, World& world);

/// The one that it reads comes first.
std::vector<const api::VolcanoConfig*> configsIn(const cluster::Cluster& cluster);
/// That one, or the Helm chart's.
const api::VolcanoConfig& configOf(const cluster::Cluster& cluster);

} // namespace stowage::controllers::volcano
