#include "engine/controllers/kueue/members.hpp"

#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kueue/node_replacement.hpp"
#include "engine/controllers/kueue/records.hpp"

namespace stowage::controllers::kueue {
namespace {

const Name kAdmissionGate("kueue.x-k8s.io/admission"), kTopologyGate("kueue.x-k8s.io/topology");

bool isKueueGate(Name gate) {
    return gate == kAdmissionGate || gate == kTopologyGate;
}

bool waits(const cluster::Pod& pod) {
    return pod.phase == api::Phase::Pending && !pod.node && !pod.terminating;
}

bool isGated(const cluster::Pod& pod) {
    return std::ranges::any_of(pod.spec->schedulingGates, isKueueGate);
}

void setGated(cluster::Pod& pod, bool gated) {
    if (isGated(pod) == gated) return;
    auto spec = std::make_shared<api::PodSpec>(*pod.spec);
    if (gated)
        spec->schedulingGates.push_back(kAdmissionGate);
    else
        std::erase_if(spec->schedulingGates, isKueueGate);
    pod.spec = std::move(spec);
}

void reshape(World& world, cluster::Pod& pod, const Workload& wl, std::size_t set, const DomainAssignment* domains) {
    const cluster::Grant::PodSet& granted = wl.grant->podSets[set];
    if (!domains && !wl.record && granted.nodeSelector.empty() && granted.tolerations.empty()) return;
    cluster::PodShape shape = *pod.shape;
    undoInjection(wl, (*wl.sets)[set].role, shape);
    shape.nodeSelector.setAll(granted.nodeSelector);
    if (domains) shape.nodeSelector.setAll(domains->selector);
    std::ranges::copy(granted.tolerations, std::back_inserter(shape.tolerations));
    reshapePod(world, pod, shape);
}

} // namespace

std::optional<std::size_t> setOf(const State& state, const Workload& wl, const cluster::Pod& pod) {
    // A pod's shape changes when it is released.
    if (const auto member = state.members.find(pod.id); member != state.members.end() && member->second.set)
        return member->second.set;
    const auto set = std::ranges::find_if(*wl.sets, [&](const PodSet& some) { return plays(pod, some.role); });
    if (set == wl.sets->end()) return std::nullopt;
    return static_cast<std::size_t>(set - wl.sets->begin());
}

void addMember(State& state, World& world, Workload& wl, cluster::PodId pod) {
    state.members[pod] = {wl.id};
    wl.pods.insert(pod);
    if (wl.stage == Workload::Stage::Admitted) {
        state.toReview.insert(wl.id);
        return releasePod(state, world, wl, pod);
    }
    if (!waits(world.cluster[pod]) || isGated(world.cluster[pod])) return;
    setGated(world.cluster.change(pod), true);
    world.announce(Change::Type::PodUpdated, pod);
}

void releasePod(State& state, World& world, Workload& wl, cluster::PodId id) {
    if (!waits(world.cluster[id])) return;
    Member& member = state.members.at(id);
    if (member.reservation != 0) return;
    cluster::Pod& pod = world.cluster.edit(id);
    const std::optional<std::size_t> set = setOf(state, wl, pod);
    if (!set && wl.groupSize > 0) {
        world.noticeAbout(
            pod, Severity::Warning,
            fmt::format("it is like none of the pods that the group {} has quota for, so it stays gated", wl.name));
        return setGated(pod, true);
    }
    if (set) {
        std::vector<DomainAssignment>& all = wl.assignment.sets[*set].domains;
        const auto vacant =
            std::ranges::find_if(all, [](const DomainAssignment& domains) { return domains.taken < domains.count; });
        // It stays gated until a domain is free.
        if (vacant == all.end() && !all.empty()) return setGated(pod, true);
        if (!all.empty() && isLost(state, world.cluster, wl, *set, *vacant)) {
            state.unplaced.insert(wl.id);
            return setGated(pod, true);
        }
        if (!all.empty()) {
            ++vacant->taken;
            member.assignedDomain = vacant->leaf;
        }
        reshape(world, pod, wl, *set, all.empty() ? nullptr : &*vacant);
        pod.annotations.setAll(wl.grant->podSets[*set].annotations);
    }
    pod.annotations.set(api::kueue::kWorkloadAnnotation, wl.name);
    member.set = set;
    member.reservation = wl.reservation;
    setGated(world.cluster.change(id), false);
    world.announce(Change::Type::PodUpdated, id);
}

void vacateDomain(State& state, Member& member) {
    Workload& wl = state.workloads[member.wl];
    if (std::exchange(member.reservation, -1) != wl.reservation || wl.stage != Workload::Stage::Admitted ||
        member.assignedDomain.empty())
        return;
    for (DomainAssignment& domains : wl.assignment.sets[*member.set].domains)
        if (domains.leaf == member.assignedDomain) --domains.taken;
}

} // namespace stowage::controllers::kueue
