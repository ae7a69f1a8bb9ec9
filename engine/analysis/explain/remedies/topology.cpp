#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/api/names.hpp"
#include "engine/api/operator_workloads.hpp"

#include <algorithm>

namespace stowage::analysis::remedies {
namespace {

using cluster::Cause;

constexpr std::string_view kRequired = "requiredDuringSchedulingIgnoredDuringExecution";

bool namesAPlace(Name key) {
    return std::ranges::any_of(std::array{"rack", "block", "zone", "region", "topology", "spine", "clique", "domain"},
                               [key](const char* word) { return key.view().find(word) != std::string_view::npos; });
}

/// The narrowest label whose domains each hold several of the key's whole. Empty if there is none.
Name widerLevel(const cluster::Cluster& cluster, Name key) {
    std::map<Name, std::map<Name, std::set<Name>>> parents; ///< By wider key, then by the key's own value.
    for (const cluster::NodeId id : cluster.nodeOrder())
        if (const Name* own = cluster[id].labels().find(key))
            for (const auto& [other, value] : cluster[id].labels())
                if (namesAPlace(other)) parents[other][*own].insert(value);
    Name best;
    std::size_t most = 0;
    for (const auto& [other, byValue] : parents) {
        std::set<Name> domains;
        bool nests = true;
        for (const auto& [own, values] : byValue) {
            nests &= values.size() == 1;
            domains.insert(*values.begin());
        }
        if (!nests || domains.size() >= byValue.size() || domains.size() <= most) continue;
        best = other;
        most = domains.size();
    }
    return best;
}

void widenGang(Situation& situation) {
    const cluster::Cluster& cluster = situation.cluster;
    std::set<cluster::GroupId> seen;
    for (cluster::GroupId id = cluster[situation.pod].group; id && cluster[id].object && seen.insert(id).second;
         id = cluster[id].parent) {
        const Name key = cluster[id].object->policy.topologyKey;
        if (key.empty()) continue;
        const auto changing = [key](Name wider) {
            return [key, wider](Value& map) {
                const std::vector<Value>& levels = map["schedulingConstraints"]["topology"].children();
                if (levels.empty() || key != levels[0]["key"].text()) return;
                wider.empty() ? map.erase("schedulingConstraints")
                              : replacing("key", key, wider)(map.member("schedulingConstraints"));
            };
        };
        if (const Name wider = widerLevel(cluster, key); !wider.empty())
            situation.propose(onMaps(fmt::format("widen its topology constraint from {} to {}", key, wider),
                                     groupWriters(situation), changing(wider)));
        situation.propose(
            onMaps(fmt::format("drop its topology constraint on {}", key), groupWriters(situation), changing({})));
    }
}

void loosenSpread(Situation& situation, Name key) {
    constexpr int kMostSkew = 1000;
    const auto onConstraint = [key](Rewrite rewrite) {
        return [key, rewrite = std::move(rewrite)](Value& object) {
            for (Value* spec : podSpecsOf(object))
                for (Value& constraint : itemsOf(*spec, "topologySpreadConstraints"))
                    if (key == constraint["topologyKey"].text() &&
                        constraint["whenUnsatisfiable"].text() != "ScheduleAnyway")
                        rewrite(constraint);
        };
    };
    situation.propose(situation.onObjects(FixKind::Widen,
                                          fmt::format("make its spread over {} a preference (ScheduleAnyway)", key),
                                          onConstraint([](Value& constraint) {
                                              constraint.set("whenUnsatisfiable", textValue("ScheduleAnyway"));
                                              constraint.erase("minDomains");
                                          })));
    situation.propose(Step{FixKind::Widen, fmt::format("skew {}", key),
                           [=, keys = situation.writers](Draft& draft, int amount) {
                               int skew = 1;
                               for (const api::ObjectKey& writer : keys)
                                   draft.edit(writer, onConstraint([&](Value& constraint) {
                                                  skew = countIn(constraint["maxSkew"], 1);
                                                  constraint.set("maxSkew", Value::number(skew + amount));
                                              }));
                               return fmt::format("raise maxSkew over {} from {} to {}", key, skew, skew + amount);
                           },
                           1, std::min(kMostSkew, situation.missing + 1)});
}

Rewrite preferring(std::string kind) {
    return [kind = std::move(kind)](Value& map) {
        if (map.key() != kind) return;
        for (const Value& term : std::vector(map[kRequired].children()))
            map.member("preferredDuringSchedulingIgnoredDuringExecution")
                .append(Value::map({{"weight", Value::number(100)}, {"podAffinityTerm", term}}));
        map.erase(kRequired);
    };
}

void loosenNeighbours(Situation& situation) {
    std::set<Name> spreads;
    std::set<Cause> causes;
    for (const Prospect* prospect : situation.nearestKinds()) {
        for (const cluster::Rejection& each : prospect->blockers) {
            causes.insert(each.cause);
            if (each.cause == Cause::SpreadSkew || each.cause == Cause::SpreadLabelMissing)
                spreads.insert(each.subject);
        }
    }
    // The members of a gang may each fit, and still be in one another's way.
    if (situation.why.waitingOn == cluster::WaitingOn::Gang) {
        causes.insert(Cause::PodAntiAffinity);
        for (const api::SpreadConstraint& constraint : situation.shape().spread) spreads.insert(constraint.topologyKey);
    }
    for (const Name key : spreads) loosenSpread(situation, key);
    if (causes.contains(Cause::PodAffinity))
        situation.propose(onMaps("make its pod affinity a preference", situation.writers, preferring("podAffinity")));
    if (causes.contains(Cause::PodAntiAffinity) || causes.contains(Cause::ExistingAntiAffinity)) {
        situation.propose(
            onMaps("make its pod anti-affinity a preference", situation.writers, preferring("podAntiAffinity")));
        situation.propose(
            onMaps("let its groups share a domain (drop exclusive-topology)", situation.writers, [](Value& map) {
                map.erase(api::kExclusiveJobTopology.view());
                map.erase("leaderworkerset.sigs.k8s.io/exclusive-topology");
            }));
    }
}

} // namespace

Step onMaps(std::string description, std::vector<api::ObjectKey> keys, Rewrite visit) {
    return editing(FixKind::Widen, std::move(description), std::move(keys),
                   [visit = std::move(visit)](Value& object) { forEachMap(object, visit); });
}

/// The first value that the member has in what the keys name; null if it has none.
Value firstWritten(const Situation& situation, const std::vector<api::ObjectKey>& keys, std::string_view member) {
    constexpr std::size_t kMostRead = 8;
    Value found;
    for (std::size_t i = 0; i < keys.size() && found.isNull(); ++i) {
        if (i >= kMostRead && keys[i].kind == "Pod") continue;
        Value object = Draft(situation.input).read(keys[i]);
        forEachMap(object, [&](Value& map) {
            if (found.isNull()) found = map[member];
        });
    }
    return found;
}

Name requiredDomainOf(const Situation& situation) {
    const cluster::GroupId group = situation.cluster[situation.pod].group;
    if (group && situation.cluster[group].object) return situation.cluster[group].object->policy.topologyKey;
    return Name(firstWritten(situation, situation.writers, "kueue.x-k8s.io/podset-required-topology").text());
}

void markAsTopology(Situation& situation, std::size_t first) {
    for (Proposal& proposal : std::span(situation.proposals).subspan(first)) proposal.front().rule = "topology";
}

void ofGangTopology(Situation& situation) {
    const std::size_t earlier = situation.proposals.size();
    if (situation.mayLackRoom() || situation.invalid(cluster::InvalidSpec::Fault::SpansDomains)) widenGang(situation);
    markAsTopology(situation, earlier);
}

void ofNeighbours(Situation& situation) {
    if (situation.mayLackRoom()) loosenNeighbours(situation);
}

} // namespace stowage::analysis::remedies
