#include "engine/cluster/transaction.hpp"

#include <algorithm>

namespace stowage::cluster {

Transaction::Transaction(Cluster& cluster)
    : m_cluster(cluster), m_stamps(cluster.m_stamps), m_firstFormerStamp(cluster.m_formerStamps.size()) {
    ++cluster.m_openTransactions;
}

Transaction::~Transaction() {
    auto& formerStamps = m_cluster.m_formerStamps;
    if (!m_kept) {
        for (auto undo = m_undo.rbegin(); undo != m_undo.rend(); ++undo) (*undo)(m_cluster);
        for (; formerStamps.size() > m_firstFormerStamp; formerStamps.pop_back())
            m_cluster.m_roll.setStamp(formerStamps.back().first, formerStamps.back().second);
        m_cluster.m_stamps = m_stamps;
    }
    if (--m_cluster.m_openTransactions == 0) formerStamps.clear();
}

void Transaction::commitInto(Transaction& outer) {
    std::ranges::move(m_undo, std::back_inserter(outer.m_undo));
    commit();
}

void Transaction::attach(PodId pod, NodeId node) {
    m_cluster.attach(pod, node);
    m_undo.emplace_back([pod](Cluster& cluster) { cluster.detach(pod); });
}

void Transaction::detach(PodId pod) {
    m_undo.emplace_back([pod, node = m_cluster[pod].node](Cluster& cluster) { cluster.attach(pod, node); });
    m_cluster.detach(pod);
}

void Transaction::allocate(ClaimId claim, std::shared_ptr<const Allocation> allocation) {
    m_undo.emplace_back(
        [claim, former = m_cluster[claim].allocation](Cluster& cluster) { cluster.setAllocation(claim, former); });
    m_cluster.setAllocation(claim, std::move(allocation));
}

void Transaction::specify(ClaimId claim, const api::ClaimSpec& spec) {
    m_undo.emplace_back([claim, former = m_cluster[claim].spec](Cluster& cluster) { cluster.setSpec(claim, former); });
    m_cluster.setSpec(claim, m_cluster.intern(spec));
}

void Transaction::addUser(ClaimId claim, PodId pod) {
    if (std::ranges::binary_search(m_cluster[claim].users, pod)) return;
    m_cluster.setUser(claim, pod, true);
    m_undo.emplace_back([claim, pod](Cluster& cluster) { cluster.setUser(claim, pod, false); });
}

void Transaction::put(const api::ObjectPtr& object) {
    m_cluster.touch();
    m_undo.emplace_back([object, former = m_cluster.m_objects.put(object)](Cluster& cluster) {
        if (former)
            cluster.m_objects.put(former);
        else
            cluster.m_objects.erase(*object);
    });
}

} // namespace stowage::cluster
