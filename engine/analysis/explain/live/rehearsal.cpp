#include "engine/analysis/explain/live/procedure.hpp"
#include "engine/api/node_pool.hpp"
#include "engine/manifest/document/recorded.hpp"

#include <algorithm>

namespace stowage::analysis {
namespace {

using Entry = Procedure::Entry;
using namespace std::chrono_literals;

/// As its source would make it. A pod of an owner that the input lacks stays that owner's.
Value remade(const Entry& entry) {
    Value object = asNew(entry.after);
    object.erase("status");
    if (entry.key.kind == "Pod") object.member("spec").erase("nodeName");
    if (const Value& owners = entry.after["metadata"]["ownerReferences"]; !owners.isNull())
        object.member("metadata").set("ownerReferences", owners);
    return object;
}

/// A name is free again when the pod that has it is gone.
Duration graceOf(const Entry& entry, const cluster::Cluster& cluster) {
    const cluster::PodId pod =
        entry.key.kind == "Pod" ? cluster.findPod({entry.key.ns, entry.key.name}) : cluster::PodId();
    return pod && cluster[pod].node ? cluster[pod].spec->gracePeriod + 1s : Duration{0};
}

std::vector<Action> actionsOf(const Procedure& procedure, const Written& input, const cluster::Cluster& cluster,
                              Time at) {
    const std::set<int> purchases = procedure.partsThatBuyNodes();
    std::vector<Action> actions;
    std::map<Time, Value> applied;
    for (const Entry& entry : procedure.entries) {
        if (!entry.isRecreated() && !input.hasAPast(entry.key)) continue;
        const Duration delay = purchases.contains(entry.part) ? api::NodePool().provisionDelay
                               : entry.isRecreated()          ? graceOf(entry, cluster)
                                                              : Duration{0};
        applied[at + delay].append(entry.isRecreated() ? remade(entry) : manifest::notForApply(entry.after));
        if (entry.isRecreated() && (entry.key != procedure.refused || entry.key.kind != "Pod"))
            actions.push_back({at, "delete", manifest::referenceTo(entry.before)});
    }
    // A group goes only after its members.
    std::stable_partition(actions.begin(), actions.end(), [](const Action& action) {
        return !action.argument["apiVersion"].text().starts_with("scheduling.k8s.io/");
    });
    for (auto& [time, objects] : applied) actions.push_back({time, "apply", std::move(objects)});
    for (const cluster::PodId pod : procedure.replacedPods)
        actions.push_back({at, "delete", referenceTo(cluster[pod])});
    return actions;
}

} // namespace

std::vector<Value> objectsOf(const Draft& draft, const Procedure& procedure, const cluster::Cluster& cluster, Time at) {
    const Written& input = draft.input();
    std::vector<Value> objects = draft.rewrittenFromTheStart();
    for (Value& object : objects) object = manifest::notForApply(std::move(object));
    std::vector<Action> actions = input.isSnapshot() ? actionsOf(procedure, input, cluster, at) : std::vector<Action>();
    actions.insert(actions.end(), draft.actions().begin(), draft.actions().end());
    if (actions.empty() && !draft.changesScenario()) return objects;
    Value& scenario = objects.emplace_back(draft.scenario());
    for (const Action& action : actions)
        scenario.member("spec")
            .member("timeline")
            .append(Value::map({{"at", textValue(formatDuration(action.at))},
                                {action.name == "evict" ? std::string_view("delete") : action.name, action.argument}}));
    return objects;
}

} // namespace stowage::analysis
