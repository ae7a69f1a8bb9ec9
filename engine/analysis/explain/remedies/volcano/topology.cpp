#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/controllers/volcano/volcano.hpp"

namespace stowage::analysis::remedies {

void ofVolcanoTopology(Situation& situation) {
    if (!situation.mayLackRoom() ||
        !controllers::volcanoScheduler().isFor(situation.run.world(), situation.cluster[situation.pod]))
        return;
    const std::size_t earlier = situation.proposals.size();
    constexpr int kMostTiers = 8;
    const std::vector<api::ObjectKey> keys = groupWriters(situation);
    for (const std::string field : {"highestTierAllowed", "volcano.sh/network-topology-highest-tier"}) {
        const int tier = countIn(firstWritten(situation, keys, field), -1);
        if (tier < 0) continue;
        situation.propose(
            Step{FixKind::Widen, field,
                 [=](Draft& draft, int amount) {
                     for (const api::ObjectKey& key : keys)
                         draft.edit(key, [&](Value& object) {
                             forEachMap(object, [&](Value& map) {
                                 if (countIn(map[field], -1) == tier)
                                     map.set(field, Value(map[field].type(), std::to_string(tier + amount)));
                             });
                         });
                     return fmt::format("widen its network topology from tier {} to tier {}", tier, tier + amount);
                 },
                 1, kMostTiers});
    }
    situation.propose(onMaps("make its network topology soft", keys, [](Value& map) {
        if (map.key() == "networkTopology") map.set("mode", textValue("soft"));
        if (map.find("volcano.sh/network-topology-highest-tier"))
            map.set("volcano.sh/network-topology-mode", textValue("soft"));
    }));
    situation.propose(onMaps("make its anti-affinity to other PodGroups a preference", keys, [](Value& map) {
        if (map.key() != "podGroupAntiAffinity") return;
        for (Value term : std::vector(map["required"].children())) {
            term.set("weight", Value::number(100));
            map.member("preferred").append(std::move(term));
        }
        map.erase("required");
    }));
    markAsTopology(situation, earlier);
}

} // namespace stowage::analysis::remedies
