#include "engine/controllers/kai/description.hpp"

#include "engine/controllers/kai/failure.hpp"
#include "engine/controllers/kai/line.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::controllers::kai {
namespace {

/// Of the tenancy's amounts, in KAI's own.
constexpr Quantities kUnitOfTenancy{{1000, 1, kOneGpu}};

Tenancy::Queue rowOf(const Queue& queue, int parent) {
    Tenancy::Queue row{queue.name,
                       queue.object->key,
                       queue.object->apiVersion,
                       queue.isDeclared,
                       parent,
                       queue.weight[kGpu],
                       {"spec", "resources", "gpu", "overQuotaWeight"}};
    for (const Dimension i : kQuotaDimensions) {
        const std::string field(api::kai::kQueueResources.at(i));
        const auto bound = [i](const Quantities& all) {
            return all[i] == kNoBound ? std::nullopt : std::optional(all[i] / kUnitOfTenancy[i]);
        };
        row.quotas.push_back({.resource = resourceOf(i),
                              .deserved = bound(queue.quota),
                              .limit = bound(queue.limit),
                              .deservedPath = {"spec", "resources", field, "quota"},
                              .limitPath = {"spec", "resources", field, "limit"},
                              .fairShare = bound(queue.fairShare),
                              .fieldUnit = kUnitOfField[i] / kUnitOfTenancy[i]});
    }
    return row;
}

void addQueues(const State& state, const Shard& shard, Tenancy& tenancy) {
    const int first = static_cast<int>(tenancy.queues.size()) - 1;
    for (int at = Queues::kRoot + 1; at < shard.queues.size(); ++at) {
        const Queue& queue = shard.queues[at];
        tenancy.queues.push_back(rowOf(queue, queue.parent == Queues::kRoot ? -1 : first + queue.parent));
        if (!shard.settings)
            tenancy.queues.back().trouble = fmt::format("No SchedulingShard serves its node pool, {}", shard.pool);
    }
    for (const JobId id : state.withPods.list()) {
        const Job& job = state.jobs.peek(id);
        if (job.queue < 0 || state.shards[job.shard].pool != shard.pool) continue;
        Tenancy::Queue& row = tenancy.queues[first + job.queue];
        if (!job.pending.empty() || job.count(Status::Pipelined) > 0)
            ++row.waiting;
        else if (job.count(Status::Running) > 0)
            ++row.running;
        const auto at = std::ranges::lower_bound(row.namespaces, job.spec->key.ns);
        if (at == row.namespaces.end() || *at != job.spec->key.ns) row.namespaces.insert(at, job.spec->key.ns);
        for (int queue = job.queue; queue != Queues::kRoot; queue = shard.queues[queue].parent)
            for (const Dimension i : kQuotaDimensions) tenancy.queues[first + queue].quotas[i].used += job.running[i];
    }
    for (Tenancy::Queue& row : std::span(tenancy.queues).subspan(first + 1))
        for (const Dimension i : kQuotaDimensions) {
            Tenancy::Quota& quota = row.quotas[i];
            quota.used /= kUnitOfTenancy[i];
            quota.borrowed = std::max(0.0, quota.used - quota.deserved.value_or(quota.used));
        }
}

using Why = std::pair<Name, std::string>;

Why whyAheadInQueue(const Rank& first, const Rank& second) {
    if (first.priority != second.priority)
        return {Name("priority"),
                fmt::format("It has priority {}, and the next has {}", first.priority, second.priority)};
    if (first.level != second.level)
        return {Name("minimum"), first.level == Rank::Level::BelowMinimum
                                     ? "It is short of its minimum, and the next has its own"
                                     : "It has only its minimum, and the next has more than its own"};
    return {Name("age"), "It is older than the next, or as old and first by name"};
}

Why whyAhead(const Shard& shard, const Job& first, const Job& second) {
    if (first.queue == second.queue) return whyAheadInQueue(first.rank, second.rank);
    const Queues& queues = shard.queues;
    const auto [left, right] = queues.partingOf(first.queue, second.queue);
    const Standing ours = standingOf(queues, left, shard.lanes[first.lane].step),
                   theirs = standingOf(queues, right, shard.lanes[second.lane].step);
    const auto words = [own = queues[left].name, other = queues[right].name](const char* rule, std::string_view text,
                                                                             auto... figures) {
        return Why(Name(rule), fmt::format(fmt::runtime(text), own, other, figures...));
    };
    switch (compare(queues, ours, theirs).rule) {
    case QueueRule::FairShare: return words("fair share", "The queue {1} is over its fair share, and {0} is not");
    case QueueRule::Quota:
        return words("quota", "With it the queue {} stays within its quota, and with the next {} does not");
    case QueueRule::Priority:
        return words("queue priority", "The queue {0} has priority {2}, and {1} has {3}", ours.priority,
                     theirs.priority);
    case QueueRule::Unentitled:
        return words("fair share", "The next would use a resource of which the queue {1} has no share");
    case QueueRule::ShareWithStep:
        return words("fair share",
                     "With it the queue {0} holds {2:.0f}% of its share; with the next, {1} holds {3:.0f}%",
                     100 * ours.shareWithStep, 100 * theirs.shareWithStep);
    case QueueRule::Share:
        return words("fair share", "The queue {0} holds {2:.0f}% of its share, and {1} holds {3:.0f}%",
                     100 * ours.share, 100 * theirs.share);
    case QueueRule::Entitlement: return words("fair share", "The queue {} has a smaller share than {}");
    case QueueRule::Age: break;
    }
    return words("queue age", "The queue {} is older than {}, or as old and first by name");
}

void addTurns(const State& state, const Shard& shard, const cluster::Cluster& cluster, Tenancy& tenancy) {
    std::vector<int> leaves;
    for (int queue = 0; queue < shard.queues.size(); ++queue)
        if (!shard.lanesOf(queue).empty()) leaves.push_back(queue);
    Line line(shard, leaves);
    JobId next = line.take();
    for (std::size_t turns = 0; next && turns < Tenancy::kMostTurns; ++turns) {
        const Job& job = state.jobs.peek(next);
        const cluster::WorkloadId root = rootOfJob(cluster, job);
        Tenancy::Turn turn{root ? cluster.workloads().peek(root).object->key : job.spec->key, job.spec->queue};
        line.keepLane();
        next = line.take();
        if (next) std::tie(turn.rule, turn.reason) = whyAhead(shard, job, state.jobs.peek(next));
        tenancy.turns.push_back(std::move(turn));
    }
}

} // namespace

