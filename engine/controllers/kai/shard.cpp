#include "engine/controllers/kai/shard.hpp"

#include "engine/core/hash.hpp"

#include <algorithm>

namespace stowage::controllers::kai {
namespace {

std::uint64_t mixPlacement(std::uint64_t hash, const api::kai::Placement& placement) {
    return mixHash(mixHash(mixHash(hash, placement.topology.hash()), placement.required.hash()),
                   placement.preferred.hash());
}

/// What KAI compares to tell whether one job's failure says anything of another.
std::uint64_t constraintsOf(const Job& job) {
    std::uint64_t hash = 0;
    for (const auto& [ask, pods] : job.pending)
        hash += mixHash(1, ask->constraints + 1) * static_cast<std::uint64_t>(pods);
    for (const api::kai::SubGroup& group : job.tree()) hash = mixPlacement(hash, group.placement);
    return hash;
}

std::uint64_t keyOfLane(const Job& job, const Step& step) {
    std::uint64_t key = mixHash(mixHash(job.queue, job.rank.priority), job.isPreemptible ? 1 : 0);
    for (const auto& [ask, pods] : job.pending) key = mixHash(mixHash(key, ask->id), pods);
    for (const Task* task : step) key = mixHash(mixHash(key, task->ask->id), task->part);
    for (const api::kai::SubGroup& group : job.tree())
        key =
            mixPlacement(mixHash(mixHash(mixHash(key, group.name.hash()), group.least()), group.end), group.placement);
    return key;
}

} // namespace

GpuNeed GpuNeed::of(std::span<Task* const> step) {
    GpuNeed need;
    for (const Task* task : step) {
        const double gpus = task->ask->load[kGpu];
        if (gpus > need.each) need = {gpus, 0};
        if (gpus > 0 && gpus == need.each) ++need.pods;
    }
    return need;
}

Duration Allowance::spend(Time now, std::int64_t effort) {
    m_emptyAt = std::max(m_emptyAt, now - kMostSaved) + effort * kTimePerEffort;
    if (m_emptyAt <= now) return Duration{0};
    m_emptyAt = now;
    return std::min(kLongestRest, effort * 8 * kTimePerEffort);
}

void Shard::setQueues(Queues tree) {
    queues = std::move(tree);
    m_lanesOfQueue.assign(queues.size(), {});
    m_victimsOfQueue.assign(queues.size(), {});
}

void Shard::reseat(Job& job, Task& task, Seat seat) {
    if (isActive(task.seat.status)) queues.allocate(job.queue, task.seat.charge, job.isPreemptible, -1);
    job.tally(task, -1);
    task.seat = std::move(seat);
    job.tally(task, 1);
    if (isActive(task.seat.status)) queues.allocate(job.queue, task.seat.charge, job.isPreemptible, 1);
}

void Shard::unfile(Job& job) {
    if (std::exchange(job.isAmongVictims, false)) {
        m_victimsOfQueue[job.queue].erase(job.rank);
        const std::size_t place = m_placeOfVictim.valueOf(job.id.index);
        m_victims[place] = m_victims.back();
        m_placeOfVictim[m_victims[place].index] = place;
        m_placeOfVictim.erase(job.id.index);
        m_victims.pop_back();
    }
    const int at = std::exchange(job.lane, -1);
    if (at < 0) return;
    Lane& lane = lanes[at];
    lane.jobs.erase(job.rank);
    if (!lane.jobs.empty()) return;
    std::vector<int>& ofQueue = m_lanesOfQueue[lane.queue];
    lanes[ofQueue[lane.inQueue] = ofQueue.back()].inQueue = lane.inQueue;
    ofQueue.pop_back();
    if (lane.isShared) m_laneOfKey.erase(lane.key);
    lane = {};
    m_freeLanes.push_back(at);
}

void Shard::file(Job& job) {
    unfile(job);
    if (job.queue < 0 || !queues[job.queue].isLeaf()) return;
    job.rank.level = levelOf(job.tree(), job.active);
    if (job.isPreemptible && job.activePods() > 0) {
        job.isAmongVictims = true;
        m_victimsOfQueue[job.queue].insert(job.rank);
        m_placeOfVictim[job.id.index] = m_victims.size();
        m_victims.push_back(job.id);
    }
    if (job.pending.empty() || !job.isReady()) return;
    job.lane = laneFor(job);
    lanes[job.lane].jobs.insert(lanes[job.lane].jobs.end(), job.rank);
}

int Shard::laneFor(Job& job) {
    const Step step = stepOf(job);
    const bool isShared = job.spec->preemptionDelay == Duration{0} &&
                          std::ranges::all_of(job.parts, [](const Part& part) { return part.used() == 0; });
    const std::uint64_t key = isShared ? keyOfLane(job, step) : 0;
    if (const auto known = m_laneOfKey.find(key); isShared && known != m_laneOfKey.end()) return known->second;

    if (m_freeLanes.empty()) {
        m_freeLanes.push_back(static_cast<int>(lanes.size()));
        lanes.emplace_back();
    }
    const int at = m_freeLanes.back();
    m_freeLanes.pop_back();
    const auto isLikeTheFirst = [&step](const Task* task) { return task->ask == step[0]->ask && !task->ask->fraction; };
    const auto hasTopology = [](const api::kai::SubGroup& group) { return !group.placement.topology.empty(); };
    lanes[at] = {.queue = job.queue,
                 .isPreemptible = job.isPreemptible,
                 .isShared = isShared,
                 .isSimple = std::ranges::all_of(step, isLikeTheFirst) && std::ranges::none_of(job.tree(), hasTopology),
                 .priority = job.rank.priority,
                 .need = GpuNeed::of(step),
                 .step = estimateOf(step, room.leastCard()),
                 .charge = estimateOf(step, room.largestCard()),
                 .constraints = constraintsOf(job),
                 .key = key,
                 .inQueue = m_lanesOfQueue[job.queue].size()};
    m_lanesOfQueue[job.queue].push_back(at);
    if (isShared) m_laneOfKey[key] = at;
    return at;
}

} // namespace stowage::controllers::kai
