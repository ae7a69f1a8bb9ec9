#pragma once

#include "engine/api/object.hpp"
#include "engine/core/json_writer.hpp"
#include "engine/core/notice.hpp"

namespace stowage::analysis {

// What several reports write alike.

inline std::optional<std::string_view> orNull(std::string_view text) {
    return text.empty() ? std::nullopt : std::optional(text);
}
inline std::optional<std::string_view> orNull(Name name) {
    return orNull(name.view());
}

template <typename Items, typename Fill>
void writeObjects(JsonWriter& json, std::string_view name, const Items& items, Fill fill) {
    json.key(name).list(items, [&](const auto& item) { json.object([&] { fill(item); }); });
}

/// `kind`, `namespace` and `name`.
void writeIdentity(JsonWriter& json, const api::ObjectKey& key);
/// Under the key `notices`.
void writeNotices(JsonWriter& json, const Notices& notices);

} // namespace stowage::analysis
