#include "engine/controllers/kai/actions.hpp"
#include "engine/controllers/kai/line.hpp"
#include "engine/controllers/kai/placer.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::controllers::kai {
namespace {

/// It may say yes in vain. While the action lasts, a no stays one.
bool mayStart(const Cycle& cycle, const Lane& lane) {
    const Shard& shard = cycle.shard;
    if (lane.queue < 0 || cycle.isPlain()) return lane.queue >= 0;
    return lane.unplacedAt != shard.gains &&
           (lane.need.pods == 0 || shard.room.slotsFor(lane.need.each) >= lane.need.pods) &&
           !shard.queues.excessOf(lane.queue, lane.charge, lane.isPreemptible);
}

/// Nothing is bound of a gang that has to wait for some of its pods.
bool mustWaitWhole(const Job& job) {
    for (std::size_t at = 0; at < job.parts.size(); ++at)
        if (job.parts[at][Status::Pipelined] > 0 && job.parts[at][Status::Running] < job.tree()[at].minMember)
            return true;
    return false;
}

std::string messageOfStale(const cluster::Pod& pod, const Tree& tree, int part) {
    return fmt::format(
        "Workload doesn't meet the minimum required number of pods ({}){}, evicting remaining pod: {}/{}",
        tree[part].minMember, tree.size() > 1 ? fmt::format(" in sub-group {}", tree[part].name) : "", pod.ns,
        pod.name);
}

} // namespace

void allocate(Cycle& cycle) {
    Shard& shard = cycle.shard;
    std::vector<int> hopeful, leaves;
    for (int lane = 0; lane < std::ssize(shard.lanes); ++lane) {
        if (!mayStart(cycle, shard.lanes[lane])) continue;
        hopeful.push_back(lane);
        leaves.push_back(shard.lanes[lane].queue);
    }
    if (hopeful.empty()) return;
    shard.settleShares();
    Line line(shard, leaves);
    while (true) {
        while (!hopeful.empty() && !mayStart(cycle, shard.lanes[hopeful.back()])) hopeful.pop_back();
        const JobId id = hopeful.empty() ? JobId() : line.take();
        if (!id) return;
        if (!mayStart(cycle, shard.lanes[cycle.jobs.peek(id).lane])) continue;

        Job& job = cycle.jobs[id];
        const bool hadStarted = job.count(Status::Running) > 0;
        Statement statement(cycle);
        if (Placer placer(cycle, statement, job, false); !placer.place(stepOf(job), shard.room.all())) {
            if (Lane& lane = shard.lanes[job.lane]; cycle.isPlain() || placer.wasPersonal())
                line.keepLane();
            else if (lane.isSimple)
                lane.unplacedAt = shard.gains;
            continue;
        }
        if (mustWaitWhole(job))
            statement.promiseAll();
        else if (!hadStarted)
            job.startedAt = cycle.world.now;
        statement.commit();
        line.resume();
        if (job.lane < 0) continue;
        hopeful.push_back(job.lane);
        line.add(job.queue, job.rank, shard.lanes[job.lane].step);
    }
}

Time evictIfStale(Cycle& cycle, Job& job) {
    const bool isOnNodes = std::ranges::any_of(job.parts, [](const Part& part) { return part.used() > 0; });
    if (!isOnNodes || job.hasSucceededPod || !job.isShort()) {
        job.staleSince.reset();
        return kNever;
    }
    const Time since = job.staleSince.value_or(cycle.world.now);
    job.staleSince = since;
    const Time due = std::min(kNever, since + job.spec->stalenessGrace.value_or(cycle.shard.settings->stalenessGrace));
    if (due > cycle.world.now) return due;
    for (const Part& part : job.parts)
        for (const Task& task : part.tasks)
            if (isActive(task.seat.status))
                cycle.evictions.push_back(
                    {task.pod(), messageOfStale(cycle.cluster()[task.pod()], job.tree(), task.part), false});
    return kNever;
}

} // namespace stowage::controllers::kai
