#pragma once

#include "engine/api/release.hpp"
#include "engine/cluster/records.hpp"
#include "engine/cluster/registry.hpp"
#include "engine/topology/catalogue.hpp"

#include <set>
#include <unordered_map>

namespace stowage::cluster {

/// Marks a state. Equal stamps mean equal states, also after a rollback, so caches need no other invalidation.
using Stamp = std::uint64_t;

struct ImageSpread {
    std::int64_t bytes = 0;
    int nodes = 0;
};

/// The state of a cluster at one moment. It is a value: a copy is a checkpoint, or a what-if.
class Cluster {
public:
    Cluster(api::Release release, std::shared_ptr<const topology::Catalogue> catalogue);
    // Defined once, as they are slow to compile.
    Cluster(const Cluster& other);
    Cluster(Cluster&& other) noexcept;
    Cluster& operator=(const Cluster& other);
    Cluster& operator=(Cluster&& other) noexcept;
    ~Cluster();

    const api::Release& release() const { return m_release; }
    const topology::Catalogue& catalogue() const { return *m_catalogue; }

    const Node& operator[](NodeId id) const { return m_nodes[id]; }
    const Pod& operator[](PodId id) const { return m_pods[id]; }
    const Claim& operator[](ClaimId id) const { return m_claims[id]; }
    const Workload& operator[](WorkloadId id) const { return m_workloads[id]; }
    const Group& operator[](GroupId id) const { return m_groups[id]; }
    const Host& operator[](HostId id) const { return m_hosts[id]; }
    const Pool& operator[](PoolId id) const { return m_inventory[id]; }
    const Device& operator[](DeviceId id) const { return m_inventory[id]; }

    /// These hold all that ever existed.
    const Table<Node, NodeId>& nodes() const { return m_nodes; }
    const Table<Pod, PodId>& pods() const { return m_pods; }
    const Table<Claim, ClaimId>& claims() const { return m_claims; }
    const Table<Workload, WorkloadId>& workloads() const { return m_workloads; }
    const Table<Group, GroupId>& groups() const { return m_groups; }
    const Table<Host, HostId>& hosts() const { return m_hosts; }
    const Inventory& inventory() const { return m_inventory; }
    const Registry& objects() const { return m_objects; }

    /// These find only what exists now, though an ended pod exists until another takes its name.
    NodeId findNode(Name name) const;
    PodId findPod(api::NamespacedName name) const;
    ClaimId findClaim(api::NamespacedName name) const;
    WorkloadId findWorkload(const api::ObjectKey& key) const;
    GroupId findGroup(Group::Kind kind, api::NamespacedName name) const;

    /// The nodes that exist, in the scheduler's order: one from each zone in turn.
    const std::vector<NodeId>& nodeOrder() const { return m_nodeOrder; }
    const std::vector<PoolId>& sharedPools() const { return m_sharedPools; }
    const std::set<PodId>& podsWithAffinity() const { return m_podsWithAffinity; }
    /// It may say yes in vain, as a victim can have its group's priority.
    bool hasPlacedPodBelow(int priority) const;
    /// How many claims of the namespace exist with each spec, which is all that a quota needs.
    using ClaimCounts = std::unordered_map<const api::ClaimSpec*, int>;
    const ClaimCounts& claimsIn(Name ns) const;
    int nominations() const { return m_nominations; }
    ImageSpread imageSpread(Name image) const;
    api::Labels namespaceLabels(Name ns) const;
    /// Visits a workload and all beneath it that have not been deleted.
    void visitTree(WorkloadId id, const std::function<void(const Workload&)>& visit) const;
    /// The pods of that tree that have not ended.
    std::vector<PodId> podsUnder(WorkloadId id) const;

    /// Changes with anything that could change a placement.
    Stamp stamp() const { return m_stamps.any; }
    /// Changes with the node, its pods, and the devices that only it reaches.
    Stamp stamp(NodeId node) const { return m_nodeStamps[static_cast<std::size_t>(node.index)]; }
    /// Changes with what bears on all nodes: which exist, their labels, classes, and devices that span them.
    Stamp epoch() const { return m_stamps.epoch; }

    // Nodes and slices. After changing these, call settleHardware before anything else.
    NodeId putNode(std::shared_ptr<const api::Node> object, Time now);
    void removeNode(NodeId node, Time now);
    void putSlice(std::shared_ptr<const api::ResourceSlice> slice);
    void removeSlice(const api::ResourceSlice& slice);
    /// Gives the hosts whose parts or devices changed.
    std::vector<HostId> settleHardware();

