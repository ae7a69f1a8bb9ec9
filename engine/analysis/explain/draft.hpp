#pragma once

#include "engine/core/quantity.hpp"
#include "engine/manifest/edits.hpp"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace stowage::analysis {

using manifest::Value;
using Rewrite = std::function<void(Value&)>;

/// A document, with its objects found by identity.
class Written {
public:
    explicit Written(const manifest::Document& document);

    const manifest::Document& document() const { return m_document; }
    /// Null for one that only the timeline applies.
    const manifest::Manifest* find(const api::ObjectKey& key) const;
    bool isInTimeline(const api::ObjectKey& key) const { return m_applied.contains(key); }
    bool has(const api::ObjectKey& key) const { return find(key) || isInTimeline(key); }

private:
    const manifest::Document& m_document;
    std::unordered_map<api::ObjectKey, const manifest::Manifest*> m_manifests;
    std::unordered_set<api::ObjectKey> m_applied;
};

/// The objects of a fix, while it is put together.
class Draft {
public:
    explicit Draft(const Written& input) : m_input(input) {}

    bool has(const api::ObjectKey& key) const { return m_changed.contains(key) || m_input.has(key); }
    /// As it was last written; null if it never was.
    Value read(const api::ObjectKey& key) const;
    /// Changes the object wherever it is written, in the timeline too. Nothing happens if it is not.
    void edit(const api::ObjectKey& key, const Rewrite& rewrite);
    void add(Value object);
    /// Rewrites the Scenario's `spec`.
    void editScenario(const Rewrite& rewrite);
    /// Adds to the timeline.
    void act(Time at, std::string_view action, Value argument);

    /// Goes up with each call that changes something.
    int revision() const { return m_revision; }
    std::vector<Value> objects() const;

private:
    Value scenario() const { return m_scenario.isNull() ? scenarioOf(m_input.document()) : m_scenario; }
    void keep(const api::ObjectKey& key, Value object);

    const Written& m_input;
    std::map<api::ObjectKey, Value> m_changed;
    std::vector<api::ObjectKey> m_order;
    Value m_scenario; ///< Null until it is changed.
    int m_revision = 0;
};

inline Value textValue(std::string_view text) {
    return Value::string(text);
}
inline Value textValue(Name name) {
    return Value::string(name.view());
}
api::ObjectKey keyOf(std::string_view group, std::string_view kind, Name ns, Name name);
/// With no `spec` if that is null.
Value newObject(std::string_view apiVersion, std::string_view kind, Name ns, Name name, Value spec = {});
/// Without what the API server wrote of it, so that it can be made again.
Value asNew(Value object);
/// Visits every map of the tree, outermost first.
void forEachMap(Value& tree, const Rewrite& visit);
/// Removes the items that `unwanted` picks, and the member with the last of them.
void eraseItems(Value& map, std::string_view key, const std::function<bool(const Value&)>& unwanted);
/// Wherever the member `key` is `from`.
Rewrite replacing(std::string key, Name from, Name to);
Rewrite setting(std::string path, Value value);
/// Of a number, or of a string that holds one.
int countIn(const Value& value, int fallback);
Quantity quantityIn(const Value& value);

} // namespace stowage::analysis
