#pragma once

#include "engine/controllers/volcano/state.hpp"

namespace stowage::controllers::volcano {

/// Which of two goes first.
struct Precedence {
    int sign = 0;             ///< Negative if it is the left.
    std::optional<Plugin> by; ///< Not set if no plugin could tell them apart.
};

/// By the plugins alone, so it may be a tie.
Precedence compareJobs(State& state, Time now, const Job& left, const Job& right);
/// Shares must be settled.
Precedence compareQueues(const State& state, int left, int right);
/// How many ancestors two queues have in common.
int kinshipOf(const Queues& queues, int left, int right);

/// The jobs that wait their turn in an action: the best queue's best job first.
class Line {
public:
    /// With `drainsQueues` a queue keeps its turn until it has no job left.
    Line(State& state, Time now, bool drainsQueues) : m_state(state), m_now(now), m_drainsQueues(drainsQueues) {}

    void add(JobId job);
    /// Not set when there is none.
    JobId take();
    void dropIf(const std::function<bool(const Job&)>& isDropped);

private:
    /// The order within one tenant does not depend on what other jobs are given, so it can be kept in a heap.
    struct Bucket {
        int queue = 0;
        std::vector<JobId> heap;
    };

    bool isBehind(JobId left, JobId right) const;
    /// Upstream keeps queues in a heap, and after a turn puts back only the one that had it. Under hierarchical `drf` a
    /// turn changes the shares of the others too, so the first in the heap may no longer be the best.
    int popQueue();

    State& m_state;
    Time m_now;
    bool m_drainsQueues;
    int m_lastQueue = -1;
    std::optional<std::vector<int>> m_queueHeap;
    std::vector<Bucket> m_buckets;
    std::vector<int> m_bucketOfTenant;
};

} // namespace stowage::controllers::volcano
