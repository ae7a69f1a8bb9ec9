#include "views/inspector/describe.hpp"

#include "engine/simulation/simulation.hpp"
#include "views/theme/text.hpp"

namespace stowage::views {

void describePlaceInLine(Sheet& sheet, const Engine& engine, const api::ObjectKey& key) {
    using controllers::Tenancy;
    const Tenancy tenancy = engine.playback->simulation().tenancy();
    const auto turn = std::ranges::find(tenancy.turns, key, &Tenancy::Turn::workload);
    const auto cached = std::ranges::find(tenancy.cached, key, &Tenancy::CachedJob::workload);
    if (turn == tenancy.turns.end() && cached == tenancy.cached.end()) return;
    sheet.heading("In its queue");
    if (turn != tenancy.turns.end()) {
        const auto ahead = std::count_if(tenancy.turns.begin(), turn,
                                         [&](const Tenancy::Turn& each) { return each.queue == turn->queue; });
        sheet.fact("Place", qformat("number {} in {}", ahead + 1, turn->queue));
        sheet.fact("Before the next", qstr(turn->reason));
    }
    if (cached == tenancy.cached.end()) return;
    sheet.fact("Set aside",
               qformat("{} has cached it as unschedulable. It waits for {}.", cached->by, cached->waitsFor),
               Tone::Warning);
    if (cached->retryAt < kNever) sheet.fact("Tried anyway", qformat("at {}", clockTime(cached->retryAt)));
}

} // namespace stowage::views
