#include "engine/cluster/cluster.hpp"

#include "engine/api/policy.hpp"

#include <algorithm>
#include <cassert>

namespace stowage::cluster {

Cluster::Cluster(api::Release release, std::shared_ptr<const topology::Catalogue> catalogue)
    : m_release(release), m_catalogue(std::move(catalogue)) {}
Cluster::Cluster(const Cluster&) = default;
Cluster::Cluster(Cluster&&) noexcept = default;
Cluster& Cluster::operator=(const Cluster&) = default;
Cluster& Cluster::operator=(Cluster&&) noexcept = default;
Cluster::~Cluster() = default;

Cluster Cluster::draft() const {
    Cluster made = *this;
    made.m_nodes = m_nodes.draft();
    made.m_pods = m_pods.draft();
    made.m_claims = m_claims.draft();
    made.m_workloads = m_workloads.draft();
    made.m_groups = m_groups.draft();
    made.m_hosts = m_hosts.draft();
    made.m_inventory.m_pools = m_inventory.m_pools.draft();
    made.m_inventory.m_devices = m_inventory.m_devices.draft();
    return made;
}

void Cluster::separate() {
    const auto separateAll = [](auto&... tables) { (tables.separate(), ...); };
    separateAll(m_nodes, m_pods, m_claims, m_workloads, m_groups, m_hosts, m_inventory.m_pools, m_inventory.m_devices);
}

NodeId Cluster::findNode(Name name) const {
    return m_nodeIds.valueOf(name);
}

PodId Cluster::findPod(api::NamespacedName name) const {
    return m_podIds.valueOf(name);
}

ClaimId Cluster::findClaim(api::NamespacedName name) const {
    return m_claimIds.valueOf(name);
}

WorkloadId Cluster::findWorkload(const api::ObjectKey& key) const {
    return m_workloadIds.valueOf(key);
}

WorkloadId Cluster::findWorkloadOfAnyGroup(const api::ObjectKey& key) const {
    WorkloadId oldest;
    for (const Name group : m_apiGroupsOfWorkloads)
        if (const WorkloadId id = findWorkload({group, key.kind, key.ns, key.name}); id && (!oldest || id < oldest))
            oldest = id;
    return oldest;
}

GroupId Cluster::findGroup(Group::Kind kind, api::NamespacedName name) const {
    return m_groupIds.valueOf({kind, Name(), name});
}

GroupId Cluster::group(Group::Kind kind, api::NamespacedName name, Name apiGroup) {
    if (const GroupId* known = m_groupIds.find({kind, apiGroup, name})) return *known;
    return m_groupIds[{kind, apiGroup, name}] = m_groups.add({m_groups.nextId(), kind, name.ns, name.name, apiGroup});
}

ImageSpread Cluster::imageSpread(Name image) const {
    return m_images.valueOf(image);
}

bool Cluster::hasPlacedPodBelow(int priority) const {
    return !m_placedByPriority.empty() && std::min(m_placedByPriority.begin()->first, m_lowestGroupPriority) < priority;
}

const Cluster::ClaimCounts& Cluster::claimsIn(Name ns) const {
    return m_claimCounts.valueOf(ns);
}

api::Labels Cluster::namespaceLabels(Name ns) const {
    static const Name kNameLabel("kubernetes.io/metadata.name");
    const auto* declared = m_objects.find<api::Namespace>(ns);
    api::Labels labels = declared ? declared->labels : api::Labels();
    labels.set(kNameLabel, ns);
    return labels;
}

void Cluster::visitTree(WorkloadId id, const std::function<void(const Workload&)>& visit) const {
    visit(m_workloads[id]);
    for (const WorkloadId child : m_workloads[id].children) visitTree(child, visit);
}

std::vector<PodId> Cluster::podsUnder(WorkloadId id) const {
    std::vector<PodId> pods;
    visitTree(
        id, [&pods](const Workload& workload) { pods.insert(pods.end(), workload.pods.begin(), workload.pods.end()); });
    return pods;
}

void Cluster::touch(NodeId node) {
    touch();
    if (m_openTransactions > 0) m_formerStamps.emplace_back(node, stamp(node));
    m_roll.setStamp(node, m_stamps.any);
}

void Cluster::touchEverything() {
    touch();
    m_stamps.common = m_stamps.epoch = m_stamps.any;
}

void Cluster::touchDevice(DeviceId device) {
    const HostId host = m_inventory.devices().peek(device).host;
    if (const NodeId node = host ? m_hosts.peek(host).node : NodeId())
        touch(node);
    else
        touchEverything();
}

Node& Cluster::change(NodeId id) {
    touch(id);
    return m_nodes[id];
}

Device& Cluster::change(DeviceId id) {
    touchDevice(id);
    return m_inventory[id];
}

Pod& Cluster::change(PodId id) {
    if (m_pods[id].node)
        touch(m_pods[id].node);
    else
        touch();
    return m_pods[id];
}

void Cluster::putObject(const api::ObjectPtr& object) {
    m_objects.put(object);
    if (api::as<api::DeviceClass>(object) || api::as<api::Namespace>(object) ||
        api::as<api::SchedulerConfiguration>(object))
        touchEverything();
    else
        touch();
}

void Cluster::removeObject(const api::Object& object) {
    m_objects.erase(object);
    touchEverything();
}

PodId Cluster::addPod(Pod pod) {
    pod.id = m_pods.nextId();
    m_podIds[{pod.ns, pod.name}] = pod.id;
    m_livePods.set(pod.id, !pod.ended());
    return m_pods.add(std::move(pod));
}

void Cluster::endPod(PodId id, api::Phase phase, Time now) {
    m_pods[id].phase = phase;
    m_pods[id].endedAt = now;
    m_livePods.set(id, false);
}

ClaimId Cluster::addClaim(Claim claim) {
    const bool exists = std::exchange(claim.exists, false);
    const ClaimId id = m_claims.add(std::move(claim));
    if (exists) setClaimExists(id, true);
    return id;
}

void Cluster::countClaim(const Claim& claim, int sign) {
    if (!claim.exists) return;
    if (ClaimCounts& counts = m_claimCounts[claim.ns]; (counts[claim.spec.get()] += sign) == 0)
        counts.erase(claim.spec.get());
}

void Cluster::setSpec(ClaimId id, std::shared_ptr<const api::ClaimSpec> spec) {
    countClaim(m_claims[id], -1);
    m_claims[id].spec = std::move(spec);
    countClaim(m_claims[id], 1);
}

void Cluster::setClaimExists(ClaimId id, bool exists) {
    Claim& claim = m_claims[id];
    countClaim(claim, -1);
    claim.exists = exists;
    countClaim(claim, 1);
    if (exists)
        m_claimIds[{claim.ns, claim.name}] = id;
    else if (findClaim({claim.ns, claim.name}) == id)
        m_claimIds.erase({claim.ns, claim.name});
}

WorkloadId Cluster::addWorkload(Workload workload) {
    const WorkloadId id = workload.id = m_workloads.nextId();
    workload.root = workload.owner ? m_workloads[workload.owner].root : id;
    if (workload.owner) m_workloads[workload.owner].children.push_back(id);
    const api::ObjectKey& key = workload.object->key;
    if (!workload.isBarePod()) m_workloadIds[key] = id;
    if (key.kind == "DaemonSet") m_daemonSets.push_back(id);
    if (std::ranges::count(m_apiGroupsOfWorkloads, key.group) == 0) m_apiGroupsOfWorkloads.push_back(key.group);
    return m_workloads.add(std::move(workload));
}

void Cluster::forgetWorkload(WorkloadId workload) {
    m_workloads[workload].deleted = true;
    m_workloadIds.erase(m_workloads[workload].object->key);
}

void Cluster::attach(PodId podId, NodeId nodeId) {
    Pod& pod = m_pods[podId];
    assert(!pod.node && nodeId);
    Node& node = change(nodeId);
    pod.node = nodeId;
    setMember(node.pods, podId, true);
    node.requested.add(pod.shape->requests, 1);
    node.scoringRequested.add(pod.shape->scoredAsPlaced, 1);
    ++m_placedByPriority[pod.shape->priority];
    m_podsWithAffinity.set(pod, true);
    if (pod.nominated) touch(pod.nominated);
}

void Cluster::detach(PodId podId) {
    Pod& pod = m_pods[podId];
    assert(pod.node);
    Node& node = change(std::exchange(pod.node, {}));
    setMember(node.pods, podId, false);
    node.requested.add(pod.shape->requests, -1);
    node.scoringRequested.add(pod.shape->scoredAsPlaced, -1);
    if (--m_placedByPriority[pod.shape->priority] == 0) m_placedByPriority.erase(pod.shape->priority);
    m_podsWithAffinity.set(pod, false);
    if (pod.nominated) touch(pod.nominated);
}

void Cluster::nominate(PodId pod, NodeId node) {
    const NodeId former = std::exchange(m_pods[pod].nominated, node);
    if (former == node) return;
    if (former) setMember(change(former).nominated, pod, false);
    if (node) setMember(change(node).nominated, pod, true);
    m_nominations += (node ? 1 : 0) - (former ? 1 : 0);
}

void Cluster::setAllocation(ClaimId id, std::shared_ptr<const Allocation> allocation) {
    Claim& claim = m_claims[id];
    if (claim.allocation) m_inventory.release(id, *claim.allocation);
    if (allocation) m_inventory.hold(id, *allocation);
    touch();
    for (const auto* changed : {claim.allocation.get(), allocation.get()})
        if (changed)
            for (const AllocatedDevice& held : changed->devices) touchDevice(held.device);
    claim.allocation = std::move(allocation);
}

void Cluster::setUser(ClaimId claim, PodId pod, bool uses) {
    setMember(m_claims[claim].users, pod, uses);
}

} // namespace stowage::cluster
