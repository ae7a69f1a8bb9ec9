#pragma once

#include "engine/core/name.hpp"

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

namespace stowage::api {

/// Labels or annotations, in order of key.
class Labels {
public:
    using Entry = std::pair<Name, Name>;

    Labels() = default;
    Labels(std::initializer_list<Entry> entries);

    /// Null when the key is absent, which is not the same as an empty value.
    const Name* find(Name key) const {
        for (const Entry& entry : m_entries)
            if (entry.first == key) return &entry.second;
        return nullptr;
    }
    Name valueOf(Name key) const {
        const Name* value = find(key);
        return value ? *value : Name();
    }
    void set(Name key, Name value);
    void setAll(const Labels& other);
    bool includes(const Labels& other) const;

    bool empty() const { return m_entries.empty(); }
    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }
    auto operator<=>(const Labels&) const = default;

private:
    std::vector<Entry> m_entries;
};

enum class Operator : std::uint8_t { In, NotIn, Exists, DoesNotExist, Gt, Lt };

struct Requirement {
    Name key;
    Operator op = Operator::In;
    std::vector<Name> values;

    /// `value` is null when the label is absent.
    bool accepts(const Name* value) const;
    auto operator<=>(const Requirement&) const = default;
};

/// With no requirements it matches everything. Where upstream's may be null, and then matches nothing, it is optional.
struct LabelSelector {
    std::vector<Requirement> requirements;

    static LabelSelector of(const Labels& labels);
    bool matches(const Labels& labels) const;
    auto operator<=>(const LabelSelector&) const = default;
};

struct NodeSelectorTerm {
    std::vector<Requirement> expressions;
    std::vector<Requirement> fields; ///< Only `metadata.name` exists.

    /// An empty term matches no node.
    bool matches(Name nodeName, const Labels& labels) const;
    auto operator<=>(const NodeSelectorTerm&) const = default;
};

struct NodeSelector {
    std::vector<NodeSelectorTerm> terms; ///< Any one will do.

    static NodeSelector only(Name nodeName);
    bool matches(Name nodeName, const Labels& labels) const;
    auto operator<=>(const NodeSelector&) const = default;
};

} // namespace stowage::api
