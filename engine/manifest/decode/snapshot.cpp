#include "engine/api/snapshot.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/unread_work.hpp"

namespace stowage::manifest {

MadeObject decodeSnapshot(const Field& root) {
    auto snapshot = std::make_shared<api::Snapshot>();
    const Field spec = root["spec"].allow("takenAt serverVersion context redacted unread");
    snapshot->context = spec["context"].name();
    snapshot->redacted = spec["redacted"].flag();
    for (const Field& gap : spec["unread"].items()) {
        const std::string_view apiVersion = gap.allow("apiVersion kind reason")["apiVersion"].text(),
                               kind = gap["kind"].text();
        const std::string message = api::describeGap(apiVersion, kind, gap["reason"].text() == "Forbidden");
        api::gapHidesWork(apiVersion, kind) ? leaveOut(gap, message) : gap.warn(message);
    }
    return snapshot;
}

} // namespace stowage::manifest
