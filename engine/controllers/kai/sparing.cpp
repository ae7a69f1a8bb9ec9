#include "engine/controllers/kai/description.hpp"
#include "engine/controllers/kai/eviction_rules.hpp"

#include <algorithm>

namespace stowage::controllers::kai {
namespace {

using Ground = NoPreemption::Ground;

/// Why one waiting job takes nothing from the jobs that are in its way.
class Hearing {
public:
    Hearing(const State& state, const World& world, const Job& job)
        : m_state(state), m_world(world), m_job(job), m_shard(state.shards[job.shard]), m_queues(m_shard.queues),
          m_lane(m_shard.lanes[job.lane]) {
        m_queues.divide(m_shard.room.offered(), m_shard.settings->kValue);
    }

    std::optional<NoPreemption> run(const std::vector<cluster::NodeId>& nodes) const {
        const std::vector<const Job*> rivals = rivalsOn(nodes);
        const auto first = [&rivals](auto wanted) {
            const auto found = std::ranges::find_if(rivals, [&wanted](const Job* other) { return wanted(*other); });
            return found == rivals.end() ? nullptr : *found;
        };
        const auto isKin = [this](const Job& other) { return other.queue == m_job.queue; };
        const auto isLower = [this](const Job& other) { return other.rank.priority < m_job.rank.priority; };
        const auto borrows = [&](const Job& other) {
            return !isKin(other) && !m_queues[other.queue].allocated.isWithin(m_queues[other.queue].entitlement);
        };
        for (const bool isPreemptible : {true, false}) {
            if (const Job* other = first([&](const Job& each) {
                    return each.isPreemptible == isPreemptible && isKin(each) && isLower(each);
                }))
                return judge(Action::Preempt, *other);
            if (const Job* other =
                    first([&](const Job& each) { return each.isPreemptible == isPreemptible && borrows(each); }))
                return judge(Action::Reclaim, *other);
        }
        if (const Job* other = first(isLower)) return found(Ground::OtherQueue, *other);
        const Job* other = first([&](const Job& each) { return !isKin(each) && each.isPreemptible; });
        if (!other) return std::nullopt;
        return found(looksAt() ? Ground::WithinShare : Ground::BeyondShare, *other);
    }

private:
    bool looksAt() const { return mayReclaim(m_queues, m_job.queue, m_lane.step, m_job.isPreemptible); }

    std::vector<const Job*> rivalsOn(const std::vector<cluster::NodeId>& nodes) const {
        const Dimension scarce = m_lane.step[kGpu] > 0 ? kGpu : kCpu;
        std::vector<const Job*> rivals;
        for (const cluster::NodeId node : nodes)
            for (const cluster::PodId pod : m_world.cluster.nodes().peek(node).pods) {
                const cluster::GroupId group = m_world.cluster.pods().peek(pod).group;
                const JobId id = group ? m_state.jobOfGroup.valueOf(group.index) : JobId();
                if (!id || id == m_job.id) continue;
                if (const Job& other = m_state.jobs.peek(id); other.shard == m_job.shard && other.queue >= 0 &&
                                                              m_queues[other.queue].isLeaf() &&
                                                              other.running[scarce] > 0)
                    rivals.push_back(&other);
            }
        return rivals;
    }

    NoPreemption found(Ground ground, const Job& other, std::string_view setting = {}) const {
        return {.ground = ground,
                .by = kTitle,
                .spared = rootOfJob(m_world.cluster, other),
                .setting = Name(setting),
                .where = ground == Ground::SwitchedOff ? m_shard.settings->key : m_queues[m_job.queue].object->key,
                .isReclaim = other.queue != m_job.queue && ground != Ground::OtherQueue,
                .priority = m_job.rank.priority,
                .theirs = other.rank.priority};
    }

    std::optional<NoPreemption> judge(Action action, const Job& other) const {
        const bool reclaims = action == Action::Reclaim;
        if (!m_shard.settings->runs(action)) return found(Ground::SwitchedOff, other, reclaims ? "reclaim" : "preempt");
        if (reclaims && !looksAt()) return found(Ground::BeyondShare, other);
        if (!other.isPreemptible) return found(Ground::NotPreemptable, other);
        if (protectedUntil(m_shard, action, m_job.queue, other) > m_world.now)
            return found(Ground::TooYoung, other, formatDuration(minRuntimeOf(m_shard, action, m_job.queue, other)));
        return found(reclaims ? Ground::TooLittleOver : Ground::TooFewLower, other);
    }

    const State& m_state;
    const World& m_world;
    const Job& m_job;
    const Shard& m_shard;
    Queues m_queues;
    const Lane& m_lane;
};

} // namespace

std::optional<NoPreemption> whyKaiSpares(const State& state, const World& world, const Contest& contest) {
    const cluster::GroupId group = contest.pod ? world.cluster.pods().peek(contest.pod).group : cluster::GroupId();
    const JobId id = group ? state.jobOfGroup.valueOf(group.index) : JobId();
    if (!id || state.jobs.peek(id).lane < 0 || contest.why.as<cluster::AwaitsVictims>() ||
        contest.why.as<cluster::QuotaShort>())
        return std::nullopt;
    return Hearing(state, world, state.jobs.peek(id)).run(contest.nodes);
}

} // namespace stowage::controllers::kai
