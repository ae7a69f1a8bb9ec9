#include "views/compare/compared_chart.hpp"

#include <algorithm>

namespace stowage::views {
namespace {

struct Step {
    Time time{0};
    std::size_t side = 0;
    double value = 0;
};

void addSteps(const AppendLog<cluster::ClusterSample>& samples, std::size_t side, ComparedPlot plot,
              std::vector<Step>& steps) {
    for (const cluster::ClusterSample& sample : samples)
        steps.push_back({sample.time, side,
                         plot == ComparedPlot::Waiting       ? sample.waitingWorkloads + sample.stuckWorkloads
                         : plot == ComparedPlot::PendingPods ? sample.pendingPods
                                                             : sample.workingGpus});
}

void addSteps(const Frame& frame, std::size_t side, ComparedPlot plot, std::vector<Step>& steps) {
    if (plot != ComparedPlot::Spend) return addSteps(frame.history.samples, side, plot, steps);
    std::unordered_map<Name, double> ofPool;
    double all = 0;
    for (const cluster::PoolSample& sample : frame.history.pools) {
        all += sample.costPerHour - std::exchange(ofPool[sample.pool], sample.costPerHour);
        steps.push_back({sample.time, side, all});
    }
}

/// `stack` has its bands and its end.
Stack withSteps(Stack stack, std::vector<Step> steps) {
    constexpr int kColumns = 600;
    std::ranges::stable_sort(steps, {}, &Step::time);
    Stack thinned = stack;
    Thinner thinner(thinned, kColumns);
    std::vector<double> values(stack.bands.size());
    for (std::size_t i = 0; i < steps.size(); ++i) {
        values[steps[i].side] = steps[i].value;
        if (i + 1 == steps.size() || steps[i + 1].time != steps[i].time)
            thinner.add(steps[i].time, values, std::reduce(values.begin(), values.end()));
    }
    thinner.finish();
    // Lines join their points, so each value is given again where it ends.
    for (std::size_t i = 0; i < thinned.times.size(); ++i) {
        stack.times.insert(stack.times.end(),
                           {thinned.times[i], i + 1 < thinned.times.size() ? thinned.times[i + 1] : stack.end});
        stack.values.insert(stack.values.end(), 2, thinned.values[i]);
    }
    return stack;
}

} // namespace

Stack chartOf(const Frame& a, const Frame& b, ComparedPlot plot, std::array<bool, 2> isUnpriced) {
    Stack stack{.bands = {"A", "B"},
                .end = std::max<Time>(b.time * 21 / 20, std::chrono::minutes(1)),
                .unit = plot == ComparedPlot::Spend ? Stack::Unit::MoneyAnHour : Stack::Unit::Count,
                .asLines = true};
    for (std::size_t side = 0; side < 2; ++side)
        if (plot == ComparedPlot::Spend && isUnpriced[side]) stack.bands[side] += ", less what has no price";
    std::vector<Step> steps;
    addSteps(a, 0, plot, steps);
    addSteps(b, 1, plot, steps);
    return withSteps(std::move(stack), std::move(steps));
}

Stack chartOf(const std::vector<SampledRun>& runs, ComparedPlot plot, Time end) {
    Stack stack{.end = std::max<Time>(end, std::chrono::minutes(1)), .asLines = true};
    std::vector<Step> steps;
    for (const SampledRun& run : runs) {
        addSteps(*run.samples, stack.bands.size(), plot, steps);
        stack.bands.push_back(run.name);
    }
    return withSteps(std::move(stack), std::move(steps));
}

} // namespace stowage::views
