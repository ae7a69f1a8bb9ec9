#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/api/kai.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace stowage::analysis::remedies {
namespace {

using Levels = std::vector<api::kai::Topology::Level>;

/// The annotation of an owner, and the field of a PodGroup.
struct KaiFields {
    std::string_view topology, required, preferred;
};
constexpr KaiFields kKaiFields[] = {{"kai.scheduler/topology", "kai.scheduler/topology-required-placement",
                                     "kai.scheduler/topology-preferred-placement"},
                                    {"topology", "requiredTopologyLevel", "preferredTopologyLevel"},
                                    {"kai.scheduler/topology", "kai.scheduler/segment-topology-required-placement",
                                     "kai.scheduler/segment-topology-preferred-placement"}};

Step renamingForKai(const Situation& situation, std::string_view what, Name from, Name to) {
    return editing(FixKind::Correct, fmt::format("correct its {} from {} to {}", what, from, to),
                   groupWriters(situation), [from, to](Value& object) {
                       for (const KaiFields& fields : kKaiFields)
                           for (const std::string_view field : {fields.topology, fields.required, fields.preferred})
                               replacing(std::string(field), from, to)(object);
                   });
}

void correctKaiTopology(Situation& situation) {
    const cluster::Registry& objects = situation.cluster.objects();
    const Name missing = situation.missingName("Topology");
    if (const Name meant = nearestName(missing, namesOf(objects.all<api::kai::Topology>()));
        !missing.empty() && !meant.empty())
        situation.propose(renamingForKai(situation, "topology", missing, meant));
    const auto* unusable = situation.why.as<cluster::UnusableTopology>();
    const auto* topology = unusable ? objects.find<api::kai::Topology>(unusable->topology) : nullptr;
    if (!topology || unusable->isWider) return;
    std::vector<Name> labels;
    for (const api::kai::Topology::Level& level : topology->levels) {
        labels.push_back(level.label);
        // `rack` for `example.com/rack`.
        if (level.label.view().ends_with("/" + unusable->level.str()))
            return situation.propose(renamingForKai(situation, "level", unusable->level, level.label));
    }
    if (const Name meant = nearestName(unusable->level, labels); !meant.empty())
        situation.propose(renamingForKai(situation, "level", unusable->level, meant));
}

void loosenKaiTopology(Situation& situation) {
    const std::size_t earlier = situation.proposals.size();
    const std::vector<api::ObjectKey> keys = groupWriters(situation);
    for (const KaiFields& fields : kKaiFields) {
        const Name required(firstWritten(situation, keys, fields.required).text());
        const auto* topology = situation.cluster.objects().find<api::kai::Topology>(
            Name(firstWritten(situation, keys, fields.topology).text()));
        if (required.empty() || !topology) continue;
        const auto require = [fields, required](Name wider) {
            return [=](Value& map) {
                if (required != map[fields.required].text()) return;
                if (!map.find(fields.preferred)) map.set(fields.preferred, textValue(required));
                wider.empty() ? map.erase(fields.required) : void(map.set(fields.required, textValue(wider)));
            };
        };
        const Levels& levels = topology->levels;
        const auto own = std::ranges::find_if(
            levels, [required](const auto& each) { return each.label == required || each.alias == required; });
        if (own != levels.end() && own != levels.begin())
            situation.propose(onMaps(fmt::format("require one {}, and only prefer one {}", own[-1].label, required),
                                     keys, require(own[-1].label)));
        situation.propose(onMaps(fmt::format("prefer one {}, and do not require it", required), keys, require({})));
    }
    markAsTopology(situation, earlier);
}

void supplyKaiGroup(Situation& situation, const cluster::Group& group) {
    std::vector<Name> others = namesOf(situation.cluster.objects().all<api::kai::PodGroup>(group.ns));
    if (const Name meant = nearestName(group.name, others); !meant.empty())
        situation.propose(situation.onObjects(FixKind::Correct,
                                              fmt::format("correct its group from {} to {}", group.name, meant),
                                              replacing(api::kai::kGroupAnnotation.str(), group.name, meant)));
    const Name queue = situation.cluster[situation.pod].labels.valueOf(api::kai::kQueueLabel);
    const auto size = std::ssize(group.members);
    situation.propose(
        creating(newObject("scheduling.run.ai/v2alpha2", "PodGroup", group.ns, group.name,
                           Value::map({{"queue", textValue(queue.empty() ? api::kai::kDefaultQueue : queue)},
                                       {"minMember", Value::number(size)}})),
                 fmt::format(", as a gang of {}", size)));
}

/// In steps of a twentieth of what it asks for.
void shrinkFraction(Situation& situation, const api::kai::Fraction& fraction) {
    constexpr int kSteps = 20;
    const bool isByShare = fraction.share > 0;
    const auto apply = [isByShare, fraction, keys = situation.writers](Draft& draft, int amount) {
        const std::string key = isByShare ? "gpu-fraction" : "gpu-memory";
        const auto textOf = [&](int steps) {
            return isByShare
                       ? fmt::format("{:g}",
                                     std::max(1.0, std::floor(fraction.share * 100 * steps / kSteps + 1e-9)) / 100)
                       : std::to_string(std::max<std::int64_t>(1, fraction.memory / kSteps * steps));
        };
        for (const api::ObjectKey& each : keys)
            draft.edit(each, [&](Value& object) {
                forEachMap(object, [&](Value& map) {
                    if (map.key() == "annotations" && map.find(key)) map.set(key, textValue(textOf(kSteps - amount)));
                });
            });
        return fmt::format("lower its {} from {} to {}", key,
                           isByShare ? fmt::format("{:g}", fraction.share) : std::to_string(fraction.memory),
                           textOf(kSteps - amount));
    };
    situation.propose(Step{FixKind::Shrink, "fraction", apply, 1, kSteps - 1});
}

} // namespace

void mendKaiWorkload(Situation& situation) {
    const cluster::Pod& pod = situation.cluster[situation.pod];
    if (pod.group && !situation.cluster[pod.group].object)
        return supplyKaiGroup(situation, situation.cluster[pod.group]);
    if (const auto* unpaid = situation.why.as<cluster::ClaimOfNoQueue>())
        situation.propose(editing(
            FixKind::Correct, fmt::format("label the claim {} with the queue {}", unpaid->claim, unpaid->queue),
            {keyOf("resource.k8s.io", "ResourceClaim", pod.ns, unpaid->claim)}, [queue = unpaid->queue](Value& claim) {
                claim.member("metadata").member("labels").set(api::kai::kQueueLabel.view(), textValue(queue));
            }));
    correctKaiTopology(situation);
    if (!situation.mayLackRoom()) return;
    loosenKaiTopology(situation);
    if (const auto fraction = api::kai::fractionAskedBy(*pod.spec, pod.annotations))
        shrinkFraction(situation, *fraction);
}

} // namespace stowage::analysis::remedies
