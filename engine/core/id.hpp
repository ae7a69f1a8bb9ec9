#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <vector>

namespace stowage {

/// An index into one table, which the compiler keeps apart from indexes into others.
template <typename Tag>
struct Id {
    std::int32_t index = -1;

    explicit operator bool() const { return index >= 0; }
    auto operator<=>(const Id&) const = default;
};

/// For a list in order of id, in which taking an entry out and putting it back leaves no trace.
template <typename Tag>
void setMember(std::vector<Id<Tag>>& ids, Id<Tag> id, bool isMember) {
    const auto at = std::ranges::lower_bound(ids, id);
    const bool wasMember = at != ids.end() && *at == id;
    if (isMember && !wasMember) ids.insert(at, id);
    if (!isMember && wasMember) ids.erase(at);
}

} // namespace stowage
