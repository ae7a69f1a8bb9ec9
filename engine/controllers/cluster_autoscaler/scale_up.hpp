#pragma once

#include "engine/controllers/cluster_autoscaler/estimator.hpp"

namespace stowage::controllers {

/// Chooses a group and grows it, and keeps away for a while from groups that have failed to deliver.
class ScaleUp {
public:
    enum class Outcome : std::uint8_t { NoOption, Ordered, Refused };

    /// For pods that fit nowhere in the sandbox. An `atomic` one needs a single group to hold them all, and leaves no
    /// event on them, since they are only stand-ins.
    Outcome run(World& world, const Sandbox& sandbox, const std::vector<cluster::PodId>& pods, bool atomic);
    /// Gives up on nodes that have taken too long. Gives whether there were any.
    bool cancelLateOrders(World& world);

    /// When a back-off ends or an order is overdue, if a loop could then do something new.
    Time nextWake(const World& world, bool podsWait) const;
    Time lastOrderedAt() const { return m_lastOrderedAt; }

private:
    struct BackOff {
        int failures = 0;
        Time failedAt{0};
        Time until{0};
    };

    std::string_view reasonToSkip(const World& world, Name pool, const NodeGroup& group) const;
    Outcome order(World& world, const ScaleOption& option, bool atomic);
    void backOff(World& world, const api::NodePool& pool, std::string message);
    void explainNoOption(World& world, cluster::PodId pod, const std::vector<std::string>& reasons,
                         bool isAtClusterLimit);

    std::map<Name, BackOff> m_backOffs;
    std::map<cluster::PodId, std::string> m_lastExcuses; ///< So that one is not written again at each loop.
    Time m_lastOrderedAt = -kNever;
};

} // namespace stowage::controllers
