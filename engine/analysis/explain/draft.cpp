#include "engine/analysis/explain/draft.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::analysis {
namespace {

/// An object that has no namespace is written as one in `default` is.
api::ObjectKey filedUnder(api::ObjectKey key) {
    if (key.ns.empty()) key.ns = Name("default");
    return key;
}

} // namespace

Written::Written(const manifest::Document& document) : m_document(document), m_manifests(document.manifests().size()) {
    for (const manifest::ManifestPtr& each : document.manifests()) m_manifests.emplace(each->key, each.get());
    for (const api::TimelineEntry& entry : document.scenario().timeline)
        for (const api::ObjectPtr& object : entry.objects) m_applied.insert(object->key);
}

const manifest::Manifest* Written::find(const api::ObjectKey& key) const {
    const auto found = m_manifests.find(key);
    return found == m_manifests.end() ? nullptr : found->second;
}

Value Draft::read(const api::ObjectKey& key) const {
    Value latest;
    if (m_input.isInTimeline(key)) {
        const Value whole = scenario();
        for (const Value& entry : whole["spec"]["timeline"].children())
            for (const Value& object : entry["apply"].children())
                if (manifest::namespacedKeyOf(object) == filedUnder(key)) latest = object;
    }
    if (!latest.isNull()) return latest;
    if (const auto changed = m_changed.find(key); changed != m_changed.end()) return changed->second;
    return m_input.find(key) ? m_input.find(key)->tree() : Value();
}

void Draft::keep(const api::ObjectKey& key, Value object) {
    if (m_changed.insert_or_assign(key, std::move(object)).second) m_order.push_back(key);
    ++m_revision;
}

void Draft::edit(const api::ObjectKey& key, const Rewrite& rewrite) {
    if (const auto changed = m_changed.find(key); changed != m_changed.end() || m_input.find(key)) {
        const Value before = changed != m_changed.end() ? changed->second : m_input.find(key)->tree();
        Value after = before;
        rewrite(after);
        if (after != before) {
            // A generated name depends on where the object stands, and the fix stands elsewhere.
            if (!after["metadata"]["generateName"].isNull()) setField(after, "metadata.name", textValue(key.name));
            keep(key, std::move(after));
        }
    }
    if (!m_input.isInTimeline(key)) return;
    editScenario([&](Value& spec) {
        for (Value& entry : itemsOf(spec, "timeline"))
            for (Value& object : itemsOf(entry, "apply"))
                if (manifest::namespacedKeyOf(object) == filedUnder(key)) rewrite(object);
    });
}

void Draft::add(Value object) {
    api::ObjectKey key = manifest::namespacedKeyOf(object);
    if (object["metadata"]["namespace"].isNull()) key.ns = {};
    keep(key, std::move(object));
}

void Draft::editScenario(const Rewrite& rewrite) {
    Value whole = scenario();
    Value& spec = whole.member("spec");
    const Value before = spec;
    rewrite(spec);
    if (spec == before) return;
    m_scenario = std::move(whole);
    ++m_revision;
}

void Draft::act(Time at, std::string_view action, Value argument) {
    editScenario([&](Value& spec) {
        spec.member("timeline").append(Value::map({{"at", textValue(formatDuration(at))}, {action, argument}}));
    });
}

std::vector<Value> Draft::objects() const {
    std::vector<Value> objects;
    for (const api::ObjectKey& key : m_order) objects.push_back(m_changed.at(key));
    if (!m_scenario.isNull()) objects.push_back(m_scenario);
    return objects;
}

api::ObjectKey keyOf(std::string_view group, std::string_view kind, Name ns, Name name) {
    return {Name(group), Name(kind), ns, name};
}

Value newObject(std::string_view apiVersion, std::string_view kind, Name ns, Name name, Value spec) {
    Value object = Value::map({{"apiVersion", textValue(apiVersion)},
                               {"kind", textValue(kind)},
                               {"metadata", Value::map({{"name", textValue(name)}})}});
    if (!ns.empty()) object.member("metadata").set("namespace", textValue(ns));
    if (!spec.isNull()) object.set("spec", std::move(spec));
    return object;
}

Value asNew(Value object) {
    for (const char* field : {"uid", "resourceVersion", "generation", "creationTimestamp", "generateName",
                              "managedFields", "ownerReferences", "finalizers"})
        object.member("metadata").erase(field);
    if (Value* annotations = object.member("metadata").find("annotations")) annotations->erase("stowage/submit-at");
    return object;
}

void forEachMap(Value& tree, const Rewrite& visit) {
    if (tree.isMap()) visit(tree);
    for (Value& child : tree.children())
        if (child.key() != "status" && child.key() != "managedFields") forEachMap(child, visit);
}

void eraseItems(Value& map, std::string_view key, const std::function<bool(const Value&)>& unwanted) {
    Value* list = map.find(key);
    if (list && list->isList() && std::erase_if(list->children(), unwanted) > 0 && list->children().empty())
        map.erase(key);
}

Rewrite replacing(std::string key, Name from, Name to) {
    return [key = std::move(key), from, to](Value& tree) {
        forEachMap(tree, [&](Value& map) {
            if (map.find(key) && from == map[key].text()) map.set(key, textValue(to));
        });
    };
}

Rewrite setting(std::string path, Value value) {
    return [path = std::move(path), value = std::move(value)](Value& object) { setField(object, path, value); };
}

int countIn(const Value& value, int fallback) {
    return static_cast<int>(parseInteger(value.text()).value_or(fallback));
}

Quantity quantityIn(const Value& value) {
    return Quantity::parse(value.text()).value_or(Quantity());
}

} // namespace stowage::analysis
