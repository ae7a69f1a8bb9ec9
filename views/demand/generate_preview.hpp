#pragma once

#include "engine/api/demand.hpp"
#include "views/charts/stack.hpp"

namespace stowage::views {

/// What a Demand draws from one seed, if nothing ever waits.
struct DemandPreview {
    Stack gpus; ///< A band for each service, then for each size of job.
    std::size_t jobs = 0;
    double gpuHours = 0; ///< Within the period.
    double peakGpus = 0;
    std::vector<std::pair<Name, double>> tenantHours; ///< The largest first.
};

DemandPreview previewOf(const api::Demand& demand, std::uint64_t seed);

} // namespace stowage::views
