#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace stowage::test {

/// A lifelike input whose size grows in step with a number.
struct Shape {
    std::string_view name;
    std::string (*yaml)(int size, std::uint64_t seed);
    int measuredSize; ///< Its cost is measured at this size, and at ten times this.
    int checkedSize;  ///< As large as the plain twin can take in a moment.
    std::string_view command = "simulate";
};

std::span<const Shape> allShapes();

/// 300 Jobs a day on a pool of up to 64 nodes, which under the model `None` has them all from the start.
std::string daysOfDemand(int days, std::string_view model, std::uint64_t seed);
/// 200,000 jobs a year of one to 128 GPUs, in four of Kueue's queues, on a pool that scales and fails. `share` scales
/// it.
std::string busyCluster(int days, std::string_view model, std::uint64_t seed, double share = 1);
/// A backlog in which the traits of the shapes meet: sizes, priorities, gangs, claims, queues and failures.
std::string mixedBacklog(std::uint64_t seed);

} // namespace stowage::test
