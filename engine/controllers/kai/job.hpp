#pragma once

#include "engine/controllers/kai/site.hpp"

#include <span>

namespace stowage::controllers::kai {

using JobId = Id<struct Job>;
using Tree = std::vector<api::kai::SubGroup>;

struct Task {
    /// Leaders first, then by `task-priority`, then the older.
    struct Order {
        int role = 0;
        std::int64_t priority = 0;
        std::int64_t createdAt = 0;
        std::uint32_t uid = 0;
        cluster::PodId pod;
        auto operator<=>(const Order&) const = default;
    };

    Order order;
    int part = 0;
    AskPtr ask;
    Seat seat;
    cluster::ConditionPtr said; ///< In a cycle. The pod itself may have been reworded since.

    cluster::PodId pod() const { return order.pod; }
    bool waits() const { return seat.status == Status::Pending || seat.status == Status::Evicted; }
};
Task::Order orderOf(const cluster::Pod& pod);

/// The pods of one leaf of a job's tree.
struct Part {
    std::vector<Task> tasks;
    std::array<int, 6> counts{}; ///< By Status.
    std::size_t noneWaitsBefore = 0;

    int operator[](Status status) const { return counts[static_cast<std::size_t>(status)]; }
    /// On nodes, or promised to one.
    int used() const { return static_cast<int>(tasks.size()) - (*this)[Status::Gated] - (*this)[Status::Pending]; }
};

/// How many pods of each part are running or pipelined.
using Active = boost::container::small_vector<int, 2>;

/// A job's place in its queue. Victims go in the reverse.
struct Rank {
    enum class Level : std::uint8_t { BelowMinimum, AtMinimum, AboveMinimum };

    int priority = 0;
    Level level = Level::BelowMinimum;
    std::int64_t second = 0;
    std::uint32_t uid = 0;
    Name name;
    JobId job;

    bool operator<(const Rank& other) const {
        return std::tie(other.priority, level, second, uid, name, job) <
               std::tie(priority, other.level, other.second, other.uid, other.name, other.job);
    }
};

/// A PodGroup and its pods.
struct Job {
    JobId id;
    cluster::GroupId group;
    std::shared_ptr<const api::kai::PodGroup> spec; ///< Null while pods name one that does not exist.
    bool isDeclared = false;                        ///< Otherwise the grouper made it.
    api::ObjectPtr basis;                           ///< The owner that it was made from.
    bool isFullGrown = false;                       ///< Some grow once a later pod of theirs exists.

    int shard = 0;
    int queue = -1;
    bool isPreemptible = true;
    Rank rank;
    std::optional<Time> startedAt;
    std::optional<Time> staleSince;
    Time unpreemptedSince{0};
    bool hasSucceededPod = false;

    std::vector<Part> parts; ///< As in the tree.
    Active active;
    std::vector<cluster::PodId> strays;          ///< Those that are in no part.
    std::vector<std::pair<AskPtr, int>> pending; ///< In order of the ask's id.
    Quantities allocated{};
    Quantities running{};
    Quantities requested{}; ///< As its queue has it.

    // Where its shard has filed it.
    int lane = -1;
    bool isAmongVictims = false;

    const Tree& tree() const { return spec->tree; }
    int count(Status status) const;
    int activePods() const;
    /// Counts a task that is in one of its parts, or takes it out of the counts.
    void tally(const Task& task, int sign);

    /// Whether enough of its pods exist, and have no gates.
    bool isReady() const;
    bool isElastic() const;
    /// Whether a leaf has fewer pods on nodes than its minimum.
    bool isShort() const;
    Time mayEvictFrom() const { return unpreemptedSince + spec->preemptionDelay; }
};

Rank::Level levelOf(const Tree& tree, const Active& active);
/// The children of a part, in the order in which they are served.
std::vector<int> childrenInOrder(const Tree& tree, const Active& active, int part);

/// What a job asks for at a time: the pods that it lacks to reach its minimum, or above that one more.
using Step = std::vector<Task*>;
Step stepOf(Job& job);
Quantities estimateOf(std::span<Task* const> step, std::int64_t card);

/// What is left of a job that is being given up, a little at a time.
class Remains {
public:
    explicit Remains(Job& job);

    Rank rank() const;
    const Quantities& running() const { return m_running; }
    bool empty() const;
    /// One pod above a minimum; or else a subgroup above one; or else all.
    Step next() const;
    void drop(const std::function<bool(const Task*)>& isGone);
    /// The same for what `next` gave, without a search.
    void dropNext(const Step& step);

private:
    bool findSurplus(int part, Step& step) const;
    void addAll(int part, Step& step) const;

    const Job* m_job;
    boost::container::small_vector<Step, 1> m_tasks;
    Active m_active;
    Quantities m_running{};
};

} // namespace stowage::controllers::kai
