// The packing experiment of Weng et al. (USENIX ATC 2023) on the openb trace, whose folder is in $STOWAGE_OPENB.

#include "engine/cluster/gpu_use.hpp"
#include "engine/core/random.hpp"
#include "engine/files/tables.hpp"
#include "engine/manifest/edits/packing_edits.hpp"
#include "engine/manifest/traces/trace.hpp"
#include "engine/simulation/simulation.hpp"

#include <algorithm>
#include <cstdlib>

#include <benchmark/benchmark.h>

namespace {

using namespace stowage;
using namespace stowage::manifest::traces;
using Strategy = api::PackingArguments::Strategy;

constexpr int kSeeds = 10;
constexpr int kPercentAsked = 130;

manifest::Read<Trace> readOpenb(std::string_view file) {
    return files::readTable(fmt::format("{}/{}", std::getenv("STOWAGE_OPENB"), file)).and_then([](const auto& table) {
        return readTrace(table, guessMapping(table));
    });
}

/// All the pods in a random order, then random repeats, up to that much GPU. They come at once, and never end.
std::vector<TraceJob> arrivals(const std::vector<TraceJob>& pods, std::int64_t milliGpus, std::uint64_t seed) {
    Random random(seed);
    std::vector<TraceJob> jobs = pods;
    for (std::size_t left = jobs.size(); left > 1; --left) std::swap(jobs[left - 1], jobs[random.below(left)]);
    for (const TraceJob& job : jobs) milliGpus -= job.size.milliGpus;
    while (true) {
        const TraceJob& repeat = pods[random.below(pods.size())];
        if ((milliGpus -= repeat.size.milliGpus) < 0) break;
        jobs.push_back(repeat);
    }
    for (std::size_t i = 0; i < jobs.size(); ++i)
        jobs[i] = {.tenant = "default", .name = fmt::format("pod-{}", i), .size = jobs[i].size};
    return jobs;
}

/// An iteration is a seed. Its time is that of reading the manifests and running them.
void packOpenb(benchmark::State& state, manifest::Packing packing) {
    auto trace = readOpenb("openb_node_list_all_node.csv");
    const auto pods = readOpenb("openb_pod_list_default.csv");
    if (!trace || !pods) return state.SkipWithError(toString((trace ? pods : trace).error().front()).c_str());
    std::erase_if(trace->pools, [](const TracePool& pool) { return pool.size.milliGpus == 0; });
    std::int64_t capacity = 0;
    for (const TracePool& pool : trace->pools) capacity += pool.nodes * pool.size.milliGpus;

    std::vector<double> allocated;
    for ([[maybe_unused]] const auto iteration : state) {
        const std::uint64_t seed = allocated.size() + 1;
        trace->jobs = arrivals(pods->jobs, capacity * kPercentAsked / 100, seed);
        const auto document = manifest::withPacking(withTrace({}, *trace, "openb").value(), packing).value();
        simulation::Simulation run(simulation::makeRunInput(document, {.until = Time{0}, .seed = seed}).value());
        run.runToEnd();
        double gpus = 0;
        for (const cluster::Pod& pod : run.cluster().pods()) gpus += gpusOf(run.cluster(), pod);
        allocated.push_back(100 * gpus * 1000 / static_cast<double>(capacity));
    }
    for (const double percent : allocated) state.counters["mean %"] += percent / static_cast<double>(allocated.size());
    state.counters["least %"] = std::ranges::min(allocated);
    state.counters["most %"] = std::ranges::max(allocated);
}

[[maybe_unused]] const bool kIsRegistered = [] {
    if (!std::getenv("STOWAGE_OPENB")) return false;
    for (const auto& [name, packing] :
         {std::pair<const char*, manifest::Packing>("packOpenb/least_fragmentation", Strategy::LeastFragmentation),
          {"packOpenb/best_fit", Strategy::BestFit},
          {"packOpenb/baseline_kube_scheduler", std::nullopt}})
        benchmark::RegisterBenchmark(name, packOpenb, packing)->Unit(benchmark::kSecond)->Iterations(kSeeds);
    return true;
}();

} // namespace
