#include "engine/controllers/scaling/sandbox.hpp"

#include "engine/controllers/api_server/pods.hpp"
#include "engine/placement/attempt.hpp"
#include "engine/placement/filters/node_fit.hpp"

#include <algorithm>

namespace stowage::controllers {

using cluster::NodeId;
using cluster::PodId;

Sandbox::Sandbox(const World& world) : m_world(&world), m_cluster(world.cluster), m_kernel(world.settings.plain) {
    m_profile.enabled[api::Plugin::DynamicResources] = world.settings.autoscaling.draAware;
    for (const cluster::Workload& workload : world.cluster.workloads())
        if (const auto set = workload.deleted ? nullptr : api::as<api::DaemonSet>(workload.object))
            m_daemons.push_back(addStandIn(set->key.ns, set->pod));
    for (const auto& [name, group] : world.nodeGroups) {
        std::vector<int> ordinals;
        for (const NodeGroup::Order& order : group.orders) ordinals.push_back(order.ordinal);
        addTemplateNodes(group, ordinals);
    }
}

NodeId Sandbox::addTemplateNode(const NodeGroup& group, int ordinal) {
    return addTemplateNodes(group, {ordinal}).front();
}

std::vector<NodeId> Sandbox::addTemplateNodes(const NodeGroup& group, const std::vector<int>& ordinals) {
    // A node that runs can be copied, slices and all. An empty pool has only what its provider describes.
    const bool showsDevices = group.factory->pool().templateHasDevices || !group.nodes.empty();
    std::vector<NodeId> nodes;
    for (const int ordinal : ordinals) {
        for (const api::ObjectPtr& object : group.factory->makeNode(ordinal)) {
            if (const auto node = api::as<api::Node>(object))
                nodes.push_back(m_cluster.putNode(node, m_world->now));
            else if (showsDevices)
                m_cluster.putSlice(api::as<api::ResourceSlice>(object));
        }
    }
    m_cluster.settleHardware();
    for (const NodeId id : nodes) {
        cluster::Node& node = m_cluster.change(id);
        for (const api::Taint& taint : node.object->taints) node.taints.push_back({taint});
        for (const cluster::DeviceId device : m_cluster[node.host].units)
            if (const cluster::Offer* offer = m_cluster.inventory().offerOf(device))
                for (const api::Taint& taint : offer->spec->taints) m_cluster.change(device).taints.push_back({taint});
        for (const PodId daemon : m_daemons)
            if (const auto shape = m_cluster[daemon].shape;
                shape->allowsNode(node.name, node.labels()) && !placement::barringTaint(node, *shape))
                m_cluster.attach(addTwin(daemon), id);
    }
    return nodes;
}

PodId Sandbox::addStandIn(Name ns, const api::PodTemplate& from) {
    return m_cluster.addPod({.ns = ns,
                             .labels = from.labels,
                             .spec = from.spec,
                             .shape = m_cluster.intern(*admitPod(*m_world, ns, from.labels, *from.spec, true))});
}

PodId Sandbox::addTwin(PodId id) {
    cluster::Pod twin = m_cluster[id];
    twin.node = twin.nominated = {};
    const auto copyOwn = [&](cluster::ClaimId& claim) {
        if (!claim || m_cluster[claim].madeFor != id) return;
        claim = m_cluster.addClaim({.ns = twin.ns,
                                    .name = m_cluster[claim].name,
                                    .spec = m_cluster[claim].spec,
                                    .exists = false,
                                    .madeFor = m_cluster.pods().nextId()});
    };
    std::ranges::for_each(twin.claims, copyOwn);
    copyOwn(twin.extendedClaim);
    return m_cluster.addPod(std::move(twin));
}

std::vector<std::string> Sandbox::objections(PodId pod, NodeId node) {
    placement::Attempt attempt(m_kernel, m_cluster, pod, m_profile);
    if (attempt.refusal()) return {attempt.refusal()->message};
    std::vector<std::string> reasons;
    if (const placement::Verdict* verdict = attempt.filter(node))
        for (const placement::Rejection& rejection : *verdict) reasons.push_back(upstreamReason(rejection));
    return reasons;
}

NodeId Sandbox::placeOnFirst(PodId pod, std::span<const NodeId> nodes, std::size_t& from,
                             cluster::Transaction& transaction) {
    placement::Attempt attempt(m_kernel, m_cluster, pod, m_profile);
    for (std::size_t at = from; at < nodes.size() && !attempt.refusal(); ++at) {
        const placement::Verdict* verdict = attempt.filter(nodes[at]);
        if (!verdict) {
            attempt.place(nodes[at], transaction);
            return nodes[at];
        }
        // Other causes can go away as more pods are placed.
        const placement::Cause cause = verdict->front().cause;
        if (at == from && (cause <= placement::Cause::Insufficient || cause == placement::Cause::DevicesUnavailable))
            ++from;
    }
    return {};
}

NodeId Sandbox::placeOnFirst(PodId pod, std::span<const NodeId> nodes, std::size_t* from) {
    std::size_t start = 0;
    cluster::Transaction transaction(m_cluster);
    const NodeId node = placeOnFirst(pod, nodes, from ? *from : start, transaction);
    transaction.commit();
    return node;
}

bool Sandbox::moveElsewhere(const std::vector<PodId>& pods, NodeId node, std::span<const NodeId> nodes) {
    if (pods.empty()) return true;
    std::vector<NodeId> others(nodes.begin(), nodes.end());
    std::erase(others, node);
    cluster::Transaction transaction(m_cluster);
    for (const PodId pod : pods) {
        transaction.detach(pod);
        for (const cluster::ClaimId claim : claimsOf(m_cluster[pod]))
            if (m_cluster[claim].users.size() == 1) transaction.allocate(claim, nullptr);
    }
    for (const PodId pod : pods)
        if (std::size_t from = 0; !placeOnFirst(pod, others, from, transaction)) return false;
    transaction.commit();
    return true;
}

NodeId FirstFit::place(Sandbox& sandbox, PodId id, std::span<const NodeId> nodes) {
    const cluster::Pod& pod = sandbox.cluster()[id];
    std::vector<const void*> claims;
    for (const cluster::ClaimId claim : pod.claims) {
        const cluster::Claim& record = sandbox.cluster()[claim];
        claims.push_back(record.allocation ? static_cast<const void*>(record.allocation.get()) : record.spec.get());
    }
    return sandbox.placeOnFirst(id, nodes, &m_firstOpen[{pod.shape.get(), std::move(claims)}]);
}

std::vector<PodId> unschedulablePods(const cluster::Cluster& cluster, const std::set<PodId>& pending) {
    std::vector<PodId> pods;
    std::ranges::copy_if(pending, std::back_inserter(pods), [&cluster](PodId id) {
        const cluster::Pod& pod = cluster[id];
        return pod.why && pod.why->reason == "Unschedulable" && !pod.node && !pod.nominated &&
               !belongsToNode(cluster, pod) && hasAllItsClaims(pod);
    });
    return pods;
}

bool canScale(const World& world) {
    return std::ranges::any_of(world.nodeGroups, [](const auto& entry) {
        const api::NodePool& pool = entry.second.factory->pool();
        return entry.second.targetSize() < pool.maxReplicas || entry.second.targetSize() > pool.minReplicas;
    });
}

} // namespace stowage::controllers
