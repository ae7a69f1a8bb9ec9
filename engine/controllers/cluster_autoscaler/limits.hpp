#pragma once

#include "engine/controllers/scaling/sandbox.hpp"

namespace stowage::controllers {

/// What the autoscaler's limits on the whole cluster leave, with the nodes on order counted.
class ClusterLimits {
public:
    ClusterLimits(const api::Autoscaling& settings, const Sandbox& sandbox);

    bool hasMostNodes() const { return m_nodesLeft <= 0; }
    int nodesLeft() const { return m_nodesLeft; }
    /// How many more of the group's nodes they allow at once.
    int roomFor(const NodeGroup& group) const;
    /// Upstream's words for why that is none.
    std::string excuseFor(const NodeGroup& group) const;

private:
    using Totals = std::array<std::int64_t, 3>; ///< Cores, bytes of memory and GPUs.

    static Totals totalsOf(const api::Node& node);

    int m_nodesLeft;
    Totals m_left;
};

} // namespace stowage::controllers
