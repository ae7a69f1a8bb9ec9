#include "engine/controllers/kueue/records.hpp"

#include "engine/controllers/kueue/flavors.hpp"
#include "engine/controllers/kueue/integrations.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::controllers::kueue {
namespace {

using RecordedSet = api::kueue::RecordedWorkload::PodSet;

const RecordedSet* recordOf(const Workload& wl, const Role& role) {
    return wl.record ? wl.record->podSet(role.name) : nullptr;
}

Name assumedFlavor(const State& state, const cluster::Cluster& cluster, const Workload& wl, const PodSet& set,
                   const api::kueue::ResourceGroup& group) {
    const RecordedSet* recorded = recordOf(wl, set.role);
    for (const api::kueue::FlavorQuota& quota : group.flavors)
        if (recorded && std::ranges::any_of(group.covered, [&](Name resource) {
                return recorded->flavors.valueOf(resource) == quota.flavor;
            }))
            return quota.flavor;
    const auto placed = std::ranges::find_if(
        wl.pods, [&](cluster::PodId pod) { return cluster[pod].node && plays(cluster[pod], set.role); });
    const auto found = std::ranges::find_if(group.flavors, [&](const api::kueue::FlavorQuota& quota) {
        const auto flavor = state.flavors.find(quota.flavor);
        if (flavor == state.flavors.end()) return false;
        const api::Labels& labels = flavor->second->nodeLabels;
        return placed == wl.pods.end() ? matchesAffinity(*set.shape, labels)
                                       : cluster[cluster[*placed].node].labels().includes(labels);
    });
    return (found == group.flavors.end() ? group.flavors.front() : *found).flavor;
}

/// Where the record does not name them as the nodes do, as after redaction, they are those in which its pods run.
std::vector<DomainAssignment> assumedDomains(const TopologyTree& tree, const cluster::Cluster& cluster,
                                             const Workload& wl, const Role& role) {
    const RecordedSet* recorded = recordOf(wl, role);
    std::vector<DomainAssignment> domains;
    for (const auto& [values, count] : recorded ? recorded->domains : decltype(recorded->domains)())
        if (const auto leaf = values.empty() ? std::nullopt : tree.findLeaf(tree.keyOf(values)))
            domains.push_back({tree.keyOf(*leaf), count, 0, tree.selectorOf(*leaf)});
    if (recorded && !domains.empty() && domains.size() == recorded->domains.size()) return domains;

    std::map<TopologyTree::Domain, int> counts;
    for (const cluster::PodId pod : wl.pods)
        if (const auto leaf = tree.leafOf(cluster[pod].node);
            leaf && plays(cluster[pod], role) && !cluster[pod].terminating)
            ++counts[*leaf];
    domains.clear();
    for (const auto& [leaf, count] : counts) domains.push_back({tree.keyOf(leaf), count, 0, tree.selectorOf(leaf)});
    return domains;
}

} // namespace

void file(State& state, const std::shared_ptr<const api::kueue::RecordedWorkload>& record) {
    const Name ns = record->key.ns;
    if (const auto former = state.records.find({ns, record->key.kind, record->key.name}); former != state.records.end())
        for (Workload& wl : state.workloads)
            if (wl.record == former->second) {
                wl.record = record;
                if (wl.stage == Workload::Stage::Parked) state.toQueue.insert(wl.id);
            }
    state.records[{{}, {}, record->uid}] = record;
    if (record->hasFinished) return;
    state.records[{ns, record->key.kind, record->key.name}] = record;
    for (const api::OwnerReference& owner : record->owners) state.records[{ns, owner.kind, owner.name}] = record;
}

