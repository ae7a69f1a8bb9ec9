#pragma once

#include "engine/core/time.hpp"

#include <map>
#include <optional>
#include <string>

namespace stowage::simulation {

/// What the command line may say. Each wins over the Scenario.
struct Options {
    std::optional<Time> until;
    std::optional<int> kubernetesMinor;
    std::map<std::string, bool> featureGates;
    std::optional<std::uint64_t> seed;

    bool keepScores = false; ///< Remember each placement's leading nodes, for the inspector.
    bool plain = false;      ///< Use no cache and no pruning: the slow twin that tests hold the fast path to.
};

} // namespace stowage::simulation
