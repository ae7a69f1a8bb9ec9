#pragma once

#include "engine/simulation/disagreement.hpp"

namespace stowage::simulation {
class Simulation;
}

namespace stowage::analysis {

/// What one component makes of a workload.
struct Opinion {
    enum class Stance : std::uint8_t {
        Yes,
        No,
        Working, ///< It has acted, and the result is on its way.
        NoSay,   ///< It is not there, or has been shown nothing.
    };

    std::string who; ///< `Kueue`, `kube-scheduler`, `Cluster Autoscaler`
    Stance stance = Stance::NoSay;
    std::string plain;
    std::string message; ///< The component's own words; empty if it has written none.
};

/// Whether a new node of a pool would hold one of the workload's pods.
struct PoolComparison {
    Name pool;
    Opinion imagined; ///< By the autoscaler, from its template.
    Opinion judged;   ///< By the scheduler, on the node that would really come.
    bool differs = false;
};

struct WhoSeesWhat {
    Opinion quota;
    Opinion scheduler;
    Opinion autoscaler;
    std::vector<PoolComparison> pools;
    std::vector<simulation::Disagreement> disagreements; ///< About this workload, those that have ended too.
};

/// For a workload or a pod that waits. Empty if it does not.
std::optional<WhoSeesWhat> whoSeesWhat(const simulation::Simulation& simulation, const api::ObjectKey& key);

} // namespace stowage::analysis
