#pragma once

#include "engine/api/release.hpp"
#include "engine/cluster/affinity_index.hpp"
#include "engine/cluster/node_roll.hpp"
#include "engine/cluster/records.hpp"
#include "engine/cluster/registry.hpp"
#include "engine/topology/catalogue.hpp"

#include <set>
#include <unordered_map>

namespace stowage::cluster {

struct ImageSpread {
    std::int64_t bytes = 0;
    int nodes = 0;
};

/// The state of a cluster at one moment. It is a value: a copy is a checkpoint, or a what-if, and shares all that
/// has not changed. See Editing for how long a reference to a row is good.
class Cluster {
public:
    Cluster(api::Release release, std::shared_ptr<const topology::Catalogue> catalogue);
    // Defined once, as they are slow to compile.
    Cluster(const Cluster& other);
    Cluster(Cluster&& other) noexcept;
    Cluster& operator=(const Cluster& other);
    Cluster& operator=(Cluster&& other) noexcept;
    ~Cluster();
    /// A copy to try things on, which must not outlive this one. Within a run it costs this one nothing.
    Cluster draft() const;
    /// From now on it leaves out the parts of each new server that has no slices. No filter looks at those.
    void beSketch() { m_isSketch = true; }
    /// Stops sharing its rows, so that references to them stay good.
    void separate();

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
    /// Those that have not ended.
    const Roster<PodId>& livePods() const { return m_livePods; }
    /// Deleted ones too.
    const std::vector<WorkloadId>& daemonSets() const { return m_daemonSets; }
    const Registry& objects() const { return m_objects; }

    /// These find only what exists now, though an ended pod exists until another takes its name.
    NodeId findNode(Name name) const;
    PodId findPod(api::NamespacedName name) const;
    ClaimId findClaim(api::NamespacedName name) const;
    WorkloadId findWorkload(const api::ObjectKey& key) const;
    /// The oldest of that kind and name, whatever its API group.
    WorkloadId findWorkloadOfAnyGroup(const api::ObjectKey& key) const;
    GroupId findGroup(Group::Kind kind, api::NamespacedName name) const;
    /// In order of id, those that have ever named an object of this name as their controller or their template.
    std::vector<GroupId> groupsLinkedTo(api::NamespacedName name) const { return m_linkedGroups.valueOf(name); }

    /// The nodes that exist, in the scheduler's order: one from each zone in turn.
    const std::vector<NodeId>& nodeOrder() const { return m_roll.order(); }
    const NodeRoll& roll() const { return m_roll; }
    const std::vector<PoolId>& sharedPools() const { return m_sharedPools; }
    const AffinityIndex& podsWithAffinity() const { return m_podsWithAffinity; }
    /// It may say yes in vain, as a victim can have its group's priority.
    bool hasPlacedPodBelow(int priority) const;
    /// How many claims of the namespace exist with each spec, which is all that a quota needs.
    using ClaimCounts = std::unordered_map<const api::ClaimSpec*, int>;
    const ClaimCounts& claimsIn(Name ns) const;
    /// Of all nodes, each rounded up to whole cores.
    struct Capacity {
        __int128_t cores = 0, bytes = 0;
    };
    const Capacity& capacity() const { return m_capacity; }
    int nominations() const { return m_nominations; }
    ImageSpread imageSpread(Name image) const;
    api::Labels namespaceLabels(Name ns) const;
    /// Visits a workload and all beneath it that have not been deleted.
    void visitTree(WorkloadId id, const std::function<void(const Workload&)>& visit) const;
    /// The pods of that tree that have not ended.
    std::vector<PodId> podsUnder(WorkloadId id) const;

    /// Changes with anything that could change a placement.
    Stamp stamp() const { return m_stamps.any; }
    /// Changes with the node, its pods, those nominated to it, and the devices that only it reaches.
    Stamp stamp(NodeId node) const { return m_roll.stamp(node); }
    /// Changes with all else that an answer about one node alone rests on: classes, and devices that span nodes.
    Stamp commonStamp() const { return m_stamps.common; }
    /// Changes with that, and with which nodes exist, their labels and their slices.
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
    void endPod(PodId pod, api::Phase phase, Time now);
    ClaimId addClaim(Claim claim);
    /// Gives a claim's name up, or to it.
    void setClaimExists(ClaimId claim, bool exists);
    /// For the claim of a pod's extended resources, which depends on the node.
    void setSpec(ClaimId claim, std::shared_ptr<const api::ClaimSpec> spec);
    WorkloadId addWorkload(Workload workload);
    void forgetWorkload(WorkloadId workload);
    /// Adds it if this is its first mention.
    GroupId group(Group::Kind kind, api::NamespacedName name, Name apiGroup = {});
    void linkGroup(GroupId group, api::NamespacedName to) { setMember(m_linkedGroups[to], group, true); }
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
    void touch() { m_stamps.any = m_source.next(); }

    /// The first of its indexes and sums that does not agree with its records; empty if all do.
    std::string findBrokenInvariant() const;

private:
    friend class Transaction;

    struct Stamps {
        Stamp any = 0;
        Stamp common = 1;
        Stamp epoch = 1;
    };

    struct GroupKey {
        Group::Kind kind;
        Name apiGroup;
        api::NamespacedName name;

        bool operator==(const GroupKey&) const = default;
        struct Hash {
            std::size_t operator()(const GroupKey& key) const { return std::hash<api::NamespacedName>()(key.name); }
        };
    };

    void touch(NodeId node);
    void touchEverything();
    void touchDevice(DeviceId device);
    void countNode(const api::Node& node, int sign);
    void movePool(PoolId pool, Name formerNode);
    void describeHost(HostId host, const std::vector<PoolId>& pools);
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

    SharedMap<Name, NodeId> m_nodeIds;
    SharedMap<api::NamespacedName, PodId> m_podIds;
    SharedMap<api::NamespacedName, ClaimId> m_claimIds;
    SharedMap<api::ObjectKey, WorkloadId> m_workloadIds;
    SharedMap<GroupKey, GroupId, GroupKey::Hash> m_groupIds;
    SharedMap<api::NamespacedName, std::vector<GroupId>> m_linkedGroups;
    SharedMap<Name, std::vector<PoolId>> m_poolsOfNodeName;
    SharedMap<Name, ImageSpread> m_images;
    int m_nodesWithImages = 0;
    Capacity m_capacity;
    NodeRoll m_roll;
    Roster<PodId> m_livePods;
    std::vector<WorkloadId> m_daemonSets;
    std::vector<Name> m_apiGroupsOfWorkloads;
    std::vector<PoolId> m_sharedPools;
    AffinityIndex m_podsWithAffinity;
    std::map<int, int> m_placedByPriority;
    int m_lowestGroupPriority = std::numeric_limits<int>::max();
    SharedMap<Name, ClaimCounts> m_claimCounts;
    int m_nominations = 0;

    std::set<PoolId> m_unsettledPools;
    std::map<NodeId, bool> m_unsettledNodes; ///< False where no more than taints and the like have changed.

    bool m_isSketch = false;
    StampSource m_source;
    Stamps m_stamps;
    /// While a Transaction is open, the stamps that it has to put back.
    std::vector<std::pair<NodeId, Stamp>> m_formerStamps;
    int m_openTransactions = 0;
};

} // namespace stowage::cluster
