#include "engine/api/labels.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::api {

Labels::Labels(std::initializer_list<Entry> entries) {
    for (const auto& [key, value] : entries) set(key, value);
}

void Labels::set(Name key, Name value) {
    const auto at = std::ranges::lower_bound(m_entries, key, {}, &Entry::first);
    if (at != m_entries.end() && at->first == key)
        at->second = value;
    else
        m_entries.emplace(at, key, value);
}

void Labels::setAll(const Labels& other) {
    for (const auto& [key, value] : other) set(key, value);
}

bool Labels::includes(const Labels& other) const {
    return std::ranges::all_of(other, [this](const Entry& wanted) {
        const Name* value = find(wanted.first);
        return value && *value == wanted.second;
    });
}

bool Requirement::accepts(const Name* value) const {
    const auto isListed = [&] { return value && std::ranges::find(values, *value) != values.end(); };
    switch (op) {
    case Operator::In: return isListed();
    case Operator::NotIn: return !isListed();
    case Operator::Exists: return value != nullptr;
    case Operator::DoesNotExist: return value == nullptr;
    case Operator::Gt:
    case Operator::Lt: break;
    }
    if (!value || values.size() != 1) return false;
    const auto found = parseInteger(value->view()), bound = parseInteger(values[0].view());
    return found && bound && (op == Operator::Gt ? *found > *bound : *found < *bound);
}

LabelSelector LabelSelector::of(const Labels& labels) {
    LabelSelector selector;
    for (const auto& [key, value] : labels) selector.requirements.push_back({key, Operator::In, {value}});
    return selector;
}

bool LabelSelector::matches(const Labels& labels) const {
    return std::ranges::all_of(requirements, [&](const Requirement& r) { return r.accepts(labels.find(r.key)); });
}

bool NodeSelectorTerm::matches(Name nodeName, const Labels& labels) const {
    if (expressions.empty() && fields.empty()) return false;
    return std::ranges::all_of(expressions, [&](const Requirement& r) { return r.accepts(labels.find(r.key)); }) &&
           std::ranges::all_of(fields, [&](const Requirement& r) { return r.accepts(&nodeName); });
}

NodeSelector NodeSelector::only(Name nodeName) {
    static const Name kNameField("metadata.name");
    return {{NodeSelectorTerm{.fields = {{kNameField, Operator::In, {nodeName}}}}}};
}

bool NodeSelector::matches(Name nodeName, const Labels& labels) const {
    return std::ranges::any_of(terms, [&](const NodeSelectorTerm& term) { return term.matches(nodeName, labels); });
}

} // namespace stowage::api
