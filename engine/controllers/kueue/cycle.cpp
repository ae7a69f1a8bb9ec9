#include "engine/controllers/kueue/cycle.hpp"

#include "engine/controllers/kueue/fair_sharing.hpp"
#include "engine/controllers/kueue/lifecycle.hpp"
#include "engine/controllers/kueue/passing_over.hpp"
#include "engine/controllers/kueue/records.hpp"
#include "engine/controllers/kueue/refusals.hpp"
#include "engine/controllers/kueue/topology_placement.hpp"

namespace stowage::controllers::kueue {
namespace {

using Mode = Proposal::Mode;

constexpr std::size_t kMostTriesInVain = 64;

std::string_view describe(Victim::Cause cause) {
    constexpr std::string_view kCauses[] = {"prioritization in the ClusterQueue", "reclamation within the cohort",
                                            "reclamation within the cohort while borrowing",
                                            "Fair Sharing within the cohort"};
    return kCauses[static_cast<std::size_t>(cause)];
}

class Cycle {
public:
    Cycle(State& state, World& world) : m_state(state), m_world(world) {}

    bool run() {
        std::vector<Proposal> proposals, heads;
        for (const Branch queue : takeQueues())
            if (const WorkloadRef head = headOf(queue))
                proposals.push_back(propose(m_state, m_world.cluster, m_state.workloads[head]));
        // What a head that fails holds for the rest of the cycle matters only to one that succeeds.
        const bool anySucceeds = std::ranges::any_of(proposals, &Proposal::succeeds);
        for (Proposal& proposal : proposals) {
            if (proposal.mode == Mode::NoVictims && !(anySucceeds && findRoomToHold(proposal)))
                proposal.mode = Mode::NoFit;
            nominate(std::move(proposal), heads);
        }
        m_anySucceeded = anySucceeds;
        std::ranges::sort(heads, std::greater(), [this](const Proposal& head) {
            return std::pair(head.borrowing, m_state.workloads[head.wl].rank);
        });
        while (!heads.empty()) {
            if (m_state.sharesFairly()) std::swap(heads[fairestOf(heads)], heads.back());
            process(heads.back());
            heads.pop_back();
        }
        for (const auto& [queue, usage, sign] : m_held) m_state.quotas.add(queue, usage, -sign);
        for (const auto& [wl, assignment] : m_heldDomains) m_state.occupy(m_state.workloads[wl], assignment, -1);
        for (const Branch queue : m_putBack) tryAgainSoon(queue);
        return m_admitted || m_preempted;
    }

    bool hasOnlySetAside() const { return !m_anySucceeded && m_putBack.empty(); }

private:
    /// Gives it the domains that it would have if no other Workload had any. False if it has none even then.
    bool findRoomToHold(Proposal& head) {
        if (!head.wantsDomains) return true;
        for (auto& [flavor, tree] : m_state.topologies) tree.swapLayers();
        const bool fits = !assignDomains(m_state, m_world.cluster, m_state.workloads[head.wl], head.assignment, false);
        for (auto& [flavor, tree] : m_state.topologies) tree.swapLayers();
        return fits;
    }

    /// The real one tries such a head without pause. We stop once it has been through its flavors with nothing
    /// changing.
    void tryAgainSoon(Branch branch) {
        Queue& queue = m_state.queues[branch];
        std::size_t round = 1;
        for (const api::kueue::ResourceGroup& group : queue.spec->groups) round *= group.flavors.size();
        queue.spins = true;
        queue.triesInVain = m_admitted || m_preempted || m_lineMoved ? 0 : queue.triesInVain + 1;
        if (queue.triesInVain < std::min(round, kMostTriesInVain))
            m_state.awake.insert(branch);
        else
            queue.triesInVain = 0;
    }

    std::set<Branch> takeQueues() {
        std::set<Branch> queues = std::exchange(m_state.awake, {}), roots;
        for (const Branch queue : queues) roots.insert(m_state.queues[queue].root);
        for (const Branch root : roots)
            for (const Branch queue : m_state.queuesUnderRoot[root]) {
                if (m_state.queues[queue].joinsUnasked()) queues.insert(queue);
                m_state.queues[queue].spins = false;
            }
        return queues;
    }

    WorkloadRef headOf(Branch branch) {
        const WorkloadRef id = chooseHead(branch);
        if (!id) return id;
        WaitingLine::Peers& peers = m_state.queues[branch].line.peersOf(m_state.workloads[id]);
        tellWhatIsOwed(m_state, m_world, peers);
        peers.isRoutine = false;
        return id;
    }

