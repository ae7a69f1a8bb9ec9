#include "engine/analysis/questions/recorded_events.hpp"

#include "engine/analysis/questions/what_if.hpp"
#include "engine/api/kai.hpp"
#include "engine/api/kueue_workload.hpp"
#include "engine/api/volcano.hpp"
#include "engine/core/spoken.hpp"

#include <algorithm>
#include <climits>

namespace stowage::analysis {
namespace {

using KindAndName = std::pair<Name, Name>;

/// All that an Event about it may name.
std::set<KindAndName> partsOf(const cluster::Cluster& cluster, const api::ObjectKey& key) {
    std::set<KindAndName> parts{{key.kind, key.name}};
    const cluster::WorkloadId root = key.kind == "Pod" ? cluster::WorkloadId() : findRoot(cluster, key);
    if (!root) return parts;
    cluster.visitTree(
        root, [&](const cluster::Workload& part) { parts.emplace(part.object->key.kind, part.object->key.name); });
    for (const cluster::PodId id : cluster.podsUnder(root)) {
        parts.emplace("Pod", cluster[id].name);
        if (cluster[id].group) parts.emplace("PodGroup", cluster[cluster[id].group].name);
    }
    const auto addOwned = [&](const auto& objects) {
        for (const api::Object* each : objects)
            if (each->controller && parts.contains({each->controller->kind, each->controller->name}))
                parts.emplace(each->key.kind, each->key.name);
    };
    addOwned(cluster.objects().all<api::kueue::RecordedWorkload>(key.ns));
    addOwned(cluster.objects().all<api::VolcanoPodGroup>(key.ns));
    addOwned(cluster.objects().all<api::kai::PodGroup>(key.ns));
    return parts;
}

} // namespace

std::vector<Saying> recordedEventsOf(const controllers::World& world, const api::ObjectKey& key) {
    constexpr std::size_t kMostShown = 6;
    std::vector<const api::RecordedEvent*> events = world.cluster.objects().inAnyNamespace<api::RecordedEvent>();
    if (events.empty()) return {};
    const std::set<KindAndName> parts = partsOf(world.cluster, key);
    std::erase_if(events, [&](const api::RecordedEvent* event) {
        return !parts.contains({event->about.kind, event->about.name}) || (!key.ns.empty() && event->key.ns != key.ns);
    });
    const auto timeOf = [](const api::RecordedEvent* event) { return std::max(event->lastSeenAt, event->createdAt); };
    std::ranges::stable_sort(events, std::greater(), timeOf);
    std::vector<Saying> sayings;
    for (const api::RecordedEvent* event : events) {
        const auto same = std::ranges::find_if(sayings, [event](const Saying& each) {
            return each.reason == event->reason && each.message == event->message;
        });
        if (same != sayings.end())
            same->count = static_cast<int>(std::min<std::int64_t>(std::int64_t{same->count} + event->count, INT_MAX));
        else if (sayings.size() < kMostShown)
            sayings.push_back({event->about, event->reason, event->source, event->message, event->count,
                               world.settings.ageOf(timeOf(event))});
    }
    return sayings;
}

std::string captionOf(const Saying& saying) {
    return fmt::format("{}{}, {}{} before", saying.reason, saying.source.empty() ? "" : ", from " + saying.source.str(),
                       saying.count > 1 ? fmt::format("{} times, last ", saying.count) : "", spoken(saying.age));
}

} // namespace stowage::analysis
