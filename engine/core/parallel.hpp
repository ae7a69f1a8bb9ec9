#pragma once

#include <cstddef>
#include <functional>

namespace stowage {

/// Calls `work` for each index below `count`, on every core, and waits. `keepGoing` is asked on the caller's thread,
/// with the share that has been begun. False if it said to stop.
bool forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work,
                       const std::function<bool(double)>& keepGoing = {});

} // namespace stowage
