#pragma once

#include "engine/cluster/node_facts.hpp"
#include "engine/controllers/world.hpp"

namespace stowage::controllers {

/// What each loop asks of every node, kept from one loop to the next.
class NodeSurvey {
public:
    struct Facts {
        bool isUnready = false;
        bool isUnderused = false;
        bool hasSoftTaint = false;
        bool hasOverlookedPods = false;
    };

    void refresh(const World& world);
    const Facts& of(const World& world, cluster::NodeId node) const { return m_facts.of(world.cluster, node); }
    int unready() const { return m_unready; }
    bool anyHasSoftTaint() const { return m_softTaints > 0; }
    /// Those that are expendable, and those that have been told to go on a dead node, and never will.
    std::vector<cluster::PodId> overlookedPods(const World& world) const;

private:
    cluster::NodeFacts<Facts> m_facts;
    int m_unready = 0;
    int m_softTaints = 0;
    int m_withOverlookedPods = 0;
};

} // namespace stowage::controllers
