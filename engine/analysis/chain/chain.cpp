#include "engine/analysis/chain/waiter.hpp"
#include "engine/api/names.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/simulation/gate_needs.hpp"
#include "engine/simulation/obstacles.hpp"
#include "engine/simulation/release_choice.hpp"

#include <algorithm>

namespace stowage::analysis {
namespace {

constexpr int kDeepest = 4;
constexpr std::size_t kMostHolders = 3;

bool turnsOnServers(const cluster::Condition& why) {
    return (why.waitingOn == cluster::WaitingOn::Scheduler || why.waitingOn == cluster::WaitingOn::Gang ||
            why.as<cluster::NoDomainFits>()) &&
           !why.as<cluster::SchedulingGated>() && !why.as<cluster::TooFewMembers>() &&
           !why.as<cluster::MissingObject>() && !why.as<cluster::HeldByMember>() && !why.as<cluster::AwaitsVictims>();
}

Chain refusalBehind(const Waiter& waiter) {
    const auto* missing = waiter.why->as<cluster::MissingObject>();
    return missing && !missing->refusal.empty() ? Chain{{missing->wanted, missing->refusal}} : Chain();
}

Chain disagreementBehind(const Waiter& waiter) {
    for (const simulation::Disagreement& each : waiter.run.disagreements())
        if (each.about == waiter.root.object->key && !each.endedAt)
            return {{each.pool.empty() ? each.about : api::keyOf("stowage", "NodePool", {}, each.pool),
                     fmt::format(
                         "{}{}", titleOf(each.kind),
                         each.subject.empty() ? "" : fmt::format(" ({}, in the pool {})", each.subject, each.pool))}};
    return {};
}

Chain rolloutBehind(const Waiter& waiter) {
    if (!waiter.pod || waiter.pod->node || !api::as<api::Deployment>(waiter.root.object)) return {};
    for (const cluster::PodId id : waiter.cluster.podsUnder(waiter.root.id))
        if (const cluster::Pod& old = waiter.cluster[id]; old.owner != waiter.pod->owner && old.isReady())
            return {{old.key(), "Its rollout is stuck, as the rolling update keeps an old pod until the new one runs"}};
    return {};
}

Chain gateBehind(const Waiter& waiter) {
    const std::vector<api::Gate>& missed = waiter.run.runInput().missedGates;
    if (missed.empty() || waiter.why->as<cluster::GateOff>() || !waiter.pod ||
        (waiter.pod->claims.empty() && waiter.pod->spec->group.podGroup.empty()))
        return {};
    return {
        {waiter.root.object->key, "The input " + simulation::describeMissed(missed.front(), waiter.cluster.release())}};
}

/// Follows one waiter, and those that it waits for in turn.
class Follower {
public:
    Chain behind(const Waiter& waiter, int depth) {
        m_seen.insert(waiter.root.id);
        Chain chain;
        for (const auto find :
             {refusalBehind, missingDomainBehind, disagreementBehind, rolloutBehind, missingLabelBehind, faultBehind,
              sharesBehind, helperBehind, fragmentationBehind, soleDeviceBehind, setAsideBehind})
            if (chain.empty()) chain = find(waiter);
        addHolders(chain, waiter, depth);
        // These say what else could have made room, and did not.
        if (depth == 1) std::ranges::move(preemptionBehind(waiter), std::back_inserter(chain));
        if (disagreementBehind(waiter).empty()) std::ranges::move(autoscalerBehind(waiter), std::back_inserter(chain));
        return chain.empty() ? gateBehind(waiter) : chain;
    }

private:
    void addHolders(Chain& chain, const Waiter& waiter, int depth) {
        if (const std::optional<Helper> helper = helperOf(waiter);
            helper && helper->pod && !waiter.cluster[helper->pod].node)
            return follow(chain, waiter, waiter.cluster[helper->pod].root, depth);
        std::vector<IdleHolder> holders = idleHoldersOf(waiter);
        holders.resize(std::min(holders.size(), kMostHolders));
        for (const IdleHolder& holder : holders) {
            const bool isFirst = &holder == holders.data();
            if (holder.kind == IdleHolder::Kind::Waits && m_seen.contains(holder.root)) continue;
            chain.emplace_back(describeHolder(waiter, holder)).isNews = isFirst;
            if (isFirst && holder.kind == IdleHolder::Kind::Waits) follow(chain, waiter, holder.root, depth);
        }
    }

    /// Adds, beneath the last link, why that other work waits.
    void follow(Chain& chain, const Waiter& waiter, cluster::WorkloadId root, int depth) {
        simulation::Assessment assessment = simulation::assess(waiter.cluster, root);
        if (depth >= kDeepest || m_seen.contains(root) || assessment.state != cluster::WorkloadState::Waiting) return;
        assessment.why = simulation::Obstacles(waiter.run.world()).behind(assessment);
        const std::vector<Prospect> servers = blockedServersOf(waiter.run.world(), assessment.waitingPod);
        const Name name = waiter.keyOf(root).name;
        chain.push_back(
            {waiter.keyOf(root), fmt::format("Why {} waits: {}", name, describeInFull(*assessment.why)), 2});
        for (Link& link : behind(Waiter(waiter.run, root, assessment, servers), depth + 2)) {
            link.depth += 2;
            chain.push_back(std::move(link));
        }
    }

    std::set<cluster::WorkloadId> m_seen;
};

} // namespace

Waiter::Waiter(const simulation::Simulation& simulation, cluster::WorkloadId id,
               const simulation::Assessment& assessment, std::span<const Prospect> prospects)
    : run(simulation), cluster(simulation.cluster()), root(cluster[id]), why(assessment.why),
      pod(assessment.waitingPod ? &cluster[assessment.waitingPod] : nullptr),
      servers(pod && turnsOnServers(*why) ? prospects : std::span<const Prospect>()) {}

std::vector<cluster::NodeId> Waiter::fullNodes() const {
    std::vector<cluster::NodeId> nodes;
    for (const Prospect& server : servers)
        if (!server.blockers.empty() && std::ranges::all_of(server.blockers, isForWantOfRoom))
            nodes.push_back(server.node);
    return nodes;
}

Chain followChain(const Waiter& waiter, const std::vector<api::ObjectKey>& inTheWay) {
    Chain chain{{waiter.root.object->key, describeInFull(*waiter.why), 0}};
    std::ranges::move(Follower().behind(waiter, 1), std::back_inserter(chain));
    if (const cluster::Pod* pod = waiter.pod; pod && !pod->ailment.empty())
        chain.push_back({pod->key(), fmt::format("In {}, {}", pod->name,
                                                 manifest::health::describeContainers(pod->source->status))});
    for (const api::ObjectKey& key : inTheWay)
        if (std::ranges::count(chain, key, &Link::about) == 0)
            chain.push_back({key,
                             waiter.why->as<cluster::QuotaShort>() ? "It holds some of that quota"
                                                                   : "It holds room on the nearest server",
                             1, false});
    return chain;
}

} // namespace stowage::analysis
