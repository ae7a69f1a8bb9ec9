// A review at full size, beside the frame that the window needs of the same moment anyway.

#include "engine/analysis/compare/comparison.hpp"
#include "engine/analysis/review/diff.hpp"
#include "engine/simulation/frame_builder.hpp"

#include <benchmark/benchmark.h>

namespace {

using namespace stowage;
using namespace stowage::analysis;

constexpr int kNodes = 5000, kPods = 150'000, kPending = 5000;

/// Bare pods, so that each is a workload too. The first 40,000 hold every GPU, and the last few thousand wait for some.
manifest::Document readSnapshot(int cordoned) {
    constexpr std::string_view kStored = R"("creationTimestamp":"2026-01-01T00:00:00Z")";
    std::string text = R"({"apiVersion":"v1","kind":"List","items":[)";
    for (int i = 0; i < kNodes; ++i)
        text += fmt::format(
            R"({{"apiVersion":"v1","kind":"Node","metadata":{{"name":"n{}",{},"labels":{{"agentpool":"p{}","rack":"r{}"}}}},)"
            R"("spec":{{"unschedulable":{}}},"status":{{"allocatable":{{"pods":"110","nvidia.com/gpu":"8"}}}}}},)",
            i, kStored, i / 500, i / 4, i < cordoned);
    for (int i = 0; i < kPods; ++i) {
        const bool waits = i >= kPods - kPending;
        text += fmt::format(
            R"({{"apiVersion":"v1","kind":"Pod","metadata":{{"name":"p{}","namespace":"t{}",{}}},"spec":{{"nodeName":"{}",)"
            R"("containers":[{{"name":"c","resources":{{"limits":{{"nvidia.com/gpu":"{}"}}}}}}]}},"status":{{"message":"m{}"}}}},)",
            i, i % 200, kStored, waits ? "" : fmt::format("n{}", i % kNodes), waits ? 1 + i % 16 : int{i < 8 * kNodes},
            i % 16);
    }
    text.back() = ']';
    return manifest::readText(text + "}", "benchmark").value();
}

const manifest::Document& snapshot() {
    static const manifest::Document document = readSnapshot(50);
    return document;
}

const simulation::Simulation& recorded() {
    static const simulation::Simulation run = [] {
        simulation::Simulation made(simulation::makeRunInput(snapshot(), {}).value());
        made.finishInstant();
        return made;
    }();
    return run;
}

template <typename Work>
void measure(benchmark::State& state, Work work) {
    const simulation::Simulation& run = recorded();
    for ([[maybe_unused]] const auto each : state) benchmark::DoNotOptimize(work(run));
}

void reviewBaselineFrame(benchmark::State& state) {
    measure(state, [](const auto& run) { return simulation::buildFrame(run, nullptr); });
}

void reviewWhole(benchmark::State& state) {
    measure(state, [](const auto& run) { return review::reviewOf(run, snapshot()); });
}

void reviewFind(benchmark::State& state) {
    measure(state, [](const auto& run) {
        return review::findMatches(run, review::Filter::parse("p1 state:running").value());
    });
}

void reviewDifferences(benchmark::State& state) {
    const manifest::Document later = readSnapshot(100);
    measure(state, [&later](const auto&) { return review::differencesBetween(snapshot(), later); });
}

void reviewComparison(benchmark::State& state) {
    measure(state,
            [](const auto& run) { return compare::compareRuns(compare::summaryOf(run), compare::summaryOf(run)); });
}

} // namespace

BENCHMARK(reviewBaselineFrame)->Unit(benchmark::kMillisecond);
BENCHMARK(reviewWhole)->Unit(benchmark::kMillisecond);
BENCHMARK(reviewFind)->Unit(benchmark::kMillisecond);
BENCHMARK(reviewDifferences)->Unit(benchmark::kMillisecond);
BENCHMARK(reviewComparison)->Unit(benchmark::kMillisecond);
