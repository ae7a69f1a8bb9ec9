#include "engine/controllers/kube_scheduler/pod_cycle.hpp"

#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/api_server/quotas.hpp"
#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"
#include "engine/controllers/left_out.hpp"
#include "engine/placement/node_search.hpp"
#include "engine/placement/ranking.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::controllers {
namespace {

using cluster::NodeId;
using cluster::PodId;

/// Deallocates a claim that ties the pod to nodes where it cannot go, if nobody else uses it.
bool freeUnreachableClaim(World& world, PodId pod, const placement::Diagnosis& diagnosis) {
    for (const cluster::ClaimId id : diagnosis.unreachableClaims) {
        const cluster::Claim& claim = world.cluster[id];
        if (claim.otherUsers > 0 || std::ranges::any_of(claim.users, [pod](PodId user) { return user != pod; }))
            continue;
        world.announceHolders(*claim.allocation);
        world.cluster.setUser(id, pod, false);
        world.cluster.setAllocation(id, nullptr);
        world.announce(Change::Type::PodActivity, pod);
        return true;
    }
    return false;
}

bool awaitsVictims(placement::Attempt& attempt) {
    const cluster::Pod& pod = attempt.question().pod;
    if (attempt.refusal() || !hasVictimsLeaving(attempt.cluster(), pod)) return false;
    const cluster::Verdict* verdict = attempt.filter(pod.nominated);
    return !verdict || preemptionMayHelp(*verdict);
}

placement::Ranking rankingOf(const placement::ExtenderChoice& choice, std::size_t feasible, bool keepScores) {
    if (!keepScores) return {choice.node};
    return {choice.node,
            std::make_shared<cluster::Scores>(cluster::Scores{
                .leaders = {{choice.node}}, .feasible = static_cast<int>(feasible), .chosenAs = choice.how})};
}

} // namespace

Result<NodeId, placement::Diagnosis> PodCycle::place(World& world, PodId id, std::span<const NodeId> nodes,
                                                     cluster::Transaction& transaction) {
    const cluster::Pod& pod = world.cluster[id];
    const api::SchedulerProfile& profile = *profileFor(world.cluster, pod.shape->schedulerName);
    const placement::Rules rules = profile.extender.empty() ? profile : rulesFor(world, pod);
    placement::Attempt attempt(m_kernel, world.cluster, id, rules);
    const std::vector<NodeId> feasible = findFeasible(attempt, nodes, m_cursor);
    if (feasible.empty()) return tl::unexpected(diagnose(attempt, nodes));

    const std::uint64_t luck = placement::luckOf(world.settings.seed, world.cluster, pod);
    const placement::ExtenderChoice choice = rules.extender && feasible.size() > 1
                                                 ? rules.extender->choose(attempt.question(), feasible, luck)
                                                 : placement::ExtenderChoice();
    placement::Ranking ranking = choice.node ? rankingOf(choice, feasible.size(), world.settings.keepScores)
                                             : rankNodes(attempt, feasible, luck, world.settings.keepScores, {},
                                                         m_packing.score(attempt, feasible));
    for (const auto& [claim, spec] : pod.extendedClaim ? attempt.claims().demandsOn(world.cluster[ranking.best])
                                                       : std::vector<placement::ClaimDemand>())
        if (auto refusal = claim == pod.extendedClaim ? refusalAtBinding(world, pod, *spec) : nullptr)
            return tl::unexpected(
                placement::Diagnosis{.nodes = static_cast<int>(nodes.size()), .atBinding = std::move(refusal)});
    world.cluster.edit(id).scores = std::move(ranking.scores);
    attempt.place(ranking.best, transaction);
    return ranking.best;
}

