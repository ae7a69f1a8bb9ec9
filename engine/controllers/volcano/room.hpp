#pragma once

#include "engine/cluster/cluster.hpp"
#include "engine/controllers/volcano/resources.hpp"

#include <span>

namespace stowage::controllers::volcano {

/// What each node has free: now, and once its terminating pods have gone and its pipelined ones have come.
class Room {
public:
    /// Reads the nodes that have changed since it last did. Gives whether the cluster's total has.
    bool follow(const cluster::Cluster& cluster, const Dimensions& dimensions);
    /// Within a session. `follow` forgets these.
    void take(cluster::NodeId node, const Resources& request, double now, double later);

    const Resources& total() const { return m_total; }
    /// Whether any pod is terminating.
    bool isReleasing() const { return m_releasing > 0; }
    /// As the session began.
    const Resources& used() const { return m_used; }
    bool fitsNow(cluster::NodeId node, const Resources& request) const { return fits(m_idle, node, request); }
    bool fitsLater(cluster::NodeId node, const Resources& request) const { return fits(m_future, node, request); }
    /// A quicker test than `fitsLater`, by one resource, that a node must pass for that one to.
    auto sieveFor(const Resources& request) const {
        const int last = request.size() - 1;
        return [column = m_future.data() + last, width = m_width, least = request[last]](cluster::NodeId node) {
            return column[static_cast<std::size_t>(node.index) * width] >= least;
        };
    }
    double allocatable(cluster::NodeId node, int dimension) const { return m_allocatable[at(node) + dimension]; }
    double idle(cluster::NodeId node, int dimension) const { return m_idle[at(node) + dimension]; }
    double future(cluster::NodeId node, int dimension) const { return m_future[at(node) + dimension]; }
    double used(cluster::NodeId node, int dimension) const {
        return allocatable(node, dimension) - idle(node, dimension);
    }
    double futureAtOpening(cluster::NodeId node, int dimension) const { return m_opening[at(node) + dimension]; }
    /// With what this session has pipelined, and without what it has evicted.
    double promised(cluster::NodeId node, int dimension) const {
        return m_counted[at(node) + dimension] + futureAtOpening(node, dimension) - future(node, dimension);
    }

    /// How many pods of this kind the nodes have the resources for, whatever their other rules.
    std::int64_t slotsFor(int kind, const Resources& request);

private:
    struct Slots {
        std::int64_t count = 0;
        std::int64_t asOf = -1; ///< An entry of the journal.
    };

    std::size_t at(cluster::NodeId node) const { return static_cast<std::size_t>(node.index) * m_width; }
    bool fits(const std::vector<double>& free, cluster::NodeId node, const Resources& request) const {
        // From the last, since it is nearly always GPUs that run out.
        const double* row = &free[at(node)];
        for (int i = request.size() - 1; i >= 0; --i)
            if (request[i] > row[i] && request[i] > 0) return false;
        return true;
    }
    bool read(const cluster::Cluster& cluster, const cluster::Node& node, const Dimensions& dimensions);
    void writeJournal();

    std::size_t m_width = 0;
    cluster::Stamp m_stamp = 0;
    cluster::Stamp m_epoch = 0;
    std::vector<cluster::Stamp> m_stamps;
    std::vector<cluster::NodeId> m_taken;
    // Each has a row of `m_width` amounts for each node.
    std::vector<double> m_allocatable, m_idle, m_future, m_opening, m_counted;
    Resources m_total;
    Resources m_used;
    double m_releasing = 0;

    // A count of slots is brought up to date from the changes since, each a row before and a row after.
    std::vector<double> m_journaled;
    std::vector<double> m_journal;
    std::int64_t m_journalStart = 0;
    std::vector<cluster::NodeId> m_unjournaled;
    std::vector<Slots> m_slots;
};

} // namespace stowage::controllers::volcano
