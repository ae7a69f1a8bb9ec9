#pragma once

#include "engine/controllers/kai/failure.hpp"
#include "engine/controllers/kai/state.hpp"

namespace stowage::controllers::kai {

/// Says why the pods of jobs wait, by trying them on the shard as the actions have left it.
class Explainer {
public:
    enum class When : std::uint8_t {
        InCycle,
        InBusyCycle, ///< So many wait that a lane's last words will do until the run pauses.
        AtPause,     ///< It tells nobody.
    };
    Explainer(Cycle& cycle, When when) : m_cycle(cycle), m_when(when) {}

    void explain(Job& job);

private:
    std::shared_ptr<const Failure> failureOf(Job& job);
    void addObjectionsOfActions(const Job& job, const Step& step, Failure& failure) const;
    void sayToAll(Job& job, const cluster::Condition& why, bool keepsWords);
    void sayOfFailure(Job& job, const Failure& failure);
    void sayOfStrays(const Job& job);
    void say(cluster::PodId pod, cluster::ConditionPtr& said, const cluster::ConditionPtr& why);

    Cycle& m_cycle;
    When m_when;
    std::unordered_map<int, std::shared_ptr<const Failure>> m_ofLane;
};

} // namespace stowage::controllers::kai
