#include "engine/simulation/divergence.hpp"

#include <algorithm>

namespace stowage::simulation {
namespace {

using manifest::Value;

/// A document taken apart into what holds from the start and what happens later.
struct Parts {
    std::vector<const manifest::Manifest*> objects;
    Value settings = Value::map();
    std::vector<std::pair<Time, Value>> timeline;

    explicit Parts(const manifest::Document& document) {
        const manifest::ManifestPtr scenario = document.scenarioManifest();
        objects.reserve(document.manifests().size());
        for (const manifest::ManifestPtr& each : document.manifests())
            if (each != scenario) objects.push_back(each.get());
        if (!scenario) return;
        const Value tree = scenario->tree();
        for (const Value& member : tree["spec"].children())
            if (member.key() != "timeline" && member.key() != "until" && member.key() != "expect")
                settings.set(member.key(), member);
        for (const Value& entry : tree["spec"]["timeline"].children())
            timeline.emplace_back(parseDuration(entry["at"].text()).value_or(Time{0}), entry);
        std::ranges::stable_sort(timeline, {}, &std::pair<Time, Value>::first);
    }
};

bool appliesMachine(const std::pair<Time, Value>& entry) {
    return std::ranges::any_of(entry.second["apply"].children(),
                               [](const Value& object) { return object["kind"].text() == "Machine"; });
}

} // namespace

std::optional<Time> firstDifference(const manifest::Document& before, const manifest::Document& after) {
    const Parts left(before), right(after);
    // A Machine joins the catalogue from the start, wherever it stands.
    if (left.objects != right.objects || left.settings != right.settings ||
        std::ranges::any_of(left.timeline, appliesMachine) || std::ranges::any_of(right.timeline, appliesMachine))
        return std::nullopt;
    const auto [inLeft, inRight] = std::ranges::mismatch(left.timeline, right.timeline);
    return std::min(inLeft == left.timeline.end() ? kNever : inLeft->first,
                    inRight == right.timeline.end() ? kNever : inRight->first);
}

} // namespace stowage::simulation
