#pragma once

#include "engine/topology/catalogue.hpp"

namespace stowage::topology {

/// Makes the objects that a NodePool's nodes would register.
class NodeFactory {
public:
    /// Fails when the pool names a machine that does not exist, or that its deviceMode cannot offer.
    static Result<NodeFactory, Notice> create(std::shared_ptr<const api::NodePool> pool, const Catalogue& catalogue);

    /// The Node `POOL-ordinal`, then its ResourceSlices.
    std::vector<api::ObjectPtr> makeNode(int ordinal) const;
    /// Its first Node.
    const std::shared_ptr<const api::Node>& sample() const { return m_sample; }
    /// The DeviceClasses that the machine's drivers install. One that the input defines wins over these.
    const std::vector<api::ObjectPtr>& deviceClasses() const { return m_deviceClasses; }
    const api::NodePool& pool() const { return *m_pool; }

private:
    void labelPlace(int ordinal, api::Labels& labels) const;

    std::shared_ptr<const api::NodePool> m_pool;
    std::shared_ptr<const api::Node> m_node, m_sample;
    std::vector<std::shared_ptr<const api::ResourceSlice>> m_slices;
    std::vector<api::ObjectPtr> m_deviceClasses;
    int m_nodesPerClique = 1;
};

} // namespace stowage::topology
