#pragma once

#include "engine/controllers/cluster_autoscaler/balancing.hpp"
#include "engine/controllers/scaling/look.hpp"

namespace stowage::controllers {

/// Of the cluster, or of one group.
constexpr bool areTooManyUnready(std::int64_t unready, std::int64_t nodes) {
    return unready > 3 && unready * 100 > nodes * 45;
}

/// Chooses a group and grows it, and keeps away for a while from groups that have failed to deliver.
class ScaleUp {
public:
    enum class Outcome : std::uint8_t { NoOption, Ordered, Refused };

    /// For pods that fit nowhere in the sandbox.
    Outcome run(World& world, const Sandbox& sandbox, const std::vector<cluster::PodId>& pods, ScalingLook& look);
    /// For a request's stand-ins, which a single group must hold.
    Outcome runAtomic(World& world, const Sandbox& sandbox, const std::vector<cluster::PodId>& standIns,
                      api::NamespacedName request, ScalingLook& look);
    /// Brings each group that is under its minimum up to it.
    void topUp(World& world);
    void forget(cluster::PodId pod) { m_lastExcuses.erase(pod); }
    /// What these still have on order no longer counts as coming.
    std::set<Name> poolsInBackOff(const World& world) const;
    /// Gives up on nodes that have taken too long.
    void cancelLateOrders(World& world);

    /// When a back-off ends or an order is overdue, if a loop could then do something new.
    Time nextWake(const World& world, bool podsWait) const;
    Time lastOrderedAt() const { return m_lastOrderedAt; }

private:
    using Objections = std::map<cluster::PodId, std::vector<std::string>>;

    struct BackOff {
        int failures = 0;
        Time failedAt{0};
        Time until{0};
        Duration length{0};
    };

    bool isUnhealthy(const World& world, const NodeGroup& group) const;
    bool isBackingOff(const World& world, Name pool) const;
    std::vector<ScaleOption> optionsFor(const World& world, const Sandbox& sandbox,
                                        const std::vector<cluster::PodId>& pods, Objections& objections) const;
    std::vector<NodeOrder> ordersFor(const World& world, const Share& share,
                                     const std::vector<cluster::PodId>& pods) const;
    /// Gives how many the provider will deliver; none at all if it turns an atomic order down.
    std::optional<int> order(World& world, const Share& share, const std::vector<cluster::PodId>& pods, bool atomic);
    void backOff(World& world, const api::NodePool& pool, cluster::EventType why, std::string message);
    void explainNoOption(World& world, cluster::PodId pod, const std::vector<std::string>& reasons,
                         bool isAtClusterLimit);

    std::map<Name, BackOff> m_backOffs;
    std::map<Name, int> m_orders;
    std::map<cluster::PodId, std::string> m_lastExcuses; ///< So that one is not written again at each loop.
    Time m_lastOrderedAt = -kNever;
};

} // namespace stowage::controllers
