#include "engine/controllers/kai/victim_search.hpp"

#include "engine/controllers/kai/placer.hpp"
#include "engine/core/hash.hpp"

#include <algorithm>

namespace stowage::controllers::kai {
namespace {

std::uint64_t fingerprintOf(std::span<const Batch> batches) {
    std::uint64_t hash = 0;
    for (const Batch& batch : batches)
        for (const Victim& victim : batch) hash += mixHash(1, victim.task->pod().index);
    return hash;
}

/// Going node by node, KAI lists these a second time, so that they weigh double when it judges what a queue loses.
Batch settledOfJobsIn(std::span<const Batch> settled, std::span<const Batch> more) {
    Batch found;
    for (const Batch& batch : settled)
        if (std::ranges::any_of(more, [&batch](const Batch& other) { return other.front().job == batch.front().job; }))
            found.insert(found.end(), batch.begin(), batch.end());
    return found;
}

bool wantsGpusThroughout(const Job& job) {
    return std::ranges::all_of(job.parts, [](const Part& part) {
        return std::ranges::all_of(part.tasks, [](const Task& task) { return task.ask->wantsGpus(); });
    });
}

} // namespace

VictimSearch::VictimSearch(Cycle& cycle, Action action, Job& job, Step step, std::vector<VictimLine::Source> sources)
    : m_cycle(cycle), m_action(action), m_job(job), m_step(std::move(step)), m_sources(std::move(sources)) {
    const Room& room = cycle.shard.room;
    const auto& open = room.withSpareGpus();
    if (!wantsGpusThroughout(job))
        m_open = room.all();
    else
        for (std::size_t site = open.find_first(); site < open.size(); site = open.find_next(site))
            if (room[static_cast<int>(site)].spareGpus() > 0) m_open.push_back(static_cast<int>(site));
}

bool VictimSearch::run(std::int64_t granted) {
    m_granted = granted;
    for (const Method method : {Method::ByNode, Method::AcrossNodes}) {
        m_settled.clear();
        if (!m_step.empty() && findMostSolved(method) > 0 && probe(method, m_step.size(), true)) return true;
    }
    Shard& shard = m_cycle.shard;
    if (shard.stumbles.version != shard.version) shard.stumbles = {shard.version};
    for (auto& [victim, pods] : m_stumbles) shard.stumbles.ofJob[victim][{m_job.lane, m_action}] = std::move(pods);
    return false;
}

std::size_t VictimSearch::findMostSolved(Method method) {
    std::size_t solved = 0, failed = 1;
    for (; probe(method, failed, false); failed = std::min(2 * failed, m_step.size()))
        if ((solved = failed) == m_step.size()) return solved;
    while (failed - solved > 1) {
        const std::size_t middle = (solved + failed) / 2;
        (probe(method, middle, false) ? solved : failed) = middle;
    }
    return solved;
}

bool VictimSearch::isProtected(const Job& victim) {
    const Time until = protectedUntil(m_cycle.shard, m_action, m_job.queue, victim);
    if (until > m_cycle.world.now) m_cycle.wakeBy(until);
    return until > m_cycle.world.now;
}

bool VictimSearch::probe(Method method, std::size_t count, bool isFinal) {
    const Room& room = m_cycle.shard.room;
    const Step pods(m_step.begin(), m_step.begin() + static_cast<std::ptrdiff_t>(count));
    GpuGauge ofScenario(room, GpuNeed::of(pods));
    ofScenario.free(m_settled);
    GpuGauge ofAll = ofScenario;
    const VictimList::Take take = [&](const std::vector<Batch>& more) {
        ofScenario.free(more);
        const bool mayFit = ofScenario.mayFit();
        ofScenario.free(more, -1);
        return mayFit && tryScenario(method, pods, more, isFinal);
    };
    if (take({})) return true;

    std::unordered_set<const Task*> settled;
    for (const Batch& batch : m_settled)
        for (const Victim& victim : batch) settled.insert(victim.task);
    const Sites open = method == Method::AcrossNodes ? sitesWith(m_settled, {}) : Sites();
    const std::int64_t bound =
        m_action == Action::Preempt ? m_job.rank.priority : std::numeric_limits<std::int64_t>::max();
    // An elastic job may give up its surplus, however young it is.
    VictimLine line(m_cycle.shard, m_cycle.jobs, m_sources, bound,
                    [this](const Job& job) { return job.id != m_job.id && (job.isElastic() || !isProtected(job)); });
    VictimList list(room);
    constexpr std::int64_t kLeastEffort = 60, kEffortPerPod = 24;
    const std::int64_t most = m_effort + std::max(m_granted, kLeastEffort + kEffortPerPod * std::ssize(pods));
    while (m_effort < most) {
        const VictimLine::Batch next = line.take([&settled](const Task* task) { return settled.contains(task); });
        if (!next.job) break;
        m_effort += std::ssize(next.tasks);
        list.add(*next.job, next.tasks);
        for (const Task* task : next.tasks) ofAll.free(*task);
        if (!ofAll.mayFit()) continue;
        if (method == Method::AcrossNodes) m_effort += static_cast<std::int64_t>(list.nodes() / 8);
        if (method == Method::ByNode ? list.offerByNode(take) : list.offerAcrossNodes(pods, m_settled, open, take))
            return true;
    }
    return false;
}

Sites VictimSearch::sitesWith(std::span<const Batch> settled, std::span<const Batch> more) const {
    Sites ofVictims, sites;
    for (const std::span<const Batch> batches : {settled, more})
        for (const Batch& batch : batches)
            for (const Victim& victim : batch)
                if (const int site = m_cycle.shard.room.siteOf(victim.task->seat.node); site >= 0)
                    ofVictims.push_back(site);
    std::ranges::sort(ofVictims);
    ofVictims.erase(std::unique(ofVictims.begin(), ofVictims.end()), ofVictims.end());
    std::ranges::set_union(m_open, ofVictims, std::back_inserter(sites));
    return sites;
}

bool VictimSearch::tryScenario(Method method, const Step& pods, const std::vector<Batch>& more, bool isFinal) {
    const Batch twice = method == Method::ByNode ? settledOfJobsIn(m_settled, more) : Batch();
    const std::uint64_t fingerprint =
        mixHash(mixHash(mixHash(pods.size(), twice.size()), fingerprintOf(m_settled)), fingerprintOf(more));
    if ((m_settled.empty() && more.empty()) || m_failed.contains(fingerprint)) return false;
    if (!m_before) m_before = m_cycle.shard.queues;
    std::vector<Batch> batches = m_settled;
    batches.insert(batches.end(), more.begin(), more.end());
    std::vector<Victim> victims;
    for (const Batch& batch : batches) victims.insert(victims.end(), batch.begin(), batch.end());
    m_effort += std::ssize(victims) + std::ssize(pods);

    Statement statement(m_cycle);
    for (const auto& [job, task] : victims) statement.evict(*job, *task);
    victims.insert(victims.end(), twice.begin(), twice.end());
    if (!placeAgain(statement, pods, victims) || !isAllowed(pods, victims) || (isFinal && m_job.isShort())) {
        m_failed.insert(fingerprint);
        return false;
    }
    std::erase_if(batches, [](const Batch& batch) {
        return std::ranges::none_of(batch, [](const Victim& victim) { return victim.task->seat.isVictim; });
    });
    m_settled = std::move(batches);
    if (isFinal)
        statement.commit([this](const Job& victim, const Task& task) {
            return evictionMessage(*m_before, m_action, m_cycle.cluster()[task.pod()], victim, m_job);
        });
    return true;
}

bool VictimSearch::placeAgain(Statement& statement, const Step& pods, std::span<const Victim> victims) {
    const Shard& shard = m_cycle.shard;
    std::vector<JobId> jobs{m_job.id};
    std::vector<int> leaves{m_job.queue};
    for (const Victim& victim : victims) {
        if (jobs.back() == victim.job->id) continue;
        jobs.push_back(victim.job->id);
        leaves.push_back(victim.job->queue);
    }
    std::ranges::sort(jobs);
    jobs.erase(std::unique(jobs.begin(), jobs.end()), jobs.end());
    const auto takesPart = [&jobs](JobId job) { return std::ranges::binary_search(jobs, job); };

    // The other waiting jobs are not placed, but where queues compete they bear on the order.
    const bool isOneQueue = std::ranges::count(leaves, m_job.queue) == std::ssize(leaves);
    Line line(shard, leaves, [&](const Lane&, JobId job) { return !isOneQueue && !takesPart(job); });
    for (const JobId id : jobs) {
        Job& job = m_cycle.jobs[id];
        Rank rank = job.rank;
        rank.level = levelOf(job.tree(), job.active);
        line.add(job.queue, rank, estimateOf(id == m_job.id ? pods : stepOf(job), shard.room.leastCard()));
    }
    const Batch all(victims.begin(), victims.end());
    const Sites sites = sitesWith({&all, 1}, {});
    for (std::size_t left = jobs.size(); left > 0;) {
        const JobId id = line.take();
        if (!takesPart(id)) continue;
        --left;
        Job& job = m_cycle.jobs[id];
        if (Placer placer(m_cycle, statement, job, true); placer.place(id == m_job.id ? pods : stepOf(job), sites))
            line.resume();
        else if (id == m_job.id)
            return false;
        else if (job.lane >= 0 && placer.unplaced())
            m_stumbles[id].push_back(placer.unplaced());
    }
    return true;
}

bool VictimSearch::isAllowed(const Step& pods, std::span<const Victim> victims) {
    if (m_action == Action::Consolidation)
        return std::ranges::all_of(victims, [](const Victim& victim) { return isActive(victim.task->seat.status); });
    std::map<std::pair<const Job*, int>, int> lost;
    for (const auto& [job, task] : victims)
        if (isProtected(*job) &&
            job->parts[task->part].used() - ++lost[{job, task->part}] < job->tree()[task->part].minMember)
            return false;
    const Shard& shard = m_cycle.shard;
    return m_action == Action::Preempt ||
           (m_before && isFairReclaim(*m_before, m_job, estimateOf(pods, shard.room.leastCard()), victims,
                                      shard.settings->saturationMultiplier));
}

} // namespace stowage::controllers::kai
