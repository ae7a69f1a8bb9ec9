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

    /// Whether something that was avoided may now be tried again.
    bool takeDue(Time now) { return m_avoided.takeDue(now).has_value(); }
    Time nextWake() const { return m_avoided.next(); }

private:
    Timers<Market> m_avoided;
    std::set<Market> m_everAvoided;
};

} // namespace stowage::controllers