void describeState(const State& state, const World& world, Tenancy& tenancy) {
    for (const Shard& shard : state.shards) {
        std::optional<Shard> settled;
        if (shard.settings && !shard.queues.isDivided(shard.room.offered())) settled.emplace(shard).settleShares();
        addQueues(state, settled ? *settled : shard, tenancy);
        addTurns(state, settled ? *settled : shard, world.cluster, tenancy);
    }
}

std::vector<cluster::WorkloadId> findHolders(const State& state, const cluster::Cluster& cluster,
                                             const cluster::QuotaShort& shortage) {
    if (shortage.queue.group != api::kai::kApiGroup || shortage.lacks.empty()) return {};
    const bool countsAll = shortage.limit != cluster::QuotaShort::Limit::NonPreemptible;
    const Dimension lacking = *std::ranges::find(kQuotaDimensions, shortage.lacks.back().resource, resourceOf);
    std::set<cluster::WorkloadId> holders;
    for (const JobId id : state.withPods.list()) {
        const Job& job = state.jobs.peek(id);
        const Queues& queues = state.shards[job.shard].queues;
        const int queue = queues.find(shortage.queueName);
        if (queue >= 0 && job.queue >= queue && job.queue < queues[queue].end && job.running[lacking] > 0 &&
            (countsAll || !job.isPreemptible))
            for (const cluster::PodId pod : cluster.groups().peek(job.group).members)
                if (cluster.pods().peek(pod).node) holders.insert(cluster.pods().peek(pod).root);
    }
    return {holders.begin(), holders.end()};
}

} // namespace stowage::controllers::kai
