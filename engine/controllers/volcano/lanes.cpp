#include "engine/controllers/volcano/lanes.hpp"

namespace stowage::controllers::volcano {

void Lanes::add(Job& job, const Lane& traits, const std::vector<std::int64_t>& likeness) {
    if (const auto known = m_laneOfLikeness.find(likeness); known != m_laneOfLikeness.end()) {
        job.lane = known->second;
    } else {
        if (m_free.empty()) {
            m_free.push_back(static_cast<int>(m_lanes.size()));
            m_lanes.emplace_back();
        }
        job.lane = m_free.back();
        m_free.pop_back();
        m_lanes[job.lane] = traits;
        m_lanes[job.lane].isShared = !likeness.empty();
        m_lanes[job.lane].likeness = likeness;
        m_inUse[traits.isAdmitted ? 1 : 0].push_back(job.lane);
        if (!likeness.empty()) m_laneOfLikeness.emplace(likeness, job.lane);
    }
    Lane& lane = m_lanes[job.lane];
    if (lane.record.wakeOn != 0) lane.record = {.excused = lane.size};
    lane.members.emplace_hint(lane.members.end(), job.seniority, job.id);
    lane.first = lane.members.begin()->second;
    ++lane.size;
    ++m_waitingJobs;
}

void Lanes::remove(Job& job) {
    if (job.lane < 0) return;
    Lane& lane = m_lanes[std::exchange(job.lane, -1)];
    lane.members.erase({job.seniority, job.id});
    lane.first = --lane.size > 0 ? lane.members.begin()->second : JobId();
    m_hasEmpty |= lane.size == 0;
    --m_waitingJobs;
}

void Lanes::sweep() {
    if (!std::exchange(m_hasEmpty, false)) return;
    for (std::vector<int>& inUse : m_inUse)
        std::erase_if(inUse, [this](int index) {
            const Lane& lane = m_lanes[index];
            if (lane.size > 0) return false;
            if (lane.isShared) m_laneOfLikeness.erase(lane.likeness);
            m_free.push_back(index);
            return true;
        });
}

} // namespace stowage::controllers::volcano
