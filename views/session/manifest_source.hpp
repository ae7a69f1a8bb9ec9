#pragma once

#include "views/session/session.hpp"

class QMimeData;

namespace stowage::views {

/// Manifests on their way into the cluster: from the palette, from files or from the clipboard.
struct ManifestSource {
    QStringList files;
    QString text;
    /// A template is a new workload each time, so it gets an unused name. Anything else is applied as it stands.
    bool isTemplate = false;
    /// The template is a NodePool, and goes into the zone that it is dropped on.
    bool makesPool = false;

    /// Empty if there are neither local files nor text.
    static std::optional<ManifestSource> from(const QMimeData& data);
    QMimeData* toMimeData() const;

    /// Whether any of its files is a CSV table, which is imported through a dialog.
    bool hasTables() const;
    /// Ready to join `document`. It may read files, so it belongs in a job.
    manifest::Read<manifest::Document> read(const manifest::Document& document) const;
};

/// A saved run or a snapshot. Dropped as files, it is opened instead of being merged into another cluster.
bool isWholeCluster(const manifest::Document& document);

/// Where a new pool goes: the zone that `target` is in, or else the only one. -1 for none.
int zoneForPool(const Frame& frame, const Located& target);

/// Applies them now, and selects their workload or pool. A server or a domain as `target` is added to the pods'
/// constraints.
void applyManifests(Session& session, const ManifestSource& source, const Selection& target = {});

} // namespace stowage::views
