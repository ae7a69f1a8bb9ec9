#pragma once

#include "engine/analysis/review/review.hpp"
#include "engine/manifest/document/reader.hpp"
#include "engine/simulation/options.hpp"

namespace stowage::analysis::review {

struct Difference {
    enum class Change : std::uint8_t { Added, Removed, Changed };

    Change change = Change::Changed;
    api::ObjectKey key;
    std::string detail;
};
std::string_view toString(Difference::Change change);

/// Nodes first and pods last. A node's slices count as part of it. Left out are the API server's bookkeeping, kinds
/// that are not modelled, those that a snapshot could not read, and whatever a controller owns, other than pods.
std::vector<Difference> differencesBetween(const manifest::Document& before, const manifest::Document& after);

/// A cause of waiting in either snapshot. The arrays are of before and after.
struct CauseChange {
    std::string title;
    std::array<int, 2> pods{};
    std::array<double, 2> gpus{};
};

struct SnapshotDiff {
    std::array<std::string, 2> takenAt;
    std::array<Totals, 2> totals;
    std::vector<CauseChange> causes; ///< Those that changed, the greatest change in GPUs first.
    std::vector<Difference> objects;
};

/// The totals and the causes are those of each document's first instant.
manifest::Read<SnapshotDiff> diffSnapshots(const manifest::Document& before, const manifest::Document& after,
                                           const simulation::Options& options = {});

} // namespace stowage::analysis::review
