#pragma once

#include "engine/api/scheduler_config.hpp"

namespace stowage::api {

/// The arguments of WhatIfGpuPacking.
struct PackingArguments {
    enum class Strategy : std::uint8_t { LeastFragmentation, BestFit };

    Strategy strategy = Strategy::LeastFragmentation;
};

/// Empty unless the profile scores with WhatIfGpuPacking.
inline std::optional<PackingArguments::Strategy> packingOf(const SchedulerProfile& profile) {
    if (profile.weights[Plugin::WhatIfGpuPacking] == 0) return std::nullopt;
    return profile.packing ? profile.packing->strategy : PackingArguments().strategy;
}

} // namespace stowage::api
