#include "engine/controllers/health/taint_timing.hpp"

#include <algorithm>

namespace stowage::controllers {

bool retime(std::vector<cluster::TimedTaint>& timed, const std::vector<api::Taint>& taints, Time now) {
    if (std::ranges::equal(timed, taints, {}, &cluster::TimedTaint::taint)) return false;
    std::vector<cluster::TimedTaint> next;
    for (const api::Taint& taint : taints) {
        const auto had = std::ranges::find(timed, taint, &cluster::TimedTaint::taint);
        next.push_back({taint, had == timed.end() ? now : had->addedAt});
    }
    timed = std::move(next);
    return true;
}

Time evictionTime(const std::vector<cluster::TimedTaint>& taints, std::span<const api::Toleration> tolerations,
                  Time arrivedAt, bool onDevice) {
    Time earliest = kNever;
    for (const auto& [taint, addedAt] : taints) {
        if (taint.effect != api::TaintEffect::NoExecute) continue;
        std::optional<Duration> stay;
        for (const api::Toleration& toleration : tolerations) {
            if (!toleration.tolerates(taint)) continue;
            const Duration allowed = toleration.stay.value_or(kNever);
            // On a node the first match counts. On a device the shortest does, unless one has no limit.
            if (!stay || (onDevice && *stay != kNever && (allowed == kNever || allowed < *stay))) stay = allowed;
        }
        earliest = std::min(earliest, (onDevice ? addedAt : std::max(addedAt, arrivedAt)) + stay.value_or(Duration{0}));
    }
    return earliest;
}

} // namespace stowage::controllers