    WorkloadRef chooseHead(Branch branch) {
        Queue& queue = m_state.queues[branch];
        if (const WorkloadRef id = std::exchange(queue.preemptor, {});
            id && m_state.workloads[id].stage == Workload::Stage::Queued && m_state.workloads[id].queue == branch)
            return id;
        const WaitingLine::Head* first = queue.line.front();
        if (!first || !queue.spec->ordersByUsage) return first ? first->rank.wl : WorkloadRef();
        const auto standing = [&](const WaitingLine::Head& head) {
            const bool isSetAside = queue.line.isSetAside(head.peers);
            return std::pair(isSetAside,
                             isSetAside ? std::nullopt : m_state.pastShareOf(m_state.workloads[head.rank.wl], m_world));
        };
        return std::ranges::min(queue.line.heads(), {}, standing).rank.wl;
    }

    std::size_t fairestOf(const std::vector<Proposal>& heads) {
        Contenders contenders;
        for (const Proposal& head : heads) {
            const Workload& wl = m_state.workloads[head.wl];
            contenders[*wl.queue] = {&head.assignment.usage, head.borrowing, wl.rank};
        }
        const Branch winner = fairestQueue(m_state.quotas, contenders, m_state.queues[contenders.begin()->first].root);
        return static_cast<std::size_t>(std::ranges::find(heads, contenders[winner].rank.wl, &Proposal::wl) -
                                        heads.begin());
    }

    void nominate(Proposal proposal, std::vector<Proposal>& heads) {
        if (proposal.mode == Mode::NoFit)
            setAside(proposal);
        else
            heads.push_back(std::move(proposal));
    }

    void process(Proposal& head) {
        Workload& wl = m_state.workloads[head.wl];
        const Branch queue = *wl.queue;
        if (!head.succeeds()) {
            holdQuota(head, queue);
            return setAside(head);
        }
        if (std::ranges::any_of(head.victims, [this](const Victim& victim) { return isTaken(victim.wl); }))
            return skip(head, "Workload has overlapping preemption targets with another workload");
        if (!stillFits(head, wl)) return skip(head, "Workload no longer fits after processing another workload");
        if (!head.victims.empty()) return awaitVictims(head, wl);
        if (const auto& ready = m_state.configuration.podsReady;
            ready && ready->blocksAdmission && !m_state.unready.empty()) {
            head.obstacle = Proposal::Obstacle::WaitingForPodsReady;
            head.causesFrom = 0;
            head.message = "waiting for all admitted workloads to be in PodsReady condition";
            return setAside(head);
        }
        m_state.queues[queue].line.remove(wl);
        m_state.queues[queue].triesInVain = 0;
        reserve(m_state, m_world, wl, std::move(head.assignment));
        m_state.awake.insert(queue);
        m_admitted = true;
    }

    bool isTaken(WorkloadRef victim) const {
        return !m_state.workloads[victim].holdsQuota() || m_leaving.contains(victim);
    }

    /// It stays the head, whatever the queueing strategy.
    void skip(const Proposal& head, std::string message) {
        Workload& wl = m_state.workloads[head.wl];
        wl.nextFlavors = head.nextFlavors;
        wl.messageBeforeSkip = m_admitted ? wl.why->message : "";
        withhold(
            m_state, m_world, wl,
            explain({.wl = head.wl, .obstacle = Proposal::Obstacle::WaitingForQuota, .message = std::move(message)},
                    wl.why));
        m_putBack.push_back(*wl.queue);
    }

    /// Keeps later heads from taking what this one could not get back from them.
    void holdQuota(const Proposal& head, Branch queue) {
        if (m_state.queues[queue].spec->withinCohort == api::kueue::Victims::Any) return;
        Usage held = head.assignment.usage;
        for (auto& [slot, amount] : held) {
            const QuotaTree::Cell& cell = m_state.quotas.cell(queue, slot);
            const std::int64_t limit =
                cell.nominal + (head.borrowing > 0 ? cell.borrowingLimit.value_or(kMostQuota) : 0);
            amount = std::clamp<std::int64_t>(limit - cell.usage, 0, amount);
        }
        countForCycle(queue, held, 1);
        if (!head.lacksRoom) return;
        m_state.occupy(m_state.workloads[head.wl], head.assignment, 1);
        m_heldDomains.emplace_back(head.wl, head.assignment);
    }

    void countForCycle(Branch queue, const Usage& usage, int sign) {
        m_state.quotas.add(queue, usage, sign);
        m_held.emplace_back(queue, usage, sign);
    }

    /// It is admitted in a later cycle, in which a head that borrows less may still come first.
    void awaitVictims(Proposal& head, Workload& wl) {
        for (const Victim& victim : head.victims) {
            const Workload& leaving = m_state.workloads[victim.wl];
            if (leaving.stage != Workload::Stage::Leaving) preempt(victim, wl);
            if (!leaving.holdsQuota()) continue;
            countForCycle(*leaving.queue, leaving.assignment.usage, -1);
            m_leaving.insert(leaving.id);
        }
        countForCycle(*wl.queue, head.assignment.usage, 1);
        m_state.occupy(wl, head.assignment, 1);
        m_heldDomains.emplace_back(wl.id, head.assignment);
        m_state.queues[*wl.queue].preemptor = wl.id;
        wl.nextFlavors.clear();
        head.message += fmt::format(". Pending the preemption of {} workload(s)", head.victims.size());
        withhold(m_state, m_world, wl, explain(head, wl.why));
    }

