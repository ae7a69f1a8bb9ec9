#pragma once

#include "engine/controllers/kueue/preemption.hpp"

namespace stowage::controllers::kueue {

/// How a head could be admitted, or why it cannot.
struct Proposal {
    enum class Mode : std::uint8_t {
        NoFit,
        NoVictims,
        Preempt,
        Reclaim,
        Fit
    }; ///< To reclaim costs its own queue nothing.

    WorkloadRef wl;
    Mode mode = Mode::Fit;
    int borrowing = 0; ///< How far up the tree it reaches for quota.
    Assignment assignment;
    std::vector<Slot> contested;
    Victims victims;
    NextFlavors nextFlavors;
    bool placesLater = false; ///< It gets its domains once its provisioning check has passed.
    bool lacksRoom = false;
    bool wantsDomains = false; ///< It has none, at this count of pods.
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

bool usesGroup(const PodSet& set, const api::kueue::ResourceGroup& group);
/// For each pod.
Usage chargesIn(const State& state, const api::kueue::ResourceGroup& group, Name flavor, const PodSet& set);
/// Only the flavor's own keys are compared.
bool matchesAffinity(const cluster::PodShape& shape, const api::Labels& labels);

} // namespace stowage::controllers::kueue
