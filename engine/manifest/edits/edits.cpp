#include "engine/manifest/edits/edits.hpp"

#include "engine/api/names.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/edits/refresh.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace stowage::manifest {
namespace {

constexpr std::string_view kSource = "(edited)";

/// An object that has no namespace is written without one, and so is one in `default`.
bool hasKey(const Value& object, api::ObjectKey key) {
    if (key.ns.empty()) key.ns = api::names::kDefaultNamespace;
    return namespacedKeyOf(object) == key;
}

/// Null if the timeline has not applied it by then.
const Value* lastApplied(const Value& scenario, const api::ObjectKey& key, Time at) {
    const Value* latest = nullptr;
    Time latestAt{0};
    for (const Value& entry : scenario["spec"]["timeline"].children()) {
        const Time time = timeOfEntry(entry);
        if (time > at || time < latestAt) continue;
        for (const Value& object : entry["apply"].children()) {
            if (!hasKey(object, key)) continue;
            latest = &object;
            latestAt = time;
        }
    }
    return latest;
}

std::optional<Value> objectAt(const Document& document, const Value& scenario, const api::ObjectKey& key, Time at) {
    if (const Value* latest = lastApplied(scenario, key, at)) return *latest;
    if (const ManifestPtr manifest = document.find(key, at)) return manifest->tree();
    return std::nullopt;
}

std::set<api::ObjectKey> companionKeys(Value object) {
    std::set<api::ObjectKey> keys;
    const Name ns = namespacedKeyOf(object).ns;
    for (const Value* spec : podSpecsOf(object)) {
        for (const Value& claim : (*spec)["resourceClaims"].children())
            keys.insert({Name("resource.k8s.io"), Name("ResourceClaimTemplate"), ns,
                         Name(claim["resourceClaimTemplateName"].text())});
        keys.insert(
            {Name("scheduling.k8s.io"), Name("PodGroup"), ns, Name((*spec)["schedulingGroup"]["podGroupName"].text())});
    }
    for (const char* path : {"metadata.annotations", "spec.template.metadata.annotations"})
        keys.insert({Name("scheduling.volcano.sh"), Name("PodGroup"), ns,
                     Name(fieldAt(object, path)["scheduling.k8s.io/group-name"].text())});
    return keys;
}

bool needsRecreating(const std::vector<Value>& before, const std::vector<Value>& after) {
    Value old = before.front();
    const Value& revised = after.front();
    if (podSpecsOf(old).empty() || namespacedKeyOf(old) != namespacedKeyOf(revised)) return false;
    if (!std::equal(before.begin() + 1, before.end(), after.begin() + 1, after.end())) return true;
    if (isOneOf(old["kind"].text(), "Deployment StatefulSet DaemonSet")) return false;

    const auto fixedPart = [](Value object) {
        for (const char* field : {"replicas", "parallelism", "suspend"}) object.member("spec").erase(field);
        return Value::list({object["spec"], object["metadata"]["annotations"]});
    };
    return fixedPart(old) != fixedPart(revised);
}

} // namespace

Time timeOfEntry(const Value& entry) {
    return parseDuration(entry["at"].text()).value_or(Time{0});
}

Value referenceTo(const Value& object) {
    const api::ObjectKey key = namespacedKeyOf(object);
    return Value::map({{"apiVersion", object["apiVersion"]},
                       {"kind", Value::string(key.kind.view())},
                       {"namespace", Value::string(key.ns.view())},
                       {"name", Value::string(key.name.view())}});
}

Value scenarioOf(const Document& document) {
    if (const ManifestPtr scenario = document.scenarioManifest()) return scenario->tree();
    return Value::map({{"apiVersion", Value::string("stowage/v1")},
                       {"kind", Value::string("Scenario")},
                       {"metadata", Value::map({{"name", Value::string("scenario")}})}});
}

Read<Document> withObject(Document document, Value object) {
    markAsEdited(document, object);
    return readValue(std::move(object), kSource).map([&](const ManifestPtr& manifest) {
        document.put({manifest});
        return std::move(document);
    });
}

Read<Document> withScenarioField(Document document, std::string_view field, Value value) {
    Value scenario = scenarioOf(document);
    setField(scenario.member("spec"), field, std::move(value));
    return withObject(std::move(document), std::move(scenario));
}

Read<Document> withAction(Document document, Time at, std::string_view action, Value argument) {
    std::vector<Value> timeline = scenarioOf(document)["spec"]["timeline"].children();
    const auto lastDue =
        std::find_if(timeline.rbegin(), timeline.rend(), [at](const Value& entry) { return timeOfEntry(entry) <= at; });
    timeline.insert(lastDue.base(),
                    Value::map({{"at", Value::string(formatDuration(at))}, {action, std::move(argument)}}));
    return withScenarioField(std::move(document), "timeline", Value::list(std::move(timeline)));
}

