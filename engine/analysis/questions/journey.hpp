#pragma once

#include "engine/api/object.hpp"

namespace stowage::simulation {
class Simulation;
}

namespace stowage::analysis {

/// A stretch of a workload's life. It lasts until the next begins.
struct JourneyStep {
    enum class Stage : std::uint8_t {
        Quota,      ///< In its queue.
        Capacity,   ///< It holds quota, and awaits the answer to its ProvisioningRequest.
        Scheduling, ///< It may have pods, and not all of them are placed.
        Nodes,      ///< The same, while nodes that were ordered for it are on their way.
        Running,
        Ended,
    };

    Stage stage = Stage::Scheduling;
    Time from{0};
    std::string milestone; ///< What began it: `Submitted`, `Quota reserved`, `Admitted`, `4 nodes ordered`.
};

/// `Waiting for quota`
std::string_view labelOf(JourneyStep::Stage stage);
/// From submission up to now. Empty if there is no such workload.
std::vector<JourneyStep> journeyOf(const simulation::Simulation& simulation, const api::ObjectKey& key);

} // namespace stowage::analysis
