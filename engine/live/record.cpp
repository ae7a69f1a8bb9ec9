#include "engine/live/record.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/chrono.h>

namespace stowage::live {

using manifest::Value;

void SnapshotRecord::addUnread(const Collection& collection, const KubectlError& refusal) {
    Value entry = Value::map(
        {{"apiVersion", Value::string(collection.apiVersion)},
         {"kind", Value::string(collection.kind)},
         {"reason", Value::string(refusal.cause == KubectlError::Cause::Forbidden ? "Forbidden" : "Failed")}});
    if (std::ranges::count(m_unread.children(), entry) == 0) m_unread.append(std::move(entry));
}

void SnapshotRecord::addUnconfigured(Component component, std::string_view refused) {
    const std::string_view name = split(api::kComponentNames, ' ')[static_cast<std::size_t>(component)];
    Value& entry = m_unconfigured.append(Value::map({{"component", Value::string(name)}}));
    if (!refused.empty()) entry.set("configMap", Value::string(refused));
}

void SnapshotRecord::addNotModelled(const GroupKind& kind, const std::string& apiVersion) {
    m_notModelled.try_emplace(kind, apiVersion);
}

Value SnapshotRecord::toObject(std::string_view serverVersion, std::string_view context, bool redacted) const {
    const std::time_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
    Value spec = Value::map({{"takenAt", Value::string(fmt::format("{:%FT%TZ}", fmt::gmtime(now)))},
                             {"serverVersion", Value::string(serverVersion)},
                             {"redacted", Value::boolean(redacted)},
                             {"unread", m_unread}});
    if (!redacted && !context.empty()) spec.set("context", Value::string(context));
    if (!m_unconfigured.isNull()) spec.set("unconfigured", m_unconfigured);
    for (const auto& [kind, apiVersion] : m_notModelled)
        spec.member("notModelled")
            .append(Value::map({{"apiVersion", Value::string(apiVersion)}, {"kind", Value::string(kind.second)}}));
    return Value::map({{"apiVersion", Value::string("stowage/v1")},
                       {"kind", Value::string("Snapshot")},
                       {"metadata", Value::map({{"name", Value::string("cluster")}})},
                       {"spec", spec}});
}

} // namespace stowage::live
