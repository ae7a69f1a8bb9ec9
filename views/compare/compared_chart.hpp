#pragma once

#include "views/charts/stack.hpp"
#include "views/session/selection.hpp"

#include <array>

namespace stowage::views {

enum class ComparedPlot : std::uint8_t { Waiting, PendingPods, WorkingGpus, Spend };
constexpr std::array<const char*, 4> kComparedPlots{"Workloads waiting", "Pods Pending", "GPUs working",
                                                    "Cost an hour"};

/// A line for each run, up to their moment.
Stack chartOf(const Frame& a, const Frame& b, ComparedPlot plot, std::array<bool, 2> isUnpriced = {});

struct SampledRun {
    std::string name;
    const AppendLog<cluster::ClusterSample>* samples = nullptr;
};
/// The same for any number of runs. Their samples say nothing of spending.
Stack chartOf(const std::vector<SampledRun>& runs, ComparedPlot plot, Time end);

} // namespace stowage::views