    cluster::ConditionPtr explain(const Proposal& head, const cluster::ConditionPtr& former) const {
        return explainRefusal(m_state.queues[*m_state.workloads[head.wl].queue], head, former);
    }

    bool stillFits(Proposal& head, const Workload& wl) {
        if (!m_admitted && m_held.empty()) return true;
        Assignment quotaOnly{{}, head.assignment.usage};
        VictimSearch search(m_state, m_world.cluster, wl, head.placesLater ? quotaOnly : head.assignment,
                            head.contested);
        for (const Victim& victim : head.victims) search.take(victim);
        return search.fits(true);
    }

    void preempt(const Victim& victim, const Workload& preemptor) {
        Workload& wl = m_state.workloads[victim.wl];
        m_preempted = true;
        m_state.awake.insert(*preemptor.queue);
        evict(m_state, m_world, wl,
              {.reason = Name("Preempted"),
               .message = fmt::format("Preempted to accommodate a workload (UID: {}, JobUID: {}) due to {}; preemptor "
                                      "path: {}; preemptee path: {}",
                                      preemptor.name, preemptor.source->key.name, describe(victim.cause),
                                      m_state.quotas.pathOf(*preemptor.queue), m_state.quotas.pathOf(*wl.queue)),
               .ground = cluster::Evicted::Ground::Preemption});
    }

    void setAside(const Proposal& head) {
        Workload& wl = m_state.workloads[head.wl];
        Queue& queue = m_state.queues[*wl.queue];
        if (head.lacksRoom) m_state.awaitingRoom.insert(*wl.queue);
        wl.nextFlavors = head.nextFlavors;
        if (!wl.nextFlavors.empty()) m_putBack.push_back(*wl.queue);
        if (queue.spec->strict) return withhold(m_state, m_world, wl, explain(head, wl.why));
        // It is tried here only to find its cause. The real one set it aside before the snapshot was taken.
        const bool keepsMessage =
            wl.record && !wl.evictedAt && !m_state.retried.contains(wl.clusterQueue) && !wl.record->message.empty();
        if (!wl.nextFlavors.empty())
            return keepsMessage ? void() : withhold(m_state, m_world, wl, explain(head, wl.why));

        WaitingLine::Peers& peers = queue.line.peersOf(wl);
        queue.line.setAside(peers);
        m_lineMoved = true;
        queue.triesInVain = 0;
        if (queue.line.front()) m_state.awake.insert(*wl.queue);
        const bool isNews = !peers.why || peers.why->message != head.message;
        const cluster::ConditionPtr why = peers.why = explain(head, peers.why);
        informPeers(m_state, m_world, peers, isNews);
        // Straight after a skip Kueue still has the older copy, sees no change in the message, and writes none.
        const bool isUnwritten = std::exchange(wl.messageBeforeSkip, {}) == head.message;
        peers.isRoutine = !keepsMessage && !isUnwritten && wl.rank == *peers.members.begin();
        if (!keepsMessage && !isUnwritten) return withhold(m_state, m_world, wl, why);
        withhold(m_state, m_world, wl, withMessage(why, keepsMessage ? recordedMessage(m_state, wl) : wl.why->message));
    }

    State& m_state;
    World& m_world;
    std::vector<std::tuple<Branch, Usage, int>> m_held;
    std::set<WorkloadRef> m_leaving; ///< Victims whose quota an earlier head has a claim to.
    std::vector<std::pair<WorkloadRef, Assignment>> m_heldDomains;
    std::vector<Branch> m_putBack;
    bool m_anySucceeded = false;
    bool m_preempted = false;
    bool m_admitted = false;
    bool m_lineMoved = false;
};

} // namespace

void runCycles(State& state, World& world) {
    PassingOver passingOver(state, world);
    const auto anyJoinsUnasked = [&state](Branch queue) {
        return std::ranges::any_of(state.queuesUnderRoot[state.queues[queue].root],
                                   [&state](Branch other) { return state.queues[other].joinsUnasked(); });
    };
    for (bool isQuiet = std::ranges::none_of(state.awake, anyJoinsUnasked); !state.awake.empty();) {
        if (isQuiet && !world.settings.plain) passingOver.run();
        Cycle cycle(state, world);
        if (cycle.run()) return;
        isQuiet = cycle.hasOnlySetAside();
    }
}

} // namespace stowage::controllers::kueue
