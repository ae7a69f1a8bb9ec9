#include "engine/api/snapshot.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/unread_work.hpp"

#include <fmt/ranges.h>

namespace stowage::manifest {

MadeObject decodeSnapshot(const Field& root) {
    auto snapshot = std::make_shared<api::Snapshot>();
    const Field spec = root["spec"].allow("takenAt serverVersion context redacted unread unconfigured notModelled");
    root["metadata"]["name"].keep(Use::Term);
    snapshot->takenAt = spec["takenAt"].keep(Use::Term).timestamp();
    spec["serverVersion"].keep();
    snapshot->context = spec["context"].name();
    snapshot->redacted = spec["redacted"].flag();
    for (const Field& gap : spec["unread"].items()) {
        gap.allow("apiVersion kind reason");
        const std::string_view apiVersion = gap["apiVersion"].text(), kind = gap["kind"].text();
        snapshot->unread.emplace(api::groupOf(apiVersion), kind);
        const std::string& message =
            snapshot->gaps.emplace_back(api::describeGap(apiVersion, kind, gap["reason"].text() == "Forbidden"));
        api::gapHidesWork(apiVersion, kind) ? leaveOut(gap, message) : gap.warn(message);
    }
    for (const Field& gap : spec["unconfigured"].items()) {
        gap.allow("component configMap");
        const auto component = gap["component"].required().oneOf(api::kComponentNames, api::Component::Volcano);
        gap.warn(snapshot->gaps.emplace_back(api::describeMissingConfiguration(component, gap["configMap"].text())));
    }
    const std::vector<std::string> others = spec["notModelled"].list([](const Field& other) {
        other.allow("apiVersion kind");
        return fmt::format("{} {}", other["apiVersion"].text(), other["kind"].text());
    });
    if (!others.empty())
        spec["notModelled"].warn(fmt::format("the cluster serves kinds that bear on GPU work and are not modelled, so "
                                             "they were not read and only their pods are seen: {}",
                                             fmt::join(others, ", ")));
    return snapshot;
}

} // namespace stowage::manifest
