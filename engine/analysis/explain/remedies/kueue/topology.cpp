#include "engine/analysis/explain/remedies/remedies.hpp"

#include <algorithm>

namespace stowage::analysis::remedies {

void ofKueueTopology(Situation& situation) {
    if (!situation.pod || (!situation.mayLackRoom() && !situation.why.as<cluster::NoFlavorSuits>())) return;
    const std::size_t earlier = situation.proposals.size();
    for (const std::string annotation :
         {"kueue.x-k8s.io/podset-required-topology", "kueue.x-k8s.io/podset-slice-required-topology"}) {
        const Name level(firstWritten(situation, situation.writers, annotation).text());
        if (level.empty()) continue;
        for (const auto* topology : situation.cluster.objects().all<api::kueue::Topology>()) {
            const auto own = std::ranges::find(topology->levels, level);
            const Name other = own == topology->levels.end()     ? nearestName(level, topology->levels)
                               : own == topology->levels.begin() ? Name()
                                                                 : *std::prev(own);
            if (!other.empty())
                situation.propose(situation.onObjects(FixKind::Widen,
                                                      fmt::format("require one {} in place of one {}", other, level),
                                                      replacing(annotation, level, other)));
        }
        const bool isOfSlices = annotation.find("slice") != std::string::npos;
        const bool isKnown = std::ranges::none_of(mismatchesOf(situation.why), [](const cluster::FlavorMismatch& each) {
            using enum cluster::FlavorMismatch::Kind;
            return each.kind == NoTopology || each.kind == OnlyTopology || each.kind == NoLevel;
        });
        situation.propose(
            onMaps(fmt::format(fmt::runtime(isKnown && !isOfSlices ? "prefer one {}, and stop requiring it"
                                                                   : "stop requiring one {}"),
                               level),
                   situation.writers, [=](Value& map) {
                       if (!map.find(annotation)) return;
                       if (isKnown && !isOfSlices)
                           map.set("kueue.x-k8s.io/podset-preferred-topology", Value(map[annotation]));
                       if (isOfSlices) map.erase("kueue.x-k8s.io/podset-slice-size");
                       map.erase(annotation);
                   }));
    }
    markAsTopology(situation, earlier);
}

} // namespace stowage::analysis::remedies
