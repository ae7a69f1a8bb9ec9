#pragma once

#include "engine/controllers/kai/state.hpp"

namespace stowage::controllers::kai {

/// Gives the shards their settings and queues from the cluster's objects.
class Setup {
public:
    /// Notes a pool or a queue that a job names, since what KAI's chart installs is there without being written.
    /// True if the shards then have to be set up again.
    bool expect(State& state, const api::kai::PodGroup& group);
    /// No job may be filed.
    void apply(State& state, World& world);

private:
    std::vector<Queues::Listed> queuesOf(const World& world, Name pool);

    std::map<Name, Time> m_queuesSeenAt;
    bool m_needsDefaultQueue = false;
};

} // namespace stowage::controllers::kai
