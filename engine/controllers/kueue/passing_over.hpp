#pragma once

#include "engine/controllers/kueue/flavors.hpp"

namespace stowage::controllers::kueue {

/// Skips the cycles in which every head would be set aside. If the least and the greatest of a family fail in the same
/// words, so does each between them. What it finds out holds while nobody gets or loses quota.
class PassingOver {
public:
    PassingOver(State& state, World& world) : m_state(state), m_world(world) {}

    /// Only if no head but those of the queues that are awake could do anything new.
    void run();

private:
    struct Outlook {
        bool isKnown = false;
        cluster::ConditionPtr why; ///< Null if its members have to be tried.
        bool lacksRoom = false;
    };

    /// Null unless it is sure to fail.
    const Outlook* outlookOf(Branch queue, const WaitingLine::Head& head);
    Outlook foresee(Queue& queue, Family& family);
    void passOver(Branch queue, const Outlook& outlook);

    State& m_state;
    World& m_world;
    std::vector<std::vector<Outlook>> m_outlooks; ///< By queue and family.
};

} // namespace stowage::controllers::kueue
