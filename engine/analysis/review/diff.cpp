#include "engine/analysis/review/diff.hpp"

#include "engine/simulation/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace stowage::analysis::review {

manifest::Read<SnapshotDiff> diffSnapshots(const manifest::Document& before, const manifest::Document& after,
                                           const simulation::Options& options) {
    SnapshotDiff diff;
    std::map<std::pair<cluster::WaitingOn, std::string>, CauseChange> causes;
    for (std::size_t side = 0; side < 2; ++side) {
        const manifest::Document& document = side == 0 ? before : after;
        const auto runInput = simulation::makeRunInput(document, options);
        if (!runInput) return tl::unexpected(runInput.error());
        simulation::Simulation simulation(*runInput);
        simulation.finishInstant();
        const Review review = reviewOf(simulation, document);
        diff.takenAt[side] = review.takenAt;
        diff.totals[side] = review.totals;
        for (const Cause& cause : review.causes) {
            CauseChange& change = causes[{cause.waitingOn, cause.pattern}];
            change.title = cause.title;
            change.pods[side] = cause.pods + cause.missingPods;
            change.gpus[side] = cause.gpus;
        }
    }
    const auto size = [](const CauseChange& change) {
        return std::pair(std::llround(std::abs(change.gpus[1] - change.gpus[0]) * 1e6),
                         std::abs(change.pods[1] - change.pods[0]));
    };
    for (auto& [key, change] : causes)
        if (size(change).first > 0 || size(change).second > 0) diff.causes.push_back(std::move(change));
    std::ranges::stable_sort(diff.causes, std::greater(), size);
    diff.objects = differencesBetween(before, after);
    return diff;
}

} // namespace stowage::analysis::review
