#include "engine/controllers/kai/eviction_rules.hpp"

#include "engine/controllers/kai/failure.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

namespace stowage::controllers::kai {
namespace {

bool staysWithinQuota(const Queue& queue, const Quantities& step) {
    return queue.allocated.plus(step).isWithin(queue.quota);
}

double saturationOf(double held, double fairShare) {
    return fairShare > 0 ? held / fairShare : held > 0 ? kNoBound : 0;
}

struct Loss {
    int queue = 0;
    Quantities amount{};
};

/// A job's pods count one by one, but for as many as its minimum, which count together.
std::vector<Loss> lossesOf(std::span<const Victim> victims) {
    std::vector<Loss> losses;
    std::map<std::pair<JobId, int>, int> seen;
    std::map<JobId, Loss> cores;
    for (const auto& [job, task] : victims) {
        const bool isCore = ++seen[{job->id, task->part}] <= job->tree()[task->part].minMember;
        if (isActive(task->seat.status)) continue;
        Loss& loss = isCore ? cores[job->id] : losses.emplace_back();
        loss.queue = job->queue;
        loss.amount.add(task->seat.charge);
    }
    for (const auto& [job, core] : cores) losses.push_back(core);
    // KAI takes them in any order, and tries again each second. This is the order that allows most.
    std::ranges::stable_sort(losses, {},
                             [](const Loss& loss) { return std::pair(loss.amount[kGpu], loss.amount[kCpu]); });
    return losses;
}

std::string describeQueue(const Queue& queue) {
    const auto words = [](Quantities amounts) {
        if (amounts[kGpu] >= kOneGpu)
            amounts[kGpu] = amounts[kGpu] == kNoBound ? 0 : std::floor(amounts[kGpu] / kOneGpu) * kOneGpu;
        return spell(amounts);
    };
    return fmt::format("{} uses <{}> with a quota of <{}>, fair-share of <{}> and queue priority of <{}>.", queue.name,
                       words(queue.allocated), words(queue.quota), words(queue.fairShare), queue.priority());
}

} // namespace

bool mayReclaim(const Queues& queues, int at, const Quantities& step, bool isPreemptible) {
    const Queue& queue = queues[at];
    return queue.allocated.plus(step).isWithin(queue.fairShare) &&
           (isPreemptible || queue.fixed.plus(step).isWithin(queue.quota));
}

bool mayReclaimFrom(const Queues& queues, int taker, const Quantities& step, int giver) {
    const auto [ours, theirs] = queues.partingOf(taker, giver);
    const Queue& other = queues[theirs];
    if (!staysWithinQuota(queues[ours], step)) return !other.allocated.isWithin(other.entitlement);
    bool isUnderQuota = false;
    for (const Dimension i : kQuotaDimensions) {
        if (step[i] <= 0 || other.quota[i] == kNoBound) continue;
        if (other.allocated[i] > other.quota[i]) return true;
        isUnderQuota |= other.allocated[i] < other.quota[i];
    }
    return !isUnderQuota;
}

bool isFairReclaim(const Queues& queues, const Job& taker, const Quantities& step, std::span<const Victim> victims,
                   double saturationMultiplier) {
    std::map<int, Quantities> lost;
    for (const Loss& loss : lossesOf(victims)) {
        const auto [ours, theirs] = queues.partingOf(taker.queue, loss.queue);
        const Quantities left = queues[theirs].allocated.plus(lost[theirs], -1);
        if (left.isWithin(queues[theirs].entitlement) &&
            (!staysWithinQuota(queues[ours], step) || left.isWithin(queues[theirs].quota)))
            return false;
        for (int at = loss.queue; at != Queues::kRoot; at = queues[at].parent) lost[at].add(loss.amount);
    }
    for (int at = taker.queue; at != Queues::kRoot; at = queues[at].parent) {
        const Queue& own = queues[at];
        const Quantities held = own.allocated.plus(step).plus(lost.contains(at) ? lost[at] : Quantities{}, -1);
        for (const auto& [sibling, amount] : lost) {
            const Queue& other = queues[sibling];
            if (sibling == at || other.parent != own.parent) continue;
            for (const Dimension i : kQuotaDimensions)
                if (const double saturation = saturationOf(held[i], own.fairShare[i]);
                    step[i] + amount[i] > 0 && saturation > 1 && other.fairShare[i] > 0 &&
                    saturation * saturationMultiplier >=
                        saturationOf(other.allocated[i] - amount[i], other.fairShare[i]))
                    return false;
        }
        if (!taker.isPreemptible && !own.fixed.plus(step).isWithin(own.quota)) return false;
    }
    return true;
}

Duration minRuntimeOf(const Shard& shard, Action action, int taker, const Job& victim) {
    if (action == Action::Consolidation) return Duration{0};
    const bool reclaims = action == Action::Reclaim;
    const Queues& queues = shard.queues;
    for (int at = reclaims ? queues.partingOf(taker, victim.queue).second : victim.queue; at != Queues::kRoot;
         at = queues[at].parent)
        if (const auto& own = reclaims ? queues[at].object->reclaimMinRuntime : queues[at].object->preemptMinRuntime)
            return *own;
    return reclaims ? shard.settings->reclaimMinRuntime : shard.settings->preemptMinRuntime;
}

Time protectedUntil(const Shard& shard, Action action, int taker, const Job& victim) {
    return victim.startedAt ? *victim.startedAt + minRuntimeOf(shard, action, taker, victim) : Time{0};
}

std::string evictionMessage(const Queues& queues, Action action, const cluster::Pod& pod, const Job& victim,
                            const Job& taker) {
    const std::string lead = fmt::format("Pod {}/{} was preempted", pod.ns, pod.name);
    const api::ObjectKey& by = taker.spec->key;
    if (action == Action::Consolidation)
        return lead + " and rescheduled due to bin packing (resource consolidation) procedure";
    if (action == Action::Preempt) return fmt::format("{} by higher priority workload {}/{}", lead, by.ns, by.name);
    const bool areSiblings = queues[victim.queue].parent == queues[taker.queue].parent;
    const auto side = [&](int leaf) {
        return describeQueue(queues[areSiblings || queues[leaf].parent == Queues::kRoot ? leaf : queues[leaf].parent]);
    };
    return fmt::format("{} by workload {}/{}.\n{}\n{}", lead, by.ns, by.name, side(victim.queue), side(taker.queue));
}

} // namespace stowage::controllers::kai
