#pragma once

#include "engine/simulation/simulation.hpp"

#include <deque>

namespace stowage::simulation {

/// Copies of a run at the ends of some of its instants, from which any other moment is a short run away.
/// Which moments are kept depends on the wall clock; what the run gives at any moment does not.
class CheckpointStore {
public:
    /// Takes a copy of a run that has just finished an instant, if it has worked long enough since the last. The run
    /// that `isOnShow` also leaves a few close behind it, for edits and their Undo.
    void offer(const Simulation& simulation, std::chrono::steady_clock::duration worked, bool isOnShow);
    /// The latest that `isEarlyEnough` accepts, or null. It must accept all before one that it accepts.
    const Simulation* latest(const std::function<bool(const Simulation&)>& isEarlyEnough) const;
    /// Keeps those from before `time`, and has them follow the new input.
    void keepBefore(Time time, const std::shared_ptr<const RunInput>& runInput);

private:
    using Span = std::chrono::steady_clock::duration;
    static constexpr Span kLeastSpacing = std::chrono::milliseconds(15);

    /// Gives whether it took one.
    bool offerForGood(const Simulation& simulation, Span worked);

    std::deque<std::unique_ptr<Simulation>> m_checkpoints, m_recent;
    Span m_spacing = kLeastSpacing, m_recentSpacing = kLeastSpacing;
    Span m_workedSinceLast{0}, m_workedSinceRecent{0};
};

} // namespace stowage::simulation
