#include "engine/analysis/explain/draft.hpp"

#include "engine/cluster/cluster.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::analysis {
namespace {

/// An object that has no namespace is written as one in `default` is.
api::ObjectKey filedUnder(api::ObjectKey key) {
    if (key.ns.empty()) key.ns = Name("default");
    return key;
}

api::ObjectKey keyIn(const Value& object) {
    api::ObjectKey key = manifest::namespacedKeyOf(object);
    if (object["metadata"]["namespace"].isNull()) key.ns = {};
    return key;
}

} // namespace

api::ObjectKey Action::target() const {
    if (!argument.isMap()) return keyOf("", "Node", {}, Name(argument.text()));
    const std::string& kind = argument["kind"].text();
    return keyOf(api::groupOf(argument["apiVersion"].text()).view(), kind, Name(argument["namespace"].text()),
                 Name(argument["name"].text()));
}

Value Draft::read(const api::ObjectKey& key) const {
    if (const auto known = m_positions.find(key); known != m_positions.end() && !isRewrittenInTimeline(key))
        return m_changes[known->second].after;
    Value latest;
    if (m_input.isInTimeline(key)) {
        const Value whole = scenario();
        for (const Value& entry : whole["spec"]["timeline"].children())
            for (const Value& object : entry["apply"].children())
                if (manifest::namespacedKeyOf(object) == filedUnder(key)) latest = object;
    }
    return latest.isNull() && m_input.find(key) ? m_input.find(key)->tree() : latest;
}

bool Draft::isRewrittenInTimeline(const api::ObjectKey& key) const {
    return m_input.isInTimeline(key) && !m_input.hasAPast(key);
}

void Draft::note(const api::ObjectKey& key, Value before, Value after) {
    const auto [position, isNew] = m_positions.try_emplace(key, m_changes.size());
    if (isNew) m_changes.push_back({key, std::move(before)});
    m_changes[position->second].after = std::move(after);
    m_changes[position->second].part = static_cast<int>(m_parts.size());
    m_partHasChanges = true;
}

void Draft::edit(const api::ObjectKey& key, const Rewrite& rewrite) {
    Value before = read(key), after = before;
    if (before.isNull()) return;
    if (isRewrittenInTimeline(key)) {
        rewriteEverywhere(key, rewrite);
        after = read(key);
    } else {
        rewrite(after);
    }
    if (after != before) note(key, std::move(before), std::move(after));
}

void Draft::rewriteEverywhere(const api::ObjectKey& key, const Rewrite& rewrite) {
    if (const manifest::Manifest* first = m_input.find(key)) {
        Value form = m_firstForms.contains(key) ? m_firstForms[key] : first->tree();
        const Value before = form;
        rewrite(form);
        m_partHasChanges |= form != before;
        if (form != before) m_firstForms[key] = std::move(form);
    }
    rewriteScenario([&](Value& spec) {
        for (Value& entry : itemsOf(spec, "timeline"))
            for (Value& object : itemsOf(entry, "apply"))
                if (manifest::namespacedKeyOf(object) == filedUnder(key)) rewrite(object);
    });
}

void Draft::add(Value object) {
    const api::ObjectKey key = keyIn(object);
    note(key, {}, std::move(object));
}

void Draft::assume(const Value& object) {
    if (!has(keyIn(object))) note(keyIn(object), object, object);
}

bool Draft::rewriteScenario(const Rewrite& rewrite) {
    Value whole = scenario();
    Value& spec = whole.member("spec");
    const Value before = spec;
    rewrite(spec);
    if (spec == before) return false;
    m_scenario = std::move(whole);
    return m_partHasChanges = true;
}

void Draft::editScenario(const Rewrite& rewrite) {
    if (rewriteScenario(rewrite)) leaveToHand("In the cluster's own configuration");
}

void Draft::act(Time at, std::string_view action, Value argument) {
    m_actions.push_back({at, std::string(action), std::move(argument), static_cast<int>(m_parts.size())});
    m_partHasChanges = true;
}

bool Draft::endPart(std::string description) {
    const std::string_view place = std::exchange(m_place, {});
    if (m_partHasChanges) m_parts.push_back({std::move(description), place});
    return std::exchange(m_partHasChanges, false);
}

std::vector<Value> Draft::rewrittenFromTheStart() const {
    std::vector<Value> objects;
    for (const auto& [key, form] : m_firstForms) objects.push_back(form);
    for (const ObjectChange& change : m_changes)
        if (!m_input.hasAPast(change.key) && !m_input.isInTimeline(change.key)) objects.push_back(change.after);
    return objects;
}

Value newObject(std::string_view apiVersion, std::string_view kind, Name ns, Name name, Value spec) {
    Value object = Value::map({{"apiVersion", textValue(apiVersion)},
                               {"kind", textValue(kind)},
                               {"metadata", Value::map({{"name", textValue(name)}})}});
    if (!ns.empty()) object.member("metadata").set("namespace", textValue(ns));
    if (!spec.isNull()) object.set("spec", std::move(spec));
    return object;
}

Value referenceTo(const cluster::Pod& pod) {
    return Value::map({{"kind", textValue("Pod")}, {"namespace", textValue(pod.ns)}, {"name", textValue(pod.name)}});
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