Read<Document> withApplied(Document document, Time at, const std::vector<Value>& objects) {
    Read<Document> edited = std::move(document);
    Value applied = Value::list();
    for (const Value& object : objects) {
        if (!setsTheStage(object))
            applied.append(object);
        else if (edited)
            edited = withObject(std::move(*edited), object);
    }
    if (!edited || applied.children().empty()) return edited;
    return withAction(std::move(*edited), at, "apply", std::move(applied));
}

Read<Document> withRevised(Document document, Time at, const std::vector<Value>& before,
                           const std::vector<Value>& after) {
    if (!before.empty() && !after.empty() && isPool(before.front()) && isPool(after.front())) {
        api::ObjectKey key = namespacedKeyOf(before.front());
        key.ns = {};
        return withRewritten(std::move(document), key, at, [&](Value& pool) { pool = after.front(); })
            .and_then([&](Document rewritten) {
                return withApplied(std::move(rewritten), at, {after.begin() + 1, after.end()});
            });
    }
    if (before.empty() || after.empty() || !needsRecreating(before, after))
        return withApplied(std::move(document), at, after);

    // The new one is due now, not when the old one was.
    std::vector<Value> recreated = after;
    if (Value* annotations = recreated.front().member("metadata").find("annotations"))
        annotations->erase("stowage/submit-at");
    return withAction(std::move(document), at, "delete", referenceTo(before.front())).and_then([&](Document deleted) {
        return withApplied(std::move(deleted), at, recreated);
    });
}

Read<Document> withRewritten(Document document, const api::ObjectKey& key, Time at,
                             const std::function<void(Value&)>& change) {
    Value scenario = scenarioOf(document);
    if (const Value* applied = lastApplied(scenario, key, at)) {
        change(const_cast<Value&>(*applied));
        return withObject(std::move(document), std::move(scenario));
    }
    const ManifestPtr original = document.find(key, at);
    if (!original) return fault(fmt::format("the document holds no {} {}", key.kind, key.name));
    Value object = original->tree();
    change(object);
    markAsEdited(document, object);
    return readValue(std::move(object), kSource).and_then([&](const ManifestPtr& changed) -> Read<Document> {
        if (changed->key != key && document.find(changed->key))
            return fault(fmt::format("there is already a {} {}", changed->key.kind, changed->key.name));
        document.replace(original, changed);
        return std::move(document);
    });
}

Read<Document> withoutObject(Document document, const api::ObjectKey& key) {
    document.remove(key);
    const Value scenario = scenarioOf(document);
    if (!lastApplied(scenario, key, kNever)) return document;
    Value timeline = Value::list();
    for (Value entry : scenario["spec"]["timeline"].children()) {
        Value* applied = entry.find("apply");
        if (applied) std::erase_if(applied->children(), [&](const Value& object) { return hasKey(object, key); });
        if (!applied || !applied->children().empty()) timeline.append(std::move(entry));
    }
    return withScenarioField(std::move(document), "timeline", std::move(timeline));
}

Read<Document> lastingUntil(Document document, Time time) {
    const std::optional<Time> until = document.scenario().until;
    if (!until || *until >= time) return document;
    return withScenarioField(std::move(document), "until", Value::string(formatDuration(time)));
}

std::vector<Value> objectAndCompanions(const Document& document, const api::ObjectKey& key, Time at) {
    const Value scenario = scenarioOf(document);
    const std::optional<Value> object = objectAt(document, scenario, key, at);
    if (!object) return {};
    std::vector<Value> objects{*object};
    if (setsTheStage(*object)) return objects;
    for (const api::ObjectKey& companion : companionKeys(*object))
        if (std::optional<Value> found = objectAt(document, scenario, companion, at))
            objects.push_back(std::move(*found));
    return objects;
}

std::string unusedName(const Document& document, const std::string& name) {
    std::set<std::string_view> taken;
    for (const ManifestPtr& manifest : document.manifests())
        if (manifest->key.name.view().starts_with(name)) taken.insert(manifest->key.name.view());
    for (const api::TimelineEntry& entry : document.scenario().timeline)
        for (const api::ObjectPtr& object : entry.objects) taken.insert(object->key.name.view());

    std::string candidate = name;
    for (int number = 2; taken.contains(candidate); ++number) candidate = fmt::format("{}-{}", name, number);
    return candidate;
}

} // namespace stowage::manifest