std::vector<PodId> PodCycle::placedSince(const cluster::Cluster& cluster, Time time) const {
    std::vector<PodId> pods;
    const std::size_t live = cluster.livePods().size();
    if (m_kernel.plain() || (m_starts.size() > live && m_starts[m_starts.size() - live - 1].first > time))
        pods = cluster.livePods().list();
    else
        for (std::size_t at = m_starts.size(); at-- > 0 && m_starts[at].first > time;)
            pods.push_back(m_starts[at].second);
    std::erase_if(pods, [&](PodId id) {
        return !cluster.livePods().has(id) || !cluster.pods().peek(id).node ||
               cluster.pods().peek(id).startedAt <= time;
    });
    return pods;
}

void PodCycle::noteBound(const cluster::Cluster& cluster, PodId pod) {
    if (const std::optional<Time> startedAt = cluster[pod].startedAt) m_starts.append({*startedAt, pod});
    const api::SchedulerProfile* profile = profileFor(cluster, cluster[pod].shape->schedulerName);
    if (profile && profile->weights[api::Plugin::WhatIfGpuPacking] > 0) m_packing.notePlaced(cluster, cluster[pod]);
}

cluster::ConditionPtr PodCycle::postFilter(World& world, PodId id, const placement::Diagnosis& diagnosis) {
    if (diagnosis.nodes == 0 || diagnosis.error || diagnosis.atBinding) return explainFailure(diagnosis, {});
    if (diagnosis.closest && diagnosis.closest->cause == cluster::Cause::SearchGaveUp)
        noticeLeftOut(
            world, world.cluster[id],
            "the search for its devices gave up on some nodes, so it may fit although it is shown as Pending");

    const api::SchedulerProfile& profile = *profileFor(world.cluster, world.cluster[id].shape->schedulerName);
    // When an earlier plugin refuses the pod, DynamicResources finds no state of its own and says only this.
    if (profile.deallocatesClaims && diagnosis.refusal && diagnosis.refusal->plugin != api::Plugin::DynamicResources)
        return explainFailure(diagnosis, "not found");

    // Preemption goes by the claims as they were, so it may clear a node that the pod will no longer need.
    const bool preempts = profile.enabled[api::Plugin::DefaultPreemption];
    const placement::Preemption preemption =
        preempts ? proposePreemption(world, id, diagnosis) : placement::Preemption();
    std::vector<std::string> tail;
    if (profile.deallocatesClaims && freeUnreachableClaim(world, id, diagnosis))
        tail.emplace_back("deallocation of ResourceClaim completed");
    else if (profile.deallocatesClaims && world.cluster.release().does(api::Trait::DraSpeaksAtPostFilter))
        tail.emplace_back(claimVerdict(diagnosis));
    if (preemption.node || preemption.isError) tail.clear();
    if (preemption.node && world.cluster.release().does(api::Trait::PreemptorNamesItsNode))
        tail.push_back(fmt::format("preemption: found a potential placement for pod on node {}, preempting {} victims",
                                   world.cluster[preemption.node].name, preemption.victims.size()));
    else if (!preemption.failure.empty())
        tail.push_back("preemption: " + preemption.failure);

    // Promising a node again would withdraw it again from lesser pods, whose retry wakes this one, for ever.
    const bool repeats =
        preemption.node && preemption.node == world.cluster[id].nominated &&
        std::ranges::all_of(preemption.victims, [&](PodId pod) { return world.cluster[pod].terminating; });
    preemptVictims(world, id, preemption.victims, "pod");
    if (preempts && !repeats && preemption.failure != kAwaitsVictims) promiseNode(world, id, preemption.node);
    auto why = *explainFailure(diagnosis, fmt::to_string(fmt::join(tail, ", ")));
    if (const NodeId node = world.cluster[id].nominated) why.cause = cluster::AwaitsVictims{world.cluster[node].name};
    return share(std::move(why));
}

placement::Preemption PodCycle::proposePreemption(World& world, PodId id, const placement::Diagnosis& diagnosis) {
    const cluster::Pod& pod = world.cluster[id];
    if (!pod.shape->mayPreempt) return {.failure = std::string(kNeverPreempts)};
    placement::Attempt attempt(m_kernel, world.cluster, id, *profileFor(world.cluster, pod.shape->schedulerName));
    if (awaitsVictims(attempt)) return {.failure = std::string(kAwaitsVictims)};
    return findVictims(attempt, diagnosis, placement::luckOf(world.settings.seed, world.cluster, pod), world.now);
}

