#pragma once

#include "engine/live/kubectl.hpp"

namespace stowage::live {

struct SnapshotOptions {
    ClusterTarget target;
    bool redact = false;
    int pageSize = 500;
};

struct Progress {
    std::string kind; ///< That is being read.
    std::string name; ///< Of the ConfigMap: only a few are read, by name.
    int kindsDone = 0;
    int kinds = 0;
    std::size_t objects = 0;
};

/// What a cluster held, cut down to what placement needs.
struct Snapshot {
    std::vector<std::string>
        objects;                   ///< Each is one line of JSON. The first is Stowage's record of the snapshot itself.
    std::vector<std::string> gaps; ///< What could not be read, and what that weakens.

    /// A List.
    std::string toJson() const;
    std::string toYaml() const;
};

/// Only reads. It goes on past a kind that it may not list. `keepGoing` is also asked while a request is under way.
Result<Snapshot> takeSnapshot(const SnapshotOptions& options, const std::function<bool(const Progress&)>& keepGoing);

} // namespace stowage::live
