#include "engine/manifest/syntax/value.hpp"

#include <algorithm>
#include <utility>

namespace stowage::manifest {

Value Value::list(std::vector<Value> items) {
    Value value(Type::List, {});
    value.m_children = std::move(items);
    return value;
}

Value Value::map(std::initializer_list<std::pair<std::string_view, Value>> members) {
    Value value(Type::Map, {});
    for (const auto& [key, member] : members) value.set(key, member);
    return value;
}

const Value* Value::find(std::string_view key) const {
    if (!isMap()) return nullptr;
    // Of two members with one name the later counts, as it does for kubectl.
    for (auto child = m_children.rbegin(); child != m_children.rend(); ++child)
        if (child->m_key == key) return &*child;
    return nullptr;
}

Value* Value::find(std::string_view key) {
    return const_cast<Value*>(std::as_const(*this).find(key));
}

const Value& Value::operator[](std::string_view key) const {
    static const Value kAbsent;
    const Value* found = find(key);
    return found ? *found : kAbsent;
}

Value& Value::member(std::string_view key) {
    if (isNull()) m_type = Type::Map;
    if (Value* found = find(key)) return *found;
    addMember(std::string(key), {}, 0);
    return m_children.back();
}

Value& Value::set(std::string_view key, Value value) {
    value.m_key = key;
    return member(key) = std::move(value);
}

void Value::erase(std::string_view key) {
    if (isMap()) std::erase_if(m_children, [key](const Value& child) { return child.m_key == key; });
}

Value& Value::append(Value item) {
    if (isNull()) m_type = Type::List;
    item.m_key.clear();
    return m_children.emplace_back(std::move(item));
}

void Value::addMember(std::string key, Value value, int line) {
    value.m_key = std::move(key);
    value.m_line = line;
    m_children.push_back(std::move(value));
}

bool Value::operator==(const Value& other) const {
    if (m_type != other.m_type || m_text != other.m_text || m_children.size() != other.m_children.size()) return false;
    if (!isMap()) return m_children == other.m_children;
    return std::ranges::all_of(m_children, [&](const Value& child) {
        const Value* counterpart = other.find(child.m_key);
        return counterpart && *find(child.m_key) == *counterpart;
    });
}

} // namespace stowage::manifest
