#pragma once

#include "engine/controllers/controller.hpp"
#include "engine/controllers/karpenter/offerings.hpp"

namespace stowage::controllers {

/// Orders nodes from the provider, and keeps away for three minutes from what it could not have.
class Launcher {
public:
    /// Gives the node's name; empty if it cannot be had. `ordinals` are shared by the launches of one batch.
    Name launch(World& world, const Offering& offering, Purchase::Motive motive,
                std::vector<cluster::WorkloadId> boughtFor, std::map<Name, Ordinals>& ordinals);
    void avoid(const Market& market, Time now);
    std::set<Market> unavailable(const World& world) const;

    /// Gives up on nodes that have not come in 15 min. Gives whether that, or the end of an avoidance, calls for a new
    /// plan.
    bool advance(World& world);
    Time nextWake() const { return std::min(m_avoided.next(), m_overdueAt); }

private:
    Timers<Market> m_avoided;
    std::set<Market> m_everAvoided;
    Time m_overdueAt = kNever;
};

} // namespace stowage::controllers
