#pragma once

#include <compare>
#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace stowage {

/// An interned string: copied and compared as a pointer, but ordered and hashed by its text, so that no address
/// reaches a result. The text lives as long as the process and may be read from any thread.
class Name {
public:
    Name() = default;
    explicit Name(std::string_view text);

    const std::string& str() const { return m_entry ? m_entry->text : kNoText; }
    std::string_view view() const { return str(); }
    bool empty() const { return m_entry == nullptr; }
    std::size_t hash() const { return m_entry ? m_entry->hash : 0; }

    bool operator==(const Name&) const = default;
    bool operator==(std::string_view text) const { return view() == text; }
    std::strong_ordering operator<=>(const Name& other) const {
        return m_entry == other.m_entry ? std::strong_ordering::equal : view() <=> other.view();
    }

private:
    struct Entry {
        std::string text;
        std::size_t hash;
    };
    static const std::string kNoText;
    const Entry* m_entry = nullptr;
};

std::ostream& operator<<(std::ostream& out, Name name);

} // namespace stowage

template <>
struct std::hash<stowage::Name> {
    std::size_t operator()(stowage::Name name) const { return name.hash(); }
};

template <>
struct fmt::formatter<stowage::Name> : fmt::formatter<std::string_view> {
    template <typename Context>
    auto format(stowage::Name name, Context& context) const {
        return fmt::formatter<std::string_view>::format(name.view(), context);
    }
};