void recall(const State& state, Workload& wl, const cluster::Pod* pod) {
    static const Name kPod("Pod"), kItself("Workload");
    if (wl.source->createdAt == 0 || (pod && (!pod->source || pod->source->createdAt == 0))) return;
    const Name ns = wl.source->key.ns;
    for (const auto& key :
         {pod ? std::tuple(ns, kPod, pod->name) : std::tuple(ns, wl.source->key.kind, wl.source->key.name),
          std::tuple(ns, kItself, pod ? pod->annotations.valueOf(api::kueue::kWorkloadAnnotation) : Name()),
          std::tuple(ns, kItself, pod ? wl.name : Name())})
        if (const auto found = state.records.find(key); !wl.record && found != state.records.end())
            wl.record = found->second;
    if (!wl.record) return;

    const bool keepsAge = state.configuration.podsReady && state.configuration.podsReady->keepsAge;
    if (wl.record->createdAt != 0)
        wl.rank.storedAt = std::max(wl.record->createdAt, keepsAge ? 0 : wl.record->timedOutAt);
    wl.requeues = wl.record->requeues;
    if (const auto job = api::as<api::Job>(wl.source);
        job && wl.record->podSets.size() == 1 && job->spec.parallelism < wl.record->podSets.front().count)
        wl.source = withSuspension(job, job->isSuspended(), wl.record->podSets.front().count);
}

std::string recordedMessage(const State& state, const Workload& wl) {
    constexpr std::string_view kLead = "Preempted to accommodate a workload (UID: ";
    const std::string& message = wl.record->message;
    const std::size_t comma = message.find(','), close = message.find(')');
    if (!message.starts_with(kLead) || comma > close || close == std::string::npos) return message;
    const auto by = state.records.find({{}, {}, Name(message.substr(kLead.size(), comma - kLead.size()))});
    if (by == state.records.end() || by->second->owners.empty()) return message;
    const api::OwnerReference& job = by->second->owners.front();
    return fmt::format("{}{}-{}, JobUID: {}{}", kLead, lowered(job.kind.view()), job.name, job.name,
                       message.substr(close));
}

void undoInjection(const Workload& wl, const Role& role, cluster::PodShape& shape) {
    const RecordedSet* recorded = recordOf(wl, role);
    if (!recorded || !recorded->admitted || wl.isGated()) return;
    shape.nodeSelector = recorded->nodeSelector;
    const std::vector<api::Toleration>& written = role.pod.spec->tolerations;
    std::erase_if(shape.tolerations, [&](const api::Toleration& each) {
        return std::ranges::count(written, each) > 0 && std::ranges::count(recorded->tolerations, each) == 0;
    });
}

Assignment assumeAssignment(const State& state, const cluster::Cluster& cluster, const Workload& wl) {
    Assignment assignment;
    for (std::size_t i = 0; i < wl.counts.size(); ++i) {
        const PodSet& set = (*wl.sets)[i];
        const RecordedSet* recorded = recordOf(wl, set.role);
        SetAssignment& assigned = assignment.sets.emplace_back(SetAssignment{wl.counts[i]});
        if (recorded && recorded->admitted && set.minCount)
            assigned.count = std::min(assigned.count, *recorded->admitted);
        if (!wl.queue) continue;
        for (const api::kueue::ResourceGroup& group : state.queues[*wl.queue].spec->groups) {
            if (!usesGroup(set, group)) continue;
            const Name flavor = assigned.flavors.emplace_back(assumedFlavor(state, cluster, wl, set, group));
            std::ranges::copy(chargesIn(state, group, flavor, set), std::back_inserter(assigned.perPod));
            if (!state.topologies.contains(flavor)) continue;
            assigned.topologyFlavor = flavor;
            assigned.domains = assumedDomains(state.topologies.at(flavor), cluster, wl, set.role);
        }
    }
    assignment.total();
    return assignment;
}

void seatPods(State& state, const cluster::Cluster& cluster, Workload& wl) {
    for (std::size_t i = 0; i < wl.assignment.sets.size(); ++i)
        for (const cluster::PodId id : wl.pods) {
            const cluster::Pod& pod = cluster[id];
            std::vector<DomainAssignment>& domains = wl.assignment.sets[i].domains;
            const api::Labels& place = pod.node ? cluster[pod.node].labels() : pod.shape->nodeSelector;
            const auto seat = std::ranges::find_if(domains, [&place](const DomainAssignment& each) {
                return each.taken < each.count && place.includes(each.selector);
            });
            if (seat == domains.end() || pod.terminating || !plays(pod, (*wl.sets)[i].role) || state.hasDomain(id))
                continue;
            ++seat->taken;
            state.members.at(id) = {wl.id, wl.reservation, i, seat->leaf};
            for (auto& [flavor, tree] : state.topologies)
                tree.recount(cluster, pod.node, [&state](cluster::PodId other) { return state.hasDomain(other); });
        }
}

} // namespace stowage::controllers::kueue
