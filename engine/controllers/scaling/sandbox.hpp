#pragma once

#include "engine/cluster/transaction.hpp"
#include "engine/controllers/api_server/node_groups.hpp"
#include "engine/placement/kernel.hpp"

/// What the two autoscalers have in common.
namespace stowage::controllers {

/// The cluster as an autoscaler imagines it: a copy, with the nodes on order added, in which pods are tried by the
/// scheduler's own filters. With `draAware: false` their claims are left out.
class Sandbox {
public:
    explicit Sandbox(const World& world);

    cluster::Cluster& cluster() { return m_cluster; }
    const cluster::Cluster& cluster() const { return m_cluster; }
    bool seesClaims() const { return m_profile.enabled[api::Plugin::DynamicResources]; }

    /// The node that the pool would deliver under this ordinal, with its DaemonSet pods.
    cluster::NodeId addTemplateNode(const NodeGroup& group, int ordinal);
    /// For a pod that does not exist yet. It gets no claims.
    cluster::PodId addStandIn(Name ns, const api::PodTemplate& from);
    /// A twin with claims of its own, so that one pod can be tried on several nodes at once.
    cluster::PodId addTwin(cluster::PodId pod);

    /// kube-scheduler's words for why the pod cannot go there; empty if it can.
    std::vector<std::string> objections(cluster::PodId pod, cluster::NodeId node);
    /// Puts the pod on the first of the nodes that takes it. `from` lets a run of like pods skip those that are full.
    cluster::NodeId placeOnFirst(cluster::PodId pod, std::span<const cluster::NodeId> nodes,
                                 std::size_t* from = nullptr);
    /// Moves all the pods off the node, onto others of `nodes`, or changes nothing.
    bool moveElsewhere(const std::vector<cluster::PodId>& pods, cluster::NodeId node,
                       std::span<const cluster::NodeId> nodes);

private:
    std::vector<cluster::NodeId> addTemplateNodes(const NodeGroup& group, const std::vector<int>& ordinals);
    cluster::NodeId placeOnFirst(cluster::PodId pod, std::span<const cluster::NodeId> nodes, std::size_t& from,
                                 cluster::Transaction& transaction);

    const World* m_world;
    cluster::Cluster m_cluster;
    api::SchedulerProfile m_profile;
    placement::Kernel m_kernel;
    std::vector<cluster::PodId> m_daemons; ///< A pod of each DaemonSet, on no node.
};

/// Skips, for each kind of pod, the nodes that earlier pods of that kind found full.
class FirstFit {
public:
    cluster::NodeId place(Sandbox& sandbox, cluster::PodId pod, std::span<const cluster::NodeId> nodes);

private:
    std::map<std::pair<const cluster::PodShape*, std::vector<const void*>>, std::size_t> m_firstOpen;
};

/// The pods that the scheduler has marked Unschedulable, less those that wait for their victims or belong to a node.
std::vector<cluster::PodId> unschedulablePods(const cluster::Cluster& cluster, const std::set<cluster::PodId>& pending);
/// Whether any pool may change its size.
bool canScale(const World& world);

} // namespace stowage::controllers
