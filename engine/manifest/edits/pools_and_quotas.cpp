#include "engine/manifest/edits/pools_and_quotas.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/document/recorded.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/edits/refresh.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

bool isWanted(const api::ObjectKey& key) {
    const std::string_view kind = key.kind.view();
    if (key.group.empty()) return isOneOf(kind, "ResourceQuota LimitRange");
    if (key.group == "kueue.x-k8s.io") return kind != "Workload";
    if (key.group == "scheduling.volcano.sh") return isOneOf(kind, "Queue NamespaceQueue");
    return isOneOf(key.group.view(), "stowage karpenter.sh") && isOneOf(kind, "NodePool Machine");
}

/// It can then be applied, unless it is from a snapshot of Stowage's, which has too little of it.
ManifestPtr withoutState(const ManifestPtr& manifest, bool isOfSnapshot) {
    const Value written = manifest->tree();
    Value object = withoutServerFields(written);
    if (isRecorded(written) && (isOfSnapshot || written["metadata"]["resourceVersion"].text() == kNotForApply))
        object.member("metadata").set("resourceVersion", Value::string(kNotForApply));
    return object == written ? manifest
                             : readValue(std::move(object), manifest->location.file.view()).value_or(manifest);
}

void follow(Document& chosen, const Value& entry, bool isOfSnapshot) {
    for (const Value& object : entry["apply"].children())
        if (const Read<ManifestPtr> applied = readValue(object, "timeline"); applied && isWanted((*applied)->key))
            chosen.put({withoutState(*applied, isOfSnapshot)});
    const Value& target = entry["delete"];
    const std::string ns = target["namespace"].isNull() ? "default" : target["namespace"].text();
    for (const ManifestPtr& manifest : std::vector(chosen.manifests())) {
        const api::ObjectKey& key = manifest->key;
        if (key.kind.view() == target["kind"].text() && key.name.view() == target["name"].text() &&
            (key.ns.empty() || key.ns.view() == ns) &&
            (target["apiVersion"].isNull() || api::groupOf(target["apiVersion"].text()) == key.group))
            chosen.remove(key);
    }
}

} // namespace

Document poolsAndQuotas(const Document& document, Time at) {
    const bool isOfSnapshot = snapshotRecordOf(document) != nullptr;
    std::vector<ManifestPtr> written;
    for (const ManifestPtr& manifest : document.manifests())
        if (isWanted(manifest->key) && (!manifest->object || manifest->object->timing.submitAt.value_or(at) <= at))
            written.push_back(withoutState(manifest, isOfSnapshot));
    Document chosen;
    chosen.put(written);

    std::vector<Value> timeline = scenarioOf(document)["spec"]["timeline"].children();
    std::ranges::stable_sort(timeline, {}, timeOfEntry);
    for (const Value& entry : timeline)
        if (timeOfEntry(entry) <= at) follow(chosen, entry, isOfSnapshot);
    return chosen;
}

} // namespace stowage::manifest
