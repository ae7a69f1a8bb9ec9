#pragma once

#include "engine/controllers/api_server/admission.hpp"
#include "engine/controllers/volcano/state.hpp"

/// The yes-or-no questions that a session puts to its plugins.
namespace stowage::controllers::volcano {

struct Veto {
    enum class Cause : std::uint8_t {
        Overcommitted,
        OverQuota,
        OverDeviceQuota,
        OverResourceQuota,
        HasItsShare,
        Closed,
        BrokenTree
    };

    Cause cause = Cause::OverQuota;
    int queue = -1; ///< The job's own, or an ancestor.

    bool isShortage() const { return cause == Cause::Overcommitted || cause == Cause::OverQuota; }
};

std::optional<Veto> vetoOfEnqueue(const State& state, const World& world, const Job& job);
/// The same for the first of a lane, which remembers the answer for as long as it can.
bool mayEnqueue(const State& state, const World& world, Lane& lane);
/// What `resourcequota` holds against the job.
std::optional<Denial> denialOfQuota(const State& state, const World& world, const Job& job);
/// Whether what a lane remembers is still in its way.
bool stillHolds(const State& state, const Lane::Shortfall& shortfall);
/// What the job's minimum would bring the queue to, or for an overcommit the cluster, and how far that may go.
std::pair<double, double> neededAndAllowed(const State& state, const Job& job, const Veto& veto, int dimension);

/// Whether the queue has room for `times` such pods.
std::optional<Veto> vetoOfRequest(State& state, int queue, const Resources& request, int times);
/// The same for one pod, with its claims.
std::optional<Veto> vetoOfTask(State& state, const cluster::Cluster& cluster, const Job& job, const Task& task);
/// What a queue may hold when it is given a pod.
const Resources& ceilingOf(const State& state, const Queue& queue);
bool isOverused(State& state, int queue);
bool mayReclaim(State& state, int queue, const Resources& request);

bool isValid(const State& state, const Job& job);
bool isReady(const State& state, const Job& job);
bool isReady(const State& state, const Job& job, const SubJob& subJob);
bool isPipelined(const State& state, Time now, const Job& job);
bool isPipelined(const State& state, Time now, const Job& job, const SubJob& subJob);
bool isStarving(const State& state, const Job& job);

} // namespace stowage::controllers::volcano
