#pragma once

#include "engine/controllers/kai/job.hpp"
#include "engine/controllers/kai/queues.hpp"
#include "engine/controllers/kai/room.hpp"
#include "engine/controllers/kai/usage.hpp"

#include <set>
#include <unordered_map>

namespace stowage::controllers::kai {

struct Failure;
class DomainTree;
using Jobs = Table<Job, JobId>;
using Action = api::kai::Shard::Action;

/// The most whole GPUs that a pod of a step asks for, and how many pods do.
struct GpuNeed {
    double each = 0;
    int pods = 0;

    static GpuNeed of(std::span<Task* const> step);
};

/// Waiting jobs that differ only in age. What refuses the first refuses them all.
struct Lane {
    int queue = -1; ///< -1 while it is not in use.
    bool isPreemptible = true;
    bool isShared = false; ///< Otherwise it is one job's alone.
    bool isSimple = false; ///< Less room never suits it better.
    int priority = 0;
    GpuNeed need;
    Quantities step{};
    Quantities charge{}; ///< The least that the step can cost.
    std::uint64_t constraints = 0;
    std::uint64_t unplacedAt = 0; ///< The shard's `gains` when it last found no room.

    struct Search {
        std::uint64_t failedAt = 0; ///< The shard's `version`.
        Time restsUntil{0};
        Time mayDifferAt = kNever; ///< Even if nothing changes.
    };
    std::array<Search, 4> searches; ///< By Action.

    std::shared_ptr<const Failure> failure; ///< The last that was put in words.
    std::uint64_t key = 0;
    std::size_t inQueue = 0;
    std::set<Rank> jobs;
};

/// Failed searches for victims may take only so much work, as they take time in KAI. Beyond it, searches are shallow,
/// and a job rests after each.
class Allowance {
public:
    /// For one probe of a search.
    std::int64_t grant(Time now) const { return std::min(now - m_emptyAt, kMostSaved) / kTimePerEffort / 8; }
    /// Gives how long the lane must rest.
    Duration spend(Time now, std::int64_t effort);

private:
    static constexpr Duration kTimePerEffort = std::chrono::seconds(1), kMostSaved = 200'000 * kTimePerEffort,
                              kLongestRest = std::chrono::minutes(30);
    Time m_emptyAt = -kMostSaved;
};

/// The scheduler of one node pool: its nodes, its queues, and where its jobs stand in them.
class Shard {
public:
    explicit Shard(Name name) : pool(name), room(name) {}

    /// No job may be filed.
    void setQueues(Queues tree);
    /// Gives a task another seat, in its job and its queue. The node is the caller's business.
    void reseat(Job& job, Task& task, Seat seat);
    /// Enters the job where it now belongs.
    void file(Job& job);
    void unfile(Job& job);
    void settleShares() { queues.divide(room.offered(), settings->kValue); }

    const std::vector<int>& lanesOf(int queue) const { return m_lanesOfQueue[queue]; }
    int lanesInUse() const { return static_cast<int>(lanes.size() - m_freeLanes.size()); }
    /// The preemptible jobs that have pods running or pipelined.
    const std::set<Rank>& victimsIn(int queue) const { return m_victimsOfQueue[queue]; }
    const std::vector<JobId>& victims() const { return m_victims; }

    Name pool;
    std::shared_ptr<const api::kai::Shard> settings; ///< Null if no scheduler serves the pool.
    Room room;
    Queues queues;
    UsageBook usage;
    std::vector<Lane> lanes;
    std::map<Name, std::shared_ptr<const DomainTree>> topologies;
    /// The pods of a job that a failed search for victims could not place again, once for each trial. KAI holds that
    /// against the job, so it shows on those of its pods that wait.
    struct Stumbles {
        std::uint64_t version = 0;
        std::map<JobId, std::map<std::pair<int, Action>, std::vector<cluster::PodId>>>
            ofJob; ///< By the searcher's lane.
    } stumbles;

    Allowance allowance;
    Time lookedForVictimsAt{0};

    std::uint64_t gains = 1;   ///< Goes up whenever a pod may have more room than before.
    std::uint64_t version = 1; ///< Goes up with any change.

private:
    int laneFor(Job& job);

    std::unordered_map<std::uint64_t, int> m_laneOfKey;
    std::vector<int> m_freeLanes;
    std::vector<std::vector<int>> m_lanesOfQueue;
    std::vector<std::set<Rank>> m_victimsOfQueue;
    std::vector<JobId> m_victims;
    SharedMap<int, std::size_t> m_placeOfVictim;
};

} // namespace stowage::controllers::kai
