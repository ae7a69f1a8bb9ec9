#pragma once

#include "engine/controllers/kai/cycle.hpp"
#include "engine/controllers/kai/failure.hpp"
#include "engine/placement/attempt.hpp"

namespace stowage::controllers::kai {

/// Finds the node for one pod.
class NodeChoice {
public:
    /// `scores` are those of a preferred topology, or null.
    NodeChoice(Cycle& cycle, const Job& job, const Task& task, placement::Attempt& attempt, const Sites& sites,
               const std::vector<double>* scores);

    /// Running if it could start at once, and otherwise Pipelined. Empty if no node will do.
    std::optional<Seat> best();
    /// Adds the reasons of the nodes that KAI tried before that one; of all, if it is not set.
    void explain(cluster::NodeId chosen, Failure::OfPod& reasons);

    /// Whether a node refused it for more than the node's rules and resources.
    bool wasPersonal() const { return m_wasPersonal; }
    /// Set if its queue could not pay for the share of some node's GPU.
    const std::optional<cluster::QuotaShort>& shortage() const { return m_shortage; }

private:
    bool startsAtOnce(const Site& site) const { return site.hasRoom(m_ask, m_load, site.idle); }
    /// Empty for a node that the topology leaves out.
    std::optional<double> scoreOf(int site) const;
    double packingOf(const Site& site) const;
    void findRange();
    void weighNeighbours();
    /// For a node that has room. `reasons` may be null.
    bool passes(const Site& site, Failure::OfPod* reasons);
    bool passesAsFraction(const Site& site, const api::kai::Fraction& fraction, Failure::OfPod* reasons);
    void explainShortage(const Site& site, Failure::OfPod& reasons) const;
    Seat seatOn(const Site& site) const;

    Cycle& m_cycle;
    const Room& m_room;
    const Job& m_job;
    const Task& m_task;
    const Ask& m_ask;
    placement::Attempt& m_attempt;
    const Sites& m_sites;
    const std::vector<double>* m_scores;

    Load m_load; ///< With the GPUs of its shared claims.
    Dimension m_packedBy;
    bool m_spreads;
    double m_leastFree = kNoBound;
    double m_mostFree = 0;
    std::vector<double> m_affinity;
    bool m_wasPersonal = false;
    std::optional<cluster::QuotaShort> m_shortage;
};

} // namespace stowage::controllers::kai