    void putObject(const api::ObjectPtr& object);
    void removeObject(const api::Object& object);
    PodId addPod(Pod pod);
    ClaimId addClaim(Claim claim);
    /// Gives a claim's name up, or to it.
    void setClaimExists(ClaimId claim, bool exists);
    /// For the claim of a pod's extended resources, which depends on the node.
    void setSpec(ClaimId claim, std::shared_ptr<const api::ClaimSpec> spec);
    WorkloadId addWorkload(Workload workload);
    void forgetWorkload(WorkloadId workload);
    /// Adds it if this is its first mention.
    GroupId group(Group::Kind kind, api::NamespacedName name, Name apiGroup = {});
    void noteGroupPriority(int priority) { m_lowestGroupPriority = std::min(m_lowestGroupPriority, priority); }
    std::shared_ptr<const PodShape> intern(const PodShape& shape) { return m_shapes.intern(shape); }
    std::shared_ptr<const api::ClaimSpec> intern(const api::ClaimSpec& spec) { return m_claimSpecs.intern(spec); }
    DeviceId device(Name driver, Name pool, Name name) {
        return m_inventory.device(m_inventory.pool(driver, pool), name);
    }

    /// Gives a pod room on a node, or takes it away. Claims are a matter of their own.
    void attach(PodId pod, NodeId node);
    void detach(PodId pod);
    /// No node withdraws the nomination.
    void nominate(PodId pod, NodeId node);
    /// Null deallocates.
    void setAllocation(ClaimId claim, std::shared_ptr<const Allocation> allocation);
    void setUser(ClaimId claim, PodId pod, bool uses);

    /// These three count as a change that could bear on placement.
    Node& change(NodeId id);
    Device& change(DeviceId id);
    Pod& change(PodId id);
    /// These do not.
    Pod& edit(PodId id) { return m_pods[id]; }
    Claim& edit(ClaimId id) { return m_claims[id]; }
    Workload& edit(WorkloadId id) { return m_workloads[id]; }
    Group& edit(GroupId id) { return m_groups[id]; }
    Device& edit(DeviceId id) { return m_inventory[id]; }
    void touch() { m_stamps.any = ++m_lastStamp; }

    /// The first of its indexes and sums that does not agree with its records; empty if all do.
    std::string findBrokenInvariant() const;

private:
    friend class Transaction;

    struct Stamps {
        Stamp any = 0;
        Stamp epoch = 1;
    };

    void touch(NodeId node);
    void touchEverything();
    void touchDevice(DeviceId device);
    void countImages(const api::Node& node, int sign);
    void movePool(PoolId pool, Name formerNode);
    void describeHost(HostId host, const std::vector<PoolId>& pools);
    void orderNodes();
    void countClaim(const Claim& claim, int sign);

    api::Release m_release;
    std::shared_ptr<const topology::Catalogue> m_catalogue;
    Table<Node, NodeId> m_nodes;
    Table<Pod, PodId> m_pods;
    Table<Claim, ClaimId> m_claims;
    Table<Workload, WorkloadId> m_workloads;
    Table<Group, GroupId> m_groups;
    Table<Host, HostId> m_hosts;
    Inventory m_inventory;
    Registry m_objects;
    Interner<PodShape> m_shapes;
    Interner<api::ClaimSpec> m_claimSpecs;

    std::unordered_map<Name, NodeId> m_nodeIds;
    std::unordered_map<api::NamespacedName, PodId> m_podIds;
    std::unordered_map<api::NamespacedName, ClaimId> m_claimIds;
    std::unordered_map<api::ObjectKey, WorkloadId> m_workloadIds;
    std::map<std::tuple<Group::Kind, Name, api::NamespacedName>, GroupId> m_groupIds;
    std::unordered_map<Name, std::vector<PoolId>> m_poolsOfNodeName;
    std::unordered_map<Name, ImageSpread> m_images;
    std::vector<NodeId> m_nodeOrder;
    std::vector<PoolId> m_sharedPools;
    std::set<PodId> m_podsWithAffinity;
    std::map<int, int> m_placedByPriority;
    int m_lowestGroupPriority = std::numeric_limits<int>::max();
    std::unordered_map<Name, ClaimCounts> m_claimCounts;
    int m_nominations = 0;

    std::set<PoolId> m_unsettledPools;
    std::set<NodeId> m_unsettledNodes;

    Stamp m_lastStamp = 1;
    Stamps m_stamps;
    std::vector<Stamp> m_nodeStamps;
    /// While a Transaction is open, the stamps that it has to put back.
    std::vector<std::pair<NodeId, Stamp>> m_formerStamps;
    int m_openTransactions = 0;
};

} // namespace stowage::cluster
