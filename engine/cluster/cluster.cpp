#include "engine/cluster/cluster.hpp"

#include "engine/api/policy.hpp"

#include <algorithm>
#include <cassert>

namespace stowage::cluster {
namespace {

template <typename Map>
typename Map::mapped_type lookUp(const Map& map, const typename Map::key_type& key) {
    const auto found = map.find(key);
    return found == map.end() ? typename Map::mapped_type{} : found->second;
}

/// Lists stay in order of id, so that taking an entry out and putting it back leaves no trace.
void setMember(std::vector<PodId>& pods, PodId pod, bool isMember) {
    const auto at = std::ranges::lower_bound(pods, pod);
    const bool wasMember = at != pods.end() && *at == pod;
    if (isMember && !wasMember) pods.insert(at, pod);
    if (!isMember && wasMember) pods.erase(at);
}

} // namespace

Cluster::Cluster(api::Release release, std::shared_ptr<const topology::Catalogue> catalogue)
    : m_release(release), m_catalogue(std::move(catalogue)) {}
Cluster::Cluster(const Cluster&) = default;
Cluster::Cluster(Cluster&&) noexcept = default;
Cluster& Cluster::operator=(const Cluster&) = default;
Cluster& Cluster::operator=(Cluster&&) noexcept = default;
Cluster::~Cluster() = default;

NodeId Cluster::findNode(Name name) const {
    return lookUp(m_nodeIds, name);
}

PodId Cluster::findPod(api::NamespacedName name) const {
    return lookUp(m_podIds, name);
}

ClaimId Cluster::findClaim(api::NamespacedName name) const {
    return lookUp(m_claimIds, name);
}

WorkloadId Cluster::findWorkload(const api::ObjectKey& key) const {
    return lookUp(m_workloadIds, key);
}

GroupId Cluster::findGroup(Group::Kind kind, api::NamespacedName name) const {
    return lookUp(m_groupIds, {kind, Name(), name});
}

GroupId Cluster::group(Group::Kind kind, api::NamespacedName name, Name apiGroup) {
    const auto [entry, isNew] = m_groupIds.try_emplace({kind, apiGroup, name}, m_groups.nextId());
    if (isNew) m_groups.add({entry->second, kind, name.ns, name.name, apiGroup});
    return entry->second;
}

ImageSpread Cluster::imageSpread(Name image) const {
    return lookUp(m_images, image);
}

bool Cluster::hasPlacedPodBelow(int priority) const {
    return !m_placedByPriority.empty() && std::min(m_placedByPriority.begin()->first, m_lowestGroupPriority) < priority;
}

const Cluster::ClaimCounts& Cluster::claimsIn(Name ns) const {
    static const ClaimCounts kNone;
    const auto counts = m_claimCounts.find(ns);
    return counts == m_claimCounts.end() ? kNone : counts->second;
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
    Stamp& stamp = m_nodeStamps[static_cast<std::size_t>(node.index)];
    if (m_openTransactions > 0) m_formerStamps.emplace_back(node, stamp);
    stamp = m_lastStamp;
}

void Cluster::touchEverything() {
    touch();
    m_stamps.epoch = m_lastStamp;
}

void Cluster::touchDevice(DeviceId device) {
    const HostId host = m_inventory[device].host;
    if (host && m_hosts[host].node)
        touch(m_hosts[host].node);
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
    if (api::as<api::DeviceClass>(object) || api::as<api::Namespace>(object))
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
    return m_pods.add(std::move(pod));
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
    if (!workload.isBarePod()) m_workloadIds[workload.object->key] = id;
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
    if (!pod.shape->affinity.empty() || !pod.shape->antiAffinity.empty()) m_podsWithAffinity.insert(podId);
}

void Cluster::detach(PodId podId) {
    Pod& pod = m_pods[podId];
    assert(pod.node);
    Node& node = change(std::exchange(pod.node, {}));
    setMember(node.pods, podId, false);
    node.requested.add(pod.shape->requests, -1);
    node.scoringRequested.add(pod.shape->scoredAsPlaced, -1);
    if (--m_placedByPriority[pod.shape->priority] == 0) m_placedByPriority.erase(pod.shape->priority);
    m_podsWithAffinity.erase(podId);
}

void Cluster::nominate(PodId pod, NodeId node) {
    const NodeId former = std::exchange(m_pods[pod].nominated, node);
    if (former == node) return;
    if (former) setMember(m_nodes[former].nominated, pod, false);
    if (node) setMember(m_nodes[node].nominated, pod, true);
    m_nominations += (node ? 1 : 0) - (former ? 1 : 0);
    touch();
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
