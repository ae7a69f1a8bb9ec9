#pragma once

#include "engine/controllers/kai/site.hpp"

#include <boost/container/flat_map.hpp>
#include <boost/dynamic_bitset.hpp>

namespace stowage::controllers::kai {

/// Positions in a Room, in order.
using Sites = std::vector<int>;

/// The nodes of one pool, in order of name, and sums over them.
class Room {
public:
    explicit Room(Name pool) : m_pool(pool) {}

    /// Reads the nodes that have changed, and forgets what the last cycle promised.
    void refresh(const cluster::Cluster& cluster);
    void take(const Demand& demand, const Seat& seat, int sign);
    /// For a node that holds what the cluster does not.
    void readAgain(cluster::NodeId node) { m_altered.push_back(node); }

    const Site& operator[](int site) const { return m_sites[site]; }
    /// -1 for a node that is not among them.
    int siteOf(cluster::NodeId node) const {
        return node && node.index < std::ssize(m_siteOfNode) ? m_siteOfNode[node.index] : -1;
    }
    const Sites& all() const { return m_all; }
    /// Changes when the positions, or the labels, may have.
    cluster::Stamp epoch() const { return m_epoch; }

    /// Those on which some GPU is free, or will be.
    const boost::dynamic_bitset<>& withSpareGpus() const { return m_open; }
    /// How many pods of so many whole GPUs they would hold, going by GPUs alone.
    int slotsFor(double gpus) const;
    /// The least and the most that a node with GPUs has free.
    std::pair<double, double> rangeOfFreeGpus() const;
    /// These three are of the nodes that are ready.
    double spareGpus() const { return m_spareGpus; }
    double spareCardMemory() const { return m_spareCardMemory; }
    const Quantities& offered() const { return m_offered; }
    const Load& largest() const { return m_largest; }
    /// The MiB of the smallest GPU and of the largest; 0 if no label tells.
    std::int64_t leastCard() const { return m_leastCard; }
    std::int64_t largestCard() const { return m_largestCard; }

private:
    void list(const cluster::Cluster& cluster);
    void count(int site, int sign);
    void findExtremes();

    Name m_pool;
    std::vector<Site> m_sites;
    std::vector<int> m_siteOfNode;
    Sites m_all;
    cluster::Stamp m_epoch = 0;
    cluster::NodeRoll::Bookmark m_bookmark;
    std::vector<cluster::NodeId> m_altered;

    boost::dynamic_bitset<> m_open;
    boost::container::flat_map<int, int> m_nodesByFreeGpus;
    double m_spareGpus = 0;
    double m_spareCardMemory = 0;
    Quantities m_offered{};
    Load m_largest{};
    std::int64_t m_leastCard = 0;
    std::int64_t m_largestCard = 0;
};

} // namespace stowage::controllers::kai
