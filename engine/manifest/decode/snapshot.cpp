#include "engine/api/snapshot.hpp"

#include "engine/manifest/decode/decoders.hpp"

namespace stowage::manifest {

MadeObject decodeSnapshot(const Field& root) {
    auto snapshot = std::make_shared<api::Snapshot>();
    const Field spec = root["spec"].allow("takenAt serverVersion context redacted unread");
    snapshot->context = spec["context"].name();
    snapshot->redacted = spec["redacted"].flag();
    for (const Field& gap : spec["unread"].items())
        gap.allow("apiVersion kind reason")
            .warn(api::describeGap(gap["apiVersion"].text(), gap["kind"].text(), gap["reason"].text() == "Forbidden"));
    return snapshot;
}

} // namespace stowage::manifest
