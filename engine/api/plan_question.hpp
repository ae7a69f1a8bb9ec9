#pragma once

#include "engine/api/object.hpp"

#include <array>
#include <limits>

namespace stowage::api {

/// The kind `Plan`: what may be bought, and what it must achieve.
struct PlanQuestion : Object {
    enum class Terms : std::uint8_t { Owned, Reserved, OnDemand };
    enum class Goal : std::uint8_t { Cheapest, BestService };
    enum class Quotas : std::uint8_t { None, Fixed, Borrowing };
    enum class Policy : std::uint8_t { Packing, Mig, Borrowing };
    static constexpr std::array<std::string_view, 3> kTermsNames{"Owned", "Reserved", "OnDemand"};
    static constexpr std::array<std::string_view, 3> kPolicyNames{"Packing", "MIG", "Borrowing"};
    static constexpr int kAnySize = std::numeric_limits<int>::max();

    /// One pool, whose size is to be chosen.
    struct Candidate {
        Name name;
        Name machine;
        Terms terms = Terms::Reserved;
        double pricePerHour = 0; ///< For each node, with its purchase spread over its lifetime.
        double kilowatts = 0;
        int nodesPerRack = 0;
        std::vector<int> sizes; ///< Rising. On demand, the most that the autoscaler may order.
    };

    /// For the jobs that are too large for the target before.
    struct WaitTarget {
        int upToGpus = kAnySize;
        Duration p95{0};
    };

    std::vector<Candidate> candidates;
    std::vector<WaitTarget> waits;
    std::optional<Duration> inferenceShort; ///< The longest that a service may lack a replica.
    bool rackLost = false;
    Goal goal = Goal::Cheapest;
    std::optional<double> mostCostPerHour;
    std::optional<double> mostKilowatts;
    int seeds = 3;
    Quotas quotas = Quotas::None;
    std::vector<Policy> policies;
    int effort = 1000; ///< The most designs that one sweep simulates.
};

} // namespace stowage::api
