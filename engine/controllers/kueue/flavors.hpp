#pragma once

#include "engine/controllers/kueue/preemption.hpp"

namespace stowage::controllers::kueue {

/// How a head could be admitted, or why it cannot.
struct Proposal {
    enum class Mode : std::uint8_t { NoFit, NoVictims, Preempt, Fit };

    WorkloadRef wl;
    Mode mode = Mode::Fit;
    int borrowing = 0; ///< How far up the tree it reaches for quota.
    Assignment assignment;
    std::vector<Slot> contested;
    Victims victims;
    bool placesLater = false; ///< It gets its domains once its provisioning check has passed.
    bool lacksRoom = false;
    /// Why it does not fit. Of the first three, the later is the nearer.
    enum class Obstacle : std::uint8_t {
        NoMatchingFlavor,
        ExceedsMaxQuota,
        WaitingForQuota,
        TopologyPlacementFailed,
        WaitingForPodsReady
    };
    Obstacle obstacle = Obstacle::NoMatchingFlavor;
    std::vector<cluster::QuotaShort::Lack> lacks;
    std::vector<cluster::FlavorMismatch> mismatches;
    std::string message;
    std::size_t causesFrom = 0; ///< Where the message has done with naming the first pod set.

    bool succeeds() const { return mode >= Mode::Preempt; }
};

/// Assigns flavors, domains and victims, with fewer pods if need be and the job allows it.
Proposal propose(State& state, const cluster::Cluster& cluster, const Workload& wl);

/// The flavors that a job which is already running is taken to have, whatever the quota.
Assignment assumeFlavors(const State& state, const cluster::Cluster& cluster, const Workload& wl);

} // namespace stowage::controllers::kueue
