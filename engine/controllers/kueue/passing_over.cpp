#include "engine/controllers/kueue/passing_over.hpp"

#include "engine/api/names.hpp"
#include "engine/controllers/kueue/pod_sets.hpp"
#include "engine/controllers/kueue/refusals.hpp"
#include "engine/placement/room.hpp"

#include <bit>

namespace stowage::controllers::kueue {
namespace {

using api::names::kCpu;
using api::names::kMemory;

/// The Workload with each amount of CPU and memory replaced by what `choose` makes of it and that of `other`.
Workload resized(cluster::Cluster& cluster, Workload wl, const Workload& other, const auto& choose) {
    PodSet set = wl.sets->front();
    cluster::PodShape shape = placement::withoutSize(*set.shape);
    for (const Name resource : {kCpu, kMemory}) {
        shape.requests.add(resource,
                           choose(set.shape->requests[resource], other.sets->front().shape->requests[resource]));
        set.charge.add(resource,
                       choose(set.charge[resource], other.sets->front().charge[resource]) - set.charge[resource]);
    }
    set.shape = cluster.intern(shape);
    wl.sets = std::make_shared<const std::vector<PodSet>>(1, std::move(set));
    return wl;
}

bool isNoLarger(const Workload& one, const Workload& other) {
    const PodSet &a = one.sets->front(), &b = other.sets->front();
    return std::ranges::all_of(std::array{kCpu, kMemory}, [&](Name resource) {
        return a.charge[resource] <= b.charge[resource] && a.shape->requests[resource] <= b.shape->requests[resource];
    });
}

std::size_t joinFamily(Queue& queue, cluster::Cluster& cluster, const Workload& wl, bool isNarrow) {
    // No narrow family has a magnitude of three.
    const auto magnitude = [isNarrow](std::int64_t amount, std::int64_t) {
        return isNarrow || amount == 0 ? static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(amount)))
                                       : 3;
    };
    const auto [entry, isNew] = queue.familyOfSignature.try_emplace(
        signatureOf(resized(cluster, wl, wl, magnitude), false), queue.families.size());
    if (isNew) {
        const auto first = std::make_shared<const Workload>(wl);
        queue.families.push_back({first, first});
    }
    Family& family = queue.families[entry->second];
    if (!isNoLarger(*family.least, wl))
        family.least = std::make_shared<const Workload>(resized(cluster, wl, *family.least, std::ranges::min));
    if (!isNoLarger(wl, *family.greatest))
        family.greatest = std::make_shared<const Workload>(resized(cluster, wl, *family.greatest, std::ranges::max));
    return entry->second;
}

/// Whether more than its size tells one member from another: its age, or what its LocalQueue has used.
bool goesByMoreThanSize(const api::kueue::ClusterQueue& queue) {
    constexpr auto kByAge = api::kueue::Victims::LowerOrNewerEqualPriority;
    return queue.ordersByUsage || queue.withinQueue == kByAge || queue.withinCohort == kByAge;
}

/// Whether in every flavor its CPU and memory are there without borrowing, so that quota treats it as it would one that
/// is smaller.
bool isSizeNoObject(const State& state, const Workload& wl) {
    for (const api::kueue::ResourceGroup& group : state.queues[*wl.queue].spec->groups)
        for (const api::kueue::FlavorQuota& quota : group.flavors)
            for (const Name resource : group.covered) {
                if (resource != kCpu && resource != kMemory) continue;
                const Slot slot = state.quotas.slotOf(quota.flavor, resource);
                const std::int64_t amount = scaled(wl.sets->front().charge[resource], wl.counts.front());
                for (std::optional at = wl.queue; at; at = state.quotas[*at].parent)
                    if (state.quotas.borrows(*at, slot, amount)) return false;
                if (amount > state.quotas.available(*wl.queue, slot)) return false;
            }
    return true;
}

} // namespace

PassingOver::Outlook PassingOver::foresee(Queue& queue, Family& family) {
    const Proposal least = propose(m_state, m_world.cluster, *family.least);
    if (least.succeeds() || !least.nextFlavors.empty()) return {true};
    const bool isQuotaAlike = family.greatest == family.least || isSizeNoObject(m_state, *family.greatest);
    // Under fair sharing a smaller share allows other victims, and not only more of them.
    if (!isQuotaAlike && m_state.sharesFairly()) return {true};
    if (family.greatest != family.least &&
        (!isQuotaAlike || least.obstacle == Proposal::Obstacle::TopologyPlacementFailed)) {
        const Proposal greatest = propose(m_state, m_world.cluster, *family.greatest);
        const auto outcome = [](const Proposal& each) {
            return std::tie(each.mode, each.borrowing, each.lacksRoom, each.nextFlavors, each.message);
        };
        if (outcome(least) != outcome(greatest)) return {true};
    }
    family.why = explainRefusal(queue, least, family.why);
    return {true, family.why, least.lacksRoom};
}

const PassingOver::Outlook* PassingOver::outlookOf(Branch branch, const WaitingLine::Head& head) {
    Queue& queue = m_state.queues[branch];
    WaitingLine::Peers& peers = queue.line.peersOf(head);
    if (!peers.isRoutine) return nullptr;
    std::vector<Outlook>& outlooks = m_outlooks[branch];
    if (!peers.families) {
        const Workload& wl = m_state.workloads[head.rank.wl];
        // Less room is not always worse for several pod sets, which are seated one after another.
        if (wl.sets->size() > 1 || wl.sets->front().minCount) return nullptr;
        peers.families = {joinFamily(queue, m_world.cluster, wl, false), joinFamily(queue, m_world.cluster, wl, true)};
        for (const std::size_t family : *peers.families)
            if (family < outlooks.size()) outlooks[family] = {};
    }
    outlooks.resize(queue.families.size());
    for (const std::size_t family : *peers.families) {
        Outlook& outlook = outlooks[family];
        if (!outlook.isKnown) outlook = foresee(queue, queue.families[family]);
        if (outlook.why) return &outlook;
    }
    return nullptr;
}

void PassingOver::passOver(Branch branch, const Outlook& outlook) {
    WaitingLine& line = m_state.queues[branch].line;
    WaitingLine::Peers& peers = line.peersOf(*line.front());
    if (outlook.lacksRoom) m_state.awaitingRoom.insert(branch);
    line.setAside(peers);
    if (peers.why == outlook.why) return;
    peers.isOwedNews = peers.isOwedNews || peers.why->message != outlook.why->message;
    peers.why = outlook.why;
}

void PassingOver::run() {
    std::vector<std::pair<Branch, const Outlook*>> queues;
    for (const Branch queue : m_state.awake) {
        if (!m_state.queues[queue].line.front()) continue;
        if (goesByMoreThanSize(*m_state.queues[queue].spec)) return;
        queues.emplace_back(queue, nullptr);
    }
    m_outlooks.resize(m_state.queues.size());
    while (!queues.empty()) {
        for (auto& [queue, outlook] : queues)
            if (outlook = outlookOf(queue, *m_state.queues[queue].line.front()); !outlook) return;
        for (const auto& [queue, outlook] : queues) passOver(queue, *outlook);
        std::erase_if(queues, [this](const auto& entry) {
            return !m_state.queues[entry.first].line.front() && m_state.awake.erase(entry.first) > 0;
        });
    }
}

} // namespace stowage::controllers::kueue
