#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::cluster {

/// Trial changes to a cluster. Unless it is committed they are all undone, stamps included, when it ends.
/// Transactions may nest, and end in the reverse of the order in which they began.
class Transaction {
public:
    explicit Transaction(Cluster& cluster);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    void attach(PodId pod, NodeId node);
    void detach(PodId pod);
    void allocate(ClaimId claim, std::shared_ptr<const Allocation> allocation);
    void specify(ClaimId claim, const api::ClaimSpec& spec);
    void addUser(ClaimId claim, PodId pod);
    /// For objects that no node's cached verdict depends on: volumes and their claims.
    void put(const api::ObjectPtr& object);

    /// Keeps the changes for good.
    void commit() {
        m_undo.clear();
        m_kept = true;
    }
    /// Makes them part of the transaction around this one.
    void commitInto(Transaction& outer);

private:
    Cluster& m_cluster;
    Cluster::Stamps m_stamps;
    std::size_t m_firstFormerStamp;
    std::vector<std::function<void(Cluster&)>> m_undo;
    bool m_kept = false;
};

} // namespace stowage::cluster
