#pragma once

#include "engine/live/config_maps.hpp"
#include "engine/live/discovery.hpp"

namespace stowage::live {

/// Stowage's `Snapshot` object: where and when the others were read, and what was not.
class SnapshotRecord {
public:
    void addUnread(const Collection& collection, const KubectlError& refusal);
    /// `refused` is the ConfigMap that could not be read; empty if none was found.
    void addUnconfigured(Component component, std::string_view refused);
    void addNotModelled(const GroupKind& kind, const std::string& apiVersion);
    bool hasUnread() const { return !m_unread.children().empty(); }

    manifest::Value toObject(std::string_view serverVersion, std::string_view context, bool redacted) const;

private:
    manifest::Value m_unread = manifest::Value::list();
    manifest::Value m_unconfigured;
    std::map<GroupKind, std::string> m_notModelled;
};

} // namespace stowage::live
