#pragma once

#include "engine/placement/devices/problem.hpp"

namespace stowage::placement {

struct Choice {
    const AllocationProblem::Request* request = nullptr;
    const AllocationProblem::Option* option = nullptr;
    const AllocationProblem::Candidate* candidate = nullptr;
};

struct SearchResult {
    enum class Outcome : std::uint8_t { Found, NoFit, GaveUp, Error };

    Outcome outcome = Outcome::NoFit;
    std::vector<Choice> choices;
    std::string error;
};

/// Depth first, in upstream's order. Pruning skips only branches that hold no answer, so it changes no result.
SearchResult searchDevices(const AllocationProblem& problem, bool prune);

/// Whether a device can join those already chosen under a constraint.
bool meetsConstraint(const api::DeviceConstraint& constraint, const api::Device& device,
                     std::span<const api::Device* const> chosen);

} // namespace stowage::placement
