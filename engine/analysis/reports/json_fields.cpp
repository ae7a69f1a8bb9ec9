#include "engine/analysis/reports/json_fields.hpp"

namespace stowage::analysis {

void writeIdentity(JsonWriter& json, const api::ObjectKey& key) {
    json.field("kind", key.kind);
    json.field("namespace", key.ns);
    json.field("name", key.name);
}

void writeNotices(JsonWriter& json, const Notices& notices) {
    writeObjects(json, "notices", notices, [&json](const Notice& notice) {
        json.field("severity", toString(notice.severity));
        json.field("file", orNull(notice.location.file));
        json.field("line", notice.location.line > 0 ? std::optional(notice.location.line) : std::nullopt);
        json.field("object", orNull(std::string_view(notice.object)));
        json.field("message", notice.message);
        json.field("leavesWorkOut", notice.leavesWorkOut);
    });
}

} // namespace stowage::analysis
