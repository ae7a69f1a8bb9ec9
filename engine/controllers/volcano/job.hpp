#pragma once

#include "engine/api/volcano.hpp"
#include "engine/cluster/records.hpp"
#include "engine/controllers/volcano/resources.hpp"

namespace stowage::controllers::volcano {

using JobId = Id<struct Job>;

/// What the pods that the scheduler cannot tell apart have in common.
struct TaskKind {
    Resources request;
    bool isBestEffort = false;
    /// No rule of it looks beyond the node, so where there is no room for one, placing other pods makes none.
    bool isPlain = false;
};

/// Allocated, Pipelined and Binding last no longer than a session.
enum class Status : std::uint8_t { Pending, Allocated, Pipelined, Binding, Running, Releasing, Succeeded, Failed };

struct Task {
    cluster::PodId pod;
    cluster::NodeId node;
    Status status = Status::Pending;
    bool isBestEffort = false;
    bool isGated = false;
    bool isPreemptable = true;
    int kind = -1; ///< -1 until its pod has been read.
    int role = 0;
    int subJob = 0;
    /// Less goes first: its priority negated, the number that ends its name, its age.
    std::tuple<int, int, cluster::PodId> rank;
    int priority = 0;

    bool takesRoom() const { return status >= Status::Allocated && status <= Status::Running; }
    bool isWaiting() const { return status == Status::Pending && !isGated; }
};

/// The tasks of a job, a role or a subjob, by status.
class Tally {
public:
    void count(const Task& task, int sign) {
        m_counts[static_cast<std::size_t>(task.status)] += sign;
        m_total += sign;
        if (task.status == Status::Pending && task.isBestEffort) m_pendingBestEffort += sign;
    }
    int operator[](Status status) const { return m_counts[static_cast<std::size_t>(status)]; }
    int total() const { return m_total; }
    int pendingBestEffort() const { return m_pendingBestEffort; }
    int placed() const { return (*this)[Status::Allocated] + (*this)[Status::Binding] + (*this)[Status::Running]; }
    int occupied() const { return placed() + (*this)[Status::Succeeded]; }
    /// Towards a minimum. A pod that asks for nothing counts before it has a node.
    int ready(bool withPipelined) const {
        return occupied() + m_pendingBestEffort + (withPipelined ? (*this)[Status::Pipelined] : 0);
    }
    int valid() const { return m_total - (*this)[Status::Releasing] - (*this)[Status::Failed]; }

private:
    std::array<int, 8> m_counts{};
    int m_total = 0;
    int m_pendingBestEffort = 0;
};

struct Role {
    Name name;
    int least = 0;
    Tally tally;
};

/// Tasks that are placed as a gang of their own. Those that no policy selects make up one more.
struct SubJob {
    int policy = -1;
    Name id;
    int index = 0;
    int least = 1;
    int priority = 0;
    std::vector<int> tasks; ///< In task order.
    Tally tally;
    int anchor = -1; ///< The HyperNode that it has been placed in.
};

/// A PodGroup and its pods: what Volcano schedules.
struct Job {
    enum class Origin : std::uint8_t { Declared, VolcanoJob, Generated };

    JobId id;
    cluster::GroupId group;
    Origin origin = Origin::Declared;
    cluster::WorkloadId owner;                        ///< Not set for one that was declared.
    std::shared_ptr<const api::VolcanoPodGroup> spec; ///< Null while pods name a group that does not exist.
    cluster::ConditionPtr refusal;                    ///< Why it does not, if admission refused it.
    api::GroupPhase phase = api::GroupPhase::Pending;
    int groupsDeleted = 0; ///< As its owner had it when this one was made.

    /// Settles what no plugin does: its creation in whole seconds, then `namespace/name`.
    std::pair<std::int64_t, Name> seniority;
    Time createdAt{0};
    Time overdueAt = kNever; ///< By its SLA.
    int priority = 0;
    int queue = -1;
    int tenant = -1;
    int lane = -1;
    int anchor = -1;

    std::vector<Task> tasks; ///< In task order.
    std::vector<Role> roles;
    std::vector<SubJob> subJobs;
    Tally tally;
    bool rolesBind = true; ///< Their minimums are ignored if they add up to more than the job's.

    Resources minResources;
    Resources allocated;
    Resources requestedByAll; ///< Finished tasks too.
    /// What else its queue has it down for.
    struct Account {
        Resources requested;
        Resources reserved;
        Resources elastic;
        Resources overcommitted;
        bool isBooked = false;
        bool hadPlacedTasks = false;
    } account;

    bool isStale = false;
    bool isTouched = false; ///< This session has placed, pipelined or evicted a task of it.
    std::vector<cluster::WorkloadId> withheld;

    int minMember() const { return spec->minMember; }
    bool isPending() const { return phase == api::GroupPhase::Pending; }
    bool hasEnough() const { return tally.ready(false) >= minMember(); }
    /// As `gang` has it: with every role and enough subjobs.
    bool isWhole(bool withPipelined) const;
    bool hasEnoughPods() const;
    const std::optional<api::NetworkTopology>& topologyOf(const SubJob& subJob) const {
        return subJob.policy < 0 ? spec->topology : spec->subGroups[subJob.policy].topology;
    }
    bool hasTopology() const;
    void count(const Task& task, int sign);
};

} // namespace stowage::controllers::volcano
