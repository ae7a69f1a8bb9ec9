#include "engine/simulation/adoption.hpp"

#include "engine/api/workloads.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <unordered_map>

namespace stowage::simulation {
namespace {

bool wouldAdopt(const api::ReplicatedWorkload& set, const api::Pod& pod) {
    const std::string_view name = pod.key.name.view();
    const std::size_t dash = name.rfind('-');
    const bool isNamedForIt = set.key.name == name.substr(0, dash) && parseInteger(name.substr(dash + 1));
    return set.selector.matches(pod.labels) && (set.key.kind != "StatefulSet" || isNamedForIt);
}

} // namespace

void adoptOrphans(std::vector<api::ObjectPtr>& objects, Notices& notices) {
    // A Deployment's ReplicaSets select by a hash that no other pod has.
    std::unordered_map<Name, std::vector<const api::ReplicatedWorkload*>> byNamespace;
    for (const api::ObjectPtr& object : objects)
        if (!object->controller &&
            isOneOf(object->key.kind.view(), "ReplicaSet ReplicationController StatefulSet DaemonSet"))
            if (const auto* set = dynamic_cast<const api::ReplicatedWorkload*>(object.get());
                set && !set->selector.requirements.empty())
                byNamespace[set->key.ns].push_back(set);
    for (api::ObjectPtr& object : objects) {
        const auto pod = object->controller ? nullptr : api::as<api::Pod>(object);
        const auto sets = pod && !pod->deleting ? byNamespace.find(pod->key.ns) : byNamespace.end();
        if (sets == byNamespace.end()) continue;
        const auto found =
            std::ranges::find_if(sets->second, [&pod](const auto* set) { return wouldAdopt(*set, *pod); });
        if (found == sets->second.end()) continue;
        const api::Object& set = **found;
        if (set.timing.submitAt.value_or(Time{0}) > pod->timing.submitAt.value_or(Time{0})) {
            notices.push_back(pod->notice(
                Severity::Warning, fmt::format("the {} {}, which comes later, would adopt it; that is not modelled",
                                               set.key.kind, set.key.name)));
            continue;
        }
        const auto adopted = std::make_shared<api::Pod>(*pod);
        adopted->controller = {set.apiVersion, set.key.kind, set.key.name};
        object = adopted;
    }
}

} // namespace stowage::simulation
