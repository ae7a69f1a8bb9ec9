#pragma once

#include <benchmark/benchmark.h>
#include <sys/resource.h>

namespace stowage::test {

inline void notePeakMemory(benchmark::State& state) {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    state.counters["peak MiB so far"] = static_cast<double>(usage.ru_maxrss) / 1024;
}

} // namespace stowage::test
