#pragma once

#include "engine/controllers/kai/queue_order.hpp"
#include "engine/controllers/kai/shard.hpp"

#include <functional>

namespace stowage::controllers::kai {

/// Waiting jobs in the order in which an action takes them.
///
/// Once a job is taken the rest of its lane is passed over, since they would come up at once and fare the same. That
/// holds until something is placed, and then each lane goes on from where its queue has got to.
class Line {
public:
    using Filter = std::function<bool(const Lane&, JobId)>;

    /// The order is right among the jobs of `leaves`. An empty filter lets all in.
    Line(const Shard& shard, std::span<const int> leaves, Filter admits = {});

    /// For a job that is in no lane, or whose lane was made after the line.
    void add(int queue, const Rank& rank, const Quantities& step);
    /// Not set when none is left.
    JobId take();
    /// The next job of the last one's lane has its turn after all.
    void keepLane();
    /// After the last job was placed.
    void resume();

private:
    struct Entry {
        Rank rank;
        int lane = -1; ///< Set if more may follow in it.
        Quantities step{};

        /// The heap has its greatest in front.
        bool operator<(const Entry& other) const { return other.rank < rank; }
    };
    struct Leaf {
        std::vector<Entry> heap;
        std::vector<int> passedOver;
    };

    void push(int position, int lane, std::set<Rank>::const_iterator from);
    void offerHead(int position);

    const Shard& m_shard;
    Filter m_admits;
    QueueOrder m_order;
    std::vector<Leaf> m_leaves;
    Entry m_last;
    int m_lastLeaf = -1;
    bool m_isRanked = false;
};

/// Running jobs in the order in which they would be given up.
class VictimLine {
public:
    struct Source {
        int queue = 0;
        const std::set<Rank>* jobs = nullptr;
    };
    /// Only jobs of a priority below `bound`, and that the filter lets in.
    VictimLine(const Shard& shard, Jobs& jobs, const std::vector<Source>& sources, std::int64_t bound,
               std::function<bool(const Job&)> admits);

    struct Batch {
        Job* job = nullptr;
        Step tasks;
    };
    /// The next pods to go together. Those that are `taken` already are left out. The job is null at the end.
    Batch take(const std::function<bool(const Task*)>& isTaken);

private:
    struct Leaf {
        std::set<Rank>::const_reverse_iterator next, end;
        std::optional<Remains> begun; ///< A job that has given up some of its pods.
        std::vector<Remains> setAside;
        Quantities lost{};
    };

    /// Makes the job that goes next the one that is `begun`.
    void advance(int position);

    Jobs& m_jobs;
    std::int64_t m_bound;
    std::function<bool(const Job&)> m_admits;
    QueueOrder m_order;
    std::vector<Leaf> m_leaves;
};

} // namespace stowage::controllers::kai