std::string_view claimVerdict(const placement::Diagnosis& diagnosis) {
    return diagnosis.hasClaims && !diagnosis.refusal ? "still not schedulable" : "no new claims to deallocate";
}

bool hasVictimsLeaving(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    return pod.nominated && std::ranges::any_of(cluster[pod.nominated].pods, [&](PodId id) {
               // A snapshot does not always say why a pod is terminating.
               const cluster::Pod& other = cluster[id];
               return other.terminating && (pod.group || priorityAsVictim(cluster, other) < pod.shape->priority) &&
                      (other.why->reason == "Preempted" || (other.source && other.source->deleting));
           });
}

void preemptVictims(World& world, PodId pod, std::span<const PodId> victims, std::string_view noun) {
    const std::string message = fmt::format("{}: preempting to accommodate a higher priority {}",
                                            world.cluster[pod].shape->schedulerName, noun);
    for (const PodId victim : victims) preemptPod(world, victim, message);
}

void promiseNode(World& world, PodId pod, NodeId node) {
    world.cluster.nominate(pod, node);
    for (const PodId other : node ? world.cluster[node].nominated : std::vector<PodId>())
        if (world.cluster[other].shape->priority < world.cluster[pod].shape->priority)
            world.cluster.nominate(other, {});
}

cluster::ConditionPtr explainFailure(const placement::Diagnosis& diagnosis, std::string_view tail) {
    static const Name kUnschedulable("Unschedulable"), kError("SchedulerError");
    if (diagnosis.atBinding) return diagnosis.atBinding;
    return cluster::share({cluster::WaitingOn::Scheduler, diagnosis.error ? kError : kUnschedulable,
                           fmt::format("{}{}{}", diagnosis.message(), tail.empty() ? "" : " ", tail),
                           diagnosis.cause()});
}

void tellOfRefusal(World& world, PodId id, const cluster::ConditionPtr& why) {
    const cluster::ConditionPtr& former = world.cluster[id].why;
    const auto isNominated = [](const cluster::ConditionPtr& each) {
        return each->as<cluster::AwaitsVictims>() != nullptr;
    };
    if (former && former->reason == why->reason && isNominated(former) == isNominated(why))
        world.cluster.edit(id).why = why;
    else
        explainPod(world, id, why);
}

cluster::ConditionPtr refusalAtBinding(const World& world, const cluster::Pod& pod, const api::ClaimSpec& spec) {
    const std::optional<Denial> denial = checkClaimQuotas(world, pod.ns, spec);
    if (!denial) return nullptr;
    return share(denial->reported(Name("SchedulerError"),
                                  fmt::format("running PreBind plugin \"DynamicResources\": create claim for extended "
                                              "resources {}/: resourceclaims.resource.k8s.io \"{}\" is forbidden: ",
                                              pod.ns, world.cluster[pod.extendedClaim].name)));
}

void commitPod(World& world, PodId id) {
    const cluster::Pod& pod = world.cluster[id];
    // The claim for its extended resources is made only now, so a quota can refuse one pod of a gang.
    if (const cluster::Claim* claim = pod.extendedClaim ? &world.cluster[pod.extendedClaim] : nullptr;
        claim && claim->allocation && !claim->exists && refusalAtBinding(world, pod, *claim->spec)) {
        releaseHold(world, id);
        return world.announce(Change::Type::PodUpdated, id);
    }
    bindPod(world, id);
    if (pod.source && pod.source->status.unschedulable && world.now == pod.createdAt)
        world.noticeAbout(
            pod, Severity::Warning,
            fmt::format(
                "the cluster recorded it as unschedulable, but it fits on {}: the input may lack what kept it out",
                pod.nodeName));
}

} // namespace stowage::controllers
