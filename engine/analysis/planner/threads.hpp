#pragma once

#include <cstddef>
#include <functional>

namespace stowage::analysis::planner {

/// Runs `work`, whose calls of runInOrder share so many threads. There is at most one for each core, which 0 asks for.
void withThreads(int threads, const std::function<void()>& work);
/// Starts the tasks in order, on this thread and on those that are free, and waits. A task may call it again.
void runInOrder(std::size_t count, const std::function<void(std::size_t)>& task);

} // namespace stowage::analysis::planner
