#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/api/kai.hpp"
#include "engine/api/policy.hpp"
#include "engine/cluster/group_tree.hpp"
#include "engine/core/text.hpp"
#include "engine/simulation/obstacles.hpp"

#include <algorithm>

namespace stowage::analysis::remedies {
namespace {

using cluster::Group;

constexpr std::string_view kQuorumFields =
    "minCount minGroupCount minMember minAvailable scheduling.volcano.sh/group-min-member "
    "kai.scheduler/batch-min-member";

api::ObjectKey writerOf(const Group& group) {
    switch (group.kind) {
    case Group::Kind::Pods: return keyOf("scheduling.k8s.io", "PodGroup", group.ns, group.name);
    case Group::Kind::Composite: return keyOf("scheduling.k8s.io", "CompositePodGroup", group.ns, group.name);
    case Group::Kind::FromTemplate: return keyOf("scheduling.k8s.io", "Workload", group.ns, group.link.workload);
    case Group::Kind::Coscheduling: return keyOf("scheduling.x-k8s.io", "PodGroup", group.ns, group.name);
    case Group::Kind::External: break;
    }
    return keyOf(group.apiGroup.view(), "PodGroup", group.ns, group.name);
}

Value gangOf(const char* field, int count) {
    return Value::map({{"gang", Value::map({{field, Value::number(count)}})}});
}

void supplyTemplate(Situation& situation, const Group& group, int size) {
    const api::ObjectKey key = writerOf(group);
    const Value entry = Value::map({{"name", textValue(group.link.podGroup)}, {"policy", gangOf("minCount", size)}});
    if (situation.input.has(key))
        return situation.propose(
            editing(FixKind::Create, fmt::format("add the group {} to the Workload {}", group.link.podGroup, key.name),
                    {key}, [entry](Value& object) { object.member("spec").member("podGroups").append(entry); }));
    situation.propose(creating(newObject("scheduling.k8s.io/v1alpha1", "Workload", key.ns, key.name,
                                         Value::map({{"podGroups", Value::list({entry})}})),
                               fmt::format(", with a gang of {}", size)));
}

void supplyGroup(Situation& situation, const Group& group) {
    const bool isComposite = group.kind == Group::Kind::Composite;
    const int size = std::max(1, static_cast<int>(isComposite ? group.children.size() : group.members.size()));
    if (group.kind == Group::Kind::FromTemplate) return supplyTemplate(situation, group, size);

    std::vector<Name> others;
    for (const Group& other : situation.cluster.groups())
        if (other.kind == group.kind && other.ns == group.ns && other.object) others.push_back(other.name);
    if (const Name meant = nearestName(group.name, others); !meant.empty() && !isComposite)
        situation.propose(
            situation.onObjects(FixKind::Correct, fmt::format("correct its group from {} to {}", group.name, meant),
                                [name = group.name, meant](Value& object) {
                                    for (const char* field : {"podGroupName", "scheduling.k8s.io/group-name",
                                                              "scheduling.x-k8s.io/pod-group"})
                                        replacing(field, name, meant)(object);
                                }));

    const api::ObjectKey key = writerOf(group);
    const bool isNative = key.group == "scheduling.k8s.io";
    const std::string version = isNative && !isComposite
                                    ? std::string(api::groupApiVersion(situation.cluster.release().minor()))
                                    : fmt::format("{}/{}", key.group,
                                                  isComposite                               ? "v1alpha3"
                                                  : group.kind == Group::Kind::Coscheduling ? "v1alpha1"
                                                                                            : "v1beta1");
    const Value spec =
        isNative ? Value::map({{"schedulingPolicy", gangOf(isComposite ? "minGroupCount" : "minCount", size)}})
                 : Value::map({{"minMember", Value::number(size)}});
    situation.propose(
        creating(newObject(version, key.kind.view(), key.ns, key.name, spec), fmt::format(", as a gang of {}", size)));
}

/// Takes pods from the largest part of a workload. False if it has no part that can spare them.
bool takePods(Value& object, int pods) {
    Value* largest = nullptr;
    std::string field;
    forEachMap(object, [&](Value& map) {
        for (const char* name : {"parallelism", "replicas", "numNodes"})
            if (countIn(map[name], 0) > (largest ? countIn((*largest)[field], 0) : pods)) {
                largest = &map;
                field = name;
            }
    });
    if (!largest) return false;
    const int size = countIn((*largest)[field], 0);
    for (const std::string& name : {field, std::string("completions"), std::string("minAvailable")})
        if (const int own = countIn((*largest)[name], 0); own > size - pods && own <= size)
            largest->set(name, Value::number(size - pods));
    return true;
}

/// With `members` above 0 the workload is cut down to the new quorum too, since pods beyond it would only wait.
Step lowering(const Situation& situation, const Group& group, int quorum, int guess, int members) {
    std::vector<api::ObjectKey> keys{writerOf(group)};
    const api::ObjectKey owner = situation.cluster[situation.cluster[situation.pod].root].object->key;
    if (group.kind != Group::Kind::Composite) keys.push_back(owner);
    const char* word = group.kind == Group::Kind::Composite     ? "minGroupCount"
                       : group.kind < Group::Kind::Coscheduling ? "minCount"
                       : owner.group == "batch.volcano.sh"      ? "minAvailable"
                                                                : "minMember";
    auto apply = [=, name = situation.input.has(keys[0]) ? keys[0].name : owner.name](Draft& draft, int amount) {
        const int lower = quorum - amount;
        for (const api::ObjectKey& key : keys)
            draft.edit(key, [&](Value& object) {
                forEachMap(object, [&](Value& map) {
                    for (const std::string_view field : split(kQuorumFields, ' '))
                        if (countIn(map[field], 0) == quorum)
                            map.set(field, Value(map[field].type(), std::to_string(lower)));
                });
            });
        bool isCut = false;
        if (members > lower) draft.edit(owner, [&](Value& object) { isCut |= takePods(object, members - lower); });
        return fmt::format("lower {} of {} from {} to {}{}", word, name, quorum, lower,
                           isCut ? fmt::format(", and run it with {} in place of {}", countOf(lower, "pod"), members)
                                 : "");
    };
    return {.kind = FixKind::Lower,
            .topic = fmt::format("lower {}", group.name),
            .apply = std::move(apply),
            .amount = std::clamp(guess, 1, quorum - 1),
            .most = quorum - 1,
            .keepsTheWork = std::ssize(group.members) < quorum};
}

int countFitting(Situation& situation) {
    std::vector<cluster::NodeId> nodes;
    for (const Prospect& prospect : situation.servers)
        if (prospect.blockers.empty()) nodes.push_back(prospect.node);
    cluster::Transaction trial(situation.sandbox.cluster());
    return static_cast<int>(std::ranges::count_if(situation.waiting, [&](cluster::PodId pod) {
        return static_cast<bool>(situation.sandbox.placeOnFirst(pod, nodes, nullptr, &trial));
    }));
}

/// Gives a class to every group of the tree, and to its pods.
Step rankingGang(const Situation& situation, const Group& top, FixKind kind, Name priorityClass,
                 std::string description) {
    std::vector<api::ObjectKey> keys = situation.writers;
    for (const Group& group : situation.cluster.groups())
        if (group.kind <= Group::Kind::Composite && rootOf(situation.cluster, group.id) == top.id)
            keys.push_back(writerOf(group));
    return editing(kind, std::move(description), std::move(keys), ranking(priorityClass));
}

/// Priority gives a gang no place in line for freed room, but lets it take the room back.
void outrank(Situation& situation, const Group& top, int rivals) {
    const api::PriorityClass* lowest = classAbove(situation.cluster, rivals);
    const Name name = lowest ? lowest->key.name : Name(fmt::format("above-{}", std::max(rivals, 0)));
    Proposal proposal;
    if (!lowest) {
        Value made = newObject("scheduling.k8s.io/v1", "PriorityClass", {}, name);
        made.set("value", Value::number(std::max(rivals, 0) + 1));
        proposal.push_back(creating(std::move(made)));
    }
    proposal.push_back(rankingGang(situation, top, FixKind::Widen, name,
                                   fmt::format("give the gang {}, so that it may preempt",
                                               lowest ? "the PriorityClass " + name.str() : "that class")));
    situation.propose(std::move(proposal));
}

/// A tree has one priority, and a PodGroup's must be that of its class.
void agreeOnPriority(Situation& situation, const Group& top) {
    const auto priorityOf = [&](cluster::PodId pod) { return situation.cluster[pod].shape->priority; };
    const Name highest = situation.cluster[std::ranges::max(situation.waiting, {}, priorityOf)].spec->priorityClass;
    if (!highest.empty())
        situation.propose(
            rankingGang(situation, top, FixKind::Correct, highest,
                        fmt::format("give the whole gang, groups and pods, the PriorityClass {}", highest)));
}

void waitForAllPods(Situation& situation, const cluster::PlacedByFirstPods& early) {
    Step step = onMaps(fmt::format("raise minCount from {} to {}, so that its pods choose where to go together",
                                   early.firstPods, early.fitThere),
                       groupWriters(situation), [count = early.fitThere](Value& map) {
                           if (map.find("schedulingConstraints"))
                               map.set("schedulingPolicy", gangOf("minCount", count));
                       });
    step.kind = FixKind::Correct;
    situation.propose(std::move(step));
}

/// Its pods have one claim between them where their group names the same template.
void shareClaim(Situation& situation, const cluster::TooFewDevices& few, const Group& top) {
    const cluster::Cluster& cluster = situation.cluster;
    for (const cluster::PodId id : membersUnder(cluster, top.id)) {
        const cluster::Pod& pod = cluster[id];
        const auto own = std::ranges::find(pod.spec->claims, few.claimTemplate, &api::ClaimReference::claimTemplate);
        if (own == pod.spec->claims.end() || cluster[pod.group].kind != Group::Kind::Pods) continue;
        const Value entry =
            Value::map({{"name", textValue(own->name)}, {"resourceClaimTemplateName", textValue(own->claimTemplate)}});
        return situation.propose(editing(FixKind::Correct,
                                         fmt::format("have the pods of the PodGroup {} share one claim from {}",
                                                     cluster[pod.group].name, few.claimTemplate),
                                         {writerOf(cluster[pod.group])}, [entry](Value& object) {
                                             object.member("spec").member("resourceClaims").append(entry);
                                         }));
    }
}

} // namespace

std::vector<api::ObjectKey> groupWriters(const Situation& situation) {
    std::vector<api::ObjectKey> keys = situation.writers;
    for (cluster::GroupId id = situation.cluster[situation.pod].group; id; id = situation.cluster[id].parent) {
        const api::ObjectKey key = writerOf(situation.cluster[id]);
        if (std::ranges::count(keys, key) > 0) break;
        keys.push_back(key);
    }
    return keys;
}

void ofGangs(Situation& situation) {
    const cluster::Cluster& cluster = situation.cluster;
    if (!situation.pod || !cluster[situation.pod].group) return;
    const Group& group = cluster[cluster[situation.pod].group];
    const Group& top = cluster[rootOf(cluster, group.id)];
    const bool wasRefused = !group.object && situation.input.has(writerOf(group));
    if (group.isNative() && (wasRefused || situation.why.reason == "SchedulerError")) agreeOnPriority(situation, top);
    if (!group.object && group.apiGroup == api::kai::kApiGroup) return;
    if (!group.object || !top.object) return supplyGroup(situation, group.object ? top : group);

    if (const auto* overtaken = situation.why.as<cluster::Overtaken>()) outrank(situation, top, overtaken->priority);
    if (const cluster::ConditionPtr why = simulation::Obstacles(situation.run.world()).behind(situation.assessment);
        why->as<cluster::TooFewDevices>())
        shareClaim(situation, *why->as<cluster::TooFewDevices>(), top);
    if (const auto* early = situation.why.as<cluster::PlacedByFirstPods>()) waitForAllPods(situation, *early);
    if (const int quorum = quorumOf(cluster, top); top.id != group.id && quorum > 1)
        situation.propose(lowering(situation, top, quorum, 1, 0));
    const int quorum = quorumOf(cluster, group), members = static_cast<int>(group.members.size());
    const bool hasStarted =
        std::ranges::count_if(group.members, [&](cluster::PodId id) { return cluster[id].isReady(); }) >= quorum;
    if (quorum <= 1 || hasStarted) return;
    if (members < quorum) return situation.propose(lowering(situation, group, quorum, quorum - members, 0));
    if (const int fit = group.fit > 0 ? group.fit : countFitting(situation); fit > 0)
        situation.propose(lowering(situation, group, quorum, quorum - fit, situation.isAboutOnePod ? 0 : members));
}

} // namespace stowage::analysis::remedies
