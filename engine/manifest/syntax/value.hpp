#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace stowage::manifest {

/// A YAML or JSON value as it was written: members keep their order, numbers their spelling, and each its line.
class Value {
public:
    enum class Type : std::uint8_t { Null, Bool, Number, String, List, Map };

    Value() = default;
    Value(Type type, std::string text, int line = 0) : m_text(std::move(text)), m_line(line), m_type(type) {}
    static Value string(std::string_view text) { return {Type::String, std::string(text)}; }
    static Value number(std::int64_t value) { return {Type::Number, std::to_string(value)}; }
    static Value boolean(bool value) { return {Type::Bool, value ? "true" : "false"}; }
    static Value list(std::vector<Value> items = {});
    static Value map(std::initializer_list<std::pair<std::string_view, Value>> members = {});

    Type type() const { return m_type; }
    bool isNull() const { return m_type == Type::Null; }
    bool isList() const { return m_type == Type::List; }
    bool isMap() const { return m_type == Type::Map; }
    int line() const { return m_line; }
    /// Of a scalar. A Bool is `true` or `false`.
    const std::string& text() const { return m_text; }
    /// The name that it has in the map that holds it.
    const std::string& key() const { return m_key; }

    /// The items of a list or the members of a map.
    const std::vector<Value>& children() const { return m_children; }
    std::vector<Value>& children() { return m_children; }
    const Value* find(std::string_view key) const;
    Value* find(std::string_view key);
    /// The member, or a null value, so that lookups can be chained.
    const Value& operator[](std::string_view key) const;

    /// The member, added as null if it is absent. A null value becomes a map.
    Value& member(std::string_view key);
    /// Replaces the member where it stands, or adds it at the end.
    Value& set(std::string_view key, Value value);
    void erase(std::string_view key);
    /// A null value becomes a list.
    Value& append(Value item);
    /// For parsers: adds a member without looking for one of that name.
    void addMember(std::string key, Value value, int line);
    /// For parsers: becomes another value in the memory that it has. Its children stay, to be overwritten in turn.
    void overwrite(Type type, std::string_view text, int line) {
        if (m_text != text) m_text = text;
        m_line = line;
        m_type = type;
    }
    void setKey(std::string_view key) {
        if (m_key != key) m_key = key;
    }

    /// Compares content, whatever the lines and the order of members.
    bool operator==(const Value& other) const;

private:
    std::string m_key;
    std::string m_text;
    std::vector<Value> m_children;
    int m_line = 0;
    Type m_type = Type::Null;
};

} // namespace stowage::manifest
