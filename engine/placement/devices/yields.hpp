#pragma once

#include "engine/placement/devices/ledger.hpp"

#include <array>

namespace stowage::placement {

constexpr std::size_t kMostNeeds = 16;

/// A number for each need.
using Counts = std::array<std::uint8_t, kMostNeeds>;

/// Devices that compete for the same counters, over a ledger of their own, so that two GPUs in one state are equal.
struct Family {
    struct Source {
        std::vector<Debit> debits;
        unsigned needs = 0; ///< A bit for each that it can serve.
        int uses = 0;       ///< How often it may be taken, if the ledger allows.

        auto operator<=>(const Source&) const = default;
    };

    Counts wanted{};
    Ledger ledger;
    std::vector<Source> sources;

    auto operator<=>(const Family&) const = default;
};

/// What a family can give at once: every way that no other betters. Where there are too many ways to work out, it is
/// said to give all that is wanted. `effort` grows by the work done.
std::vector<Counts> yieldsOf(const Family& family, std::int64_t& effort);

} // namespace stowage::placement
