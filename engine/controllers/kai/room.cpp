#include "engine/controllers/kai/room.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace stowage::controllers::kai {

void Room::refresh(const cluster::Cluster& cluster) {
    bool mayDifferInSize = std::exchange(m_epoch, cluster.epoch()) != cluster.epoch();
    if (mayDifferInSize) list(cluster);
    const auto read = [&](cluster::NodeId node, bool isAltered) {
        const int at = siteOf(node);
        if (at < 0 || (!isAltered && m_sites[at].stamp == cluster.stamp(node))) return;
        count(at, -1);
        const Site former = std::exchange(m_sites[at], readSite(cluster, cluster.nodes().peek(node)));
        const Load& now = m_sites[at].allocatable;
        mayDifferInSize |= !now.isWithin(former.allocatable) || !former.allocatable.isWithin(now);
        count(at, 1);
    };
    for (const cluster::NodeId node : std::exchange(m_altered, {})) read(node, true);
    cluster.roll().visitChanged(m_bookmark, [&](std::size_t slot) { read(cluster.roll().nodeIn(slot), false); });
    if (mayDifferInSize) findExtremes();
}

void Room::list(const cluster::Cluster& cluster) {
    std::vector<const cluster::Node*> nodes;
    for (const cluster::NodeId id : cluster.nodeOrder())
        if (const cluster::Node& node = cluster.nodes().peek(id); api::kai::nodePoolOf(node.labels()) == m_pool)
            nodes.push_back(&node);
    std::ranges::sort(nodes, {}, &cluster::Node::name);

    for (const int site : m_all) count(site, -1);
    std::vector<Site> sites;
    for (const cluster::Node* node : nodes) {
        const int known = siteOf(node->id);
        const bool isAsItWas = known >= 0 && m_sites[known].stamp == cluster.stamp(node->id);
        sites.push_back(isAsItWas ? m_sites[known] : readSite(cluster, *node));
    }
    for (const Site& former : std::exchange(m_sites, std::move(sites))) m_siteOfNode[former.node.index] = -1;
    m_siteOfNode.resize(cluster.nodes().size(), -1);
    m_all.resize(m_sites.size());
    std::iota(m_all.begin(), m_all.end(), 0);
    m_open.resize(m_sites.size());
    for (const int site : m_all) {
        m_siteOfNode[m_sites[site].node.index] = site;
        count(site, 1);
    }
}

void Room::count(int at, int sign) {
    const Site& site = m_sites[at];
    const double spare = site.spareGpus();
    m_open[at] = spare > 0 || site.later[kGpu] > 0 || !site.cards.empty();
    m_offered.add(site.offered, sign);
    if (site.isReady) {
        m_spareGpus += sign * spare;
        m_spareCardMemory += sign * std::round(spare / kOneGpu * static_cast<double>(site.cardMemory));
    }
    if (site.allocatable[kGpu] == 0) return;
    const int free = static_cast<int>(site.later[kGpu] / kOneGpu);
    if ((m_nodesByFreeGpus[free] += sign) == 0) m_nodesByFreeGpus.erase(free);
}

void Room::findExtremes() {
    m_largest = {};
    m_leastCard = m_largestCard = 0;
    for (const Site& site : m_sites) {
        m_largest.raiseTo(site.allocatable);
        if (site.cardMemory <= Site::kUnknownCard) continue;
        m_leastCard = m_leastCard == 0 ? site.cardMemory : std::min(m_leastCard, site.cardMemory);
        m_largestCard = std::max(m_largestCard, site.cardMemory);
    }
}

void Room::take(const Demand& demand, const Seat& seat, int sign) {
    const int site = siteOf(seat.node);
    if (site < 0) return;
    count(site, -1);
    m_sites[site].take(demand, seat, sign);
    count(site, 1);
}

int Room::slotsFor(double gpus) const {
    const int each = static_cast<int>(std::min(gpus / kOneGpu, 1e9));
    int slots = 0;
    for (auto at = m_nodesByFreeGpus.rbegin(); at != m_nodesByFreeGpus.rend() && at->first >= each; ++at)
        slots += at->first / each * at->second;
    return slots;
}

std::pair<double, double> Room::rangeOfFreeGpus() const {
    if (m_nodesByFreeGpus.empty()) return {0, 0};
    return {m_nodesByFreeGpus.begin()->first * kOneGpu, m_nodesByFreeGpus.rbegin()->first * kOneGpu};
}

} // namespace stowage::controllers::kai
