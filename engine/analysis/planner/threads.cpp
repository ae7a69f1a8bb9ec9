#include "engine/analysis/planner/threads.hpp"

#include <algorithm>
#include <atomic>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace stowage::analysis::planner {

void withThreads(int threads, const std::function<void()>& work) {
    const int cores = tbb::info::default_concurrency();
    tbb::task_arena(threads > 0 ? std::min(threads, cores) : cores).execute(work);
}

void runInOrder(std::size_t count, const std::function<void(std::size_t)>& task) {
    // TBB's own order starts in the middle too, and the first designs are those that rule the others out.
    std::atomic<std::size_t> next = 0;
    // Otherwise, when a task of an outer call throws, this one would return as if its own had all run.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(
        std::size_t{0}, count, [&](std::size_t) { task(next++); }, tbb::simple_partitioner(), context);
}

} // namespace stowage::analysis::planner
