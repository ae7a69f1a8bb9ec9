#include "engine/controllers/kueue/refusals.hpp"

#include "engine/controllers/kueue/lifecycle.hpp"

namespace stowage::controllers::kueue {
namespace {

/// So that a long queue costs no more than a short one, with more peers than this only the head gets a new cause.
constexpr std::size_t kPeersKeptInformed = 16;

/// Upstream's reason, and what lies behind it.
std::pair<Name, cluster::Reason> refusalOf(const Proposal& head, const api::ObjectKey& queue) {
    using Limit = cluster::QuotaShort::Limit;
    cluster::QuotaShort shortage{.queue = queue,
                                 .queueName = queue.name,
                                 .lacks = head.lacks,
                                 .mismatches = head.mismatches,
                                 .hasPreempted = !head.victims.empty()};
    if (shortage.hasPreempted) return {Name("WaitingForPreemptedWorkloads"), shortage};
    switch (head.obstacle) {
    case Proposal::Obstacle::NoMatchingFlavor:
        return {Name("NoMatchingFlavor"), cluster::NoFlavorSuits{queue.name, head.mismatches}};
    case Proposal::Obstacle::TopologyPlacementFailed:
        return {Name("TopologyPlacementFailed"), cluster::NoDomainFits{cluster::NoDomainFits::Limit::Flavor}};
    case Proposal::Obstacle::WaitingForPodsReady: return {Name("WaitingForPodsReady"), cluster::AwaitsReadyPods{}};
    case Proposal::Obstacle::ExceedsMaxQuota:
        shortage.limit = Limit::Maximum;
        return {Name("ExceedsMaxQuota"), shortage};
    case Proposal::Obstacle::WaitingForQuota: break;
    }
    return {Name("WaitingForQuota"), shortage};
}

} // namespace

cluster::ConditionPtr explainRefusal(const Queue& queue, const Proposal& head, const cluster::ConditionPtr& former) {
    if (former && former->message == head.message) return former;
    auto [reason, cause] = refusalOf(head, queue.spec->key);
    return cluster::share({.waitingOn = cluster::WaitingOn::Quota,
                           .reason = reason,
                           .message = head.message,
                           .cause = std::move(cause),
                           .by = kTitle,
                           .particulars = head.causesFrom > 0 ? head.message.substr(head.causesFrom) : ""});
}

void informPeers(State& state, World& world, WaitingLine::Peers& peers, bool isNews) {
    cluster::ConditionPtr untold;
    const auto inform = [&](Workload& peer) {
        if (peer.why && !peer.why->message.empty())
            return withhold(state, world, peer, withMessage(peers.why, peer.why->message));
        if (!untold) untold = withMessage(peers.why, "");
        withhold(state, world, peer, untold);
    };
    for (const WorkloadRef id : std::exchange(peers.newcomers, {}))
        if (peers.members.contains(state.workloads[id].rank)) inform(state.workloads[id]);
    if (isNews && peers.members.size() <= kPeersKeptInformed)
        for (const Rank& member : peers.members) inform(state.workloads[member.wl]);
}

void tellWhatIsOwed(State& state, World& world, WaitingLine::Peers& peers) {
    if (!std::exchange(peers.isOwedNews, false)) return;
    withhold(state, world, state.workloads[peers.members.begin()->wl], peers.why);
    informPeers(state, world, peers, true);
}

void tellAllThatIsOwed(State& state, World& world) {
    for (Queue& queue : state.queues)
        for (const WaitingLine::Head& head : queue.line.heads()) tellWhatIsOwed(state, world, queue.line.peersOf(head));
}

} // namespace stowage::controllers::kueue
