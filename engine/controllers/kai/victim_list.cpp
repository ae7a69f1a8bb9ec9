#include "engine/controllers/kai/victim_list.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::controllers::kai {

void GpuGauge::free(const Task& task, int sign) {
    const int site = m_room.siteOf(task.seat.node);
    const double gpus =
        task.ask->load[kGpu] + task.seat.namedGpus + static_cast<double>(task.seat.cards.size()) * kOneGpu;
    if (m_need.pods == 0 || site < 0 || gpus == 0) return;
    double& freed = m_freed[site];
    const auto slots = [&] { return static_cast<int>(std::max(0.0, m_room[site].later[kGpu] + freed) / m_need.each); };
    m_slots -= slots();
    freed += sign * gpus;
    m_slots += slots();
    if (freed == 0) m_freed.erase(site);
}

void GpuGauge::free(std::span<const Batch> batches, int sign) {
    for (const Batch& batch : batches)
        for (const Victim& victim : batch) free(*victim.task, sign);
}

void VictimList::add(Job& job, const Step& tasks) {
    const std::size_t own = m_batches.size();
    Batch& batch = m_batches.emplace_back();
    m_batchesOfJob[&job].push_back(own);
    for (Task* task : tasks) {
        batch.push_back({&job, task});
        const int site = m_room.siteOf(task->seat.node);
        if (site < 0) continue;
        std::vector<std::size_t>& onSite = m_batchesOnSite[site];
        if (onSite.empty()) m_sites.push_back(site);
        if (onSite.empty() || onSite.back() != own) onSite.push_back(own);
    }
}

bool VictimList::offerByNode(const Take& take) const {
    Sites sites;
    for (const Part& part : m_batches.back().front().job->parts)
        for (const Task& task : part.tasks)
            if (const int site = m_room.siteOf(task.seat.node); m_batchesOnSite.contains(site)) sites.push_back(site);
    std::ranges::sort(sites);
    sites.erase(std::unique(sites.begin(), sites.end()), sites.end());

    std::vector<const Job*> jobs, former;
    for (const int site : sites) {
        jobs.clear();
        for (const std::size_t batch : m_batchesOnSite.at(site))
            if (const Job* job = m_batches[batch].front().job; std::ranges::count(jobs, job) == 0) jobs.push_back(job);
        if (std::exchange(former, jobs) == jobs) continue;
        std::vector<Batch> scenario;
        for (const Job* job : jobs) {
            Batch& all = scenario.emplace_back();
            for (const std::size_t batch : m_batchesOfJob.at(job))
                all.insert(all.end(), m_batches[batch].begin(), m_batches[batch].end());
        }
        if (take(scenario)) return true;
    }
    return false;
}

bool VictimList::offerAcrossNodes(const Step& step, std::span<const Batch> settled, const Sites& open,
                                  const Take& take) const {
    double lacking = 0, least = kNoBound;
    for (const Task* task : step) {
        lacking += task->ask->chargeOn(0)[kGpu];
        least = std::min(least, task->ask->chargeOn(0)[kGpu]);
    }
    std::unordered_map<int, double> freed;
    for (const std::span<const Batch> batches : {settled, std::span<const Batch>(m_batches)})
        for (const Batch& batch : batches)
            for (const Victim& victim : batch)
                freed[m_room.siteOf(victim.task->seat.node)] += victim.task->seat.charge[kGpu];
    for (const int site : open)
        if (!m_batchesOnSite.contains(site)) lacking -= m_room[site].spareGpus() + freed[site];

    std::vector<std::pair<double, int>> candidates;
    for (const int site : m_sites)
        if (const double room = m_room[site].spareGpus() + freed[site]; room >= least)
            candidates.emplace_back(room, site);
    std::ranges::stable_sort(candidates, {}, &std::pair<double, int>::first);
    std::size_t count = 0;
    while (lacking > 0 && count < candidates.size()) lacking -= candidates[count++].first;
    if (lacking > 0) return false;

    for (std::size_t more = 1;; count = std::min(candidates.size(), count + more), more *= 2) {
        std::set<std::size_t> picked;
        for (const auto& [room, site] : std::span(candidates).first(count))
            picked.insert(m_batchesOnSite.at(site).begin(), m_batchesOnSite.at(site).end());
        std::vector<Batch> scenario;
        scenario.reserve(picked.size());
        for (const std::size_t batch : picked) scenario.push_back(m_batches[batch]);
        if (take(scenario)) return true;
        if (count == candidates.size()) return false;
    }
}

} // namespace stowage::controllers::kai
