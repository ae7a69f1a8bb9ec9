#include "engine/analysis/reports/tenancy_report.hpp"

#include "engine/analysis/reports/json_fields.hpp"
#include "engine/api/names.hpp"

#include <algorithm>

namespace stowage::analysis {
namespace {

using controllers::Tenancy;

void writeQueue(JsonWriter& json, const Tenancy& tenancy, const Tenancy::Queue& queue) {
    json.field("kind", queue.key.kind);
    json.field("name", queue.name);
    json.field("parent", orNull(queue.parent < 0 ? Name() : tenancy.queues[queue.parent].name));
    json.field("weight", queue.weight);
    json.field("running", queue.running);
    json.field("waiting", queue.waiting);
    json.field("trouble", queue.trouble.empty() ? std::nullopt : std::optional(queue.trouble));
    writeObjects(json, "quotas", queue.quotas, [&](const Tenancy::Quota& quota) {
        json.field("resource", quota.resource);
        json.field("flavor", orNull(quota.flavor));
        json.field("used", quota.used);
        json.field("guarantee", quota.guarantee);
        json.field("deserved", quota.deserved);
        json.field("limit", quota.limit);
        json.field("borrowed", quota.borrowed);
        json.field("fairShare", quota.fairShare);
    });
}

std::string formatAmount(Name resource, std::optional<double> amount) {
    constexpr double kMost = 1e18;
    if (!amount) return {};
    return resource == api::names::kMemory
               ? cluster::describeAmount(resource, static_cast<std::int64_t>(std::min(*amount, kMost)))
               : fmt::format("{:.6g}", *amount);
}

} // namespace

double decayedUsageOf(const Tenancy& tenancy, Name ns) {
    const auto found = std::ranges::lower_bound(tenancy.usage, ns, {}, &Tenancy::Usage::ns);
    return found != tenancy.usage.end() && found->ns == ns ? found->decayed : 0;
}

void writeTenancy(JsonWriter& json, const Tenancy& tenancy) {
    writeObjects(json, "queues", tenancy.queues,
                 [&](const Tenancy::Queue& queue) { writeQueue(json, tenancy, queue); });
    writeObjects(json, "turns", tenancy.turns, [&](const Tenancy::Turn& turn) {
        writeIdentity(json, turn.workload);
        json.field("queue", turn.queue);
        json.field("rule", orNull(turn.rule));
        json.field("reason", turn.reason);
    });
    writeObjects(json, "cachedJobs", tenancy.cached, [&](const Tenancy::CachedJob& job) {
        writeIdentity(json, job.workload);
        json.field("waitsFor", job.waitsFor);
        json.field("retryAt", job.retryAt);
    });
    if (!tenancy.evaluations) return json.field("evaluations", std::nullopt);
    json.key("evaluations").object([&] {
        json.field("cacheIsOn", tenancy.evaluations->cacheIsOn);
        json.field("made", static_cast<double>(tenancy.evaluations->made));
        json.field("skipped", static_cast<double>(tenancy.evaluations->skipped));
    });
}

void writePhaseAndConditions(JsonWriter& json, const cluster::Group& group) {
    json.field("phase", group.phase.empty() ? "Pending" : group.phase.view());
    writeObjects(json, "conditions", std::span(group.scheduled ? &*group.scheduled : nullptr, group.scheduled ? 1 : 0),
                 [&](const cluster::Group::Condition& condition) {
                     json.field("type", condition.status ? "Scheduled" : "Unschedulable");
                     json.field("status", "True");
                     json.field("reason", condition.reason);
                     json.field("message", condition.message);
                 });
}

std::vector<std::vector<std::string>> queueRows(const Tenancy& tenancy) {
    std::vector<std::vector<std::string>> rows{
        {"QUEUE", "PARENT", "RESOURCE", "USED", "GUARANTEE", "DESERVED", "LIMIT"}};
    for (const Tenancy::Queue& queue : tenancy.queues)
        for (const Tenancy::Quota& quota : queue.quotas)
            if (queue.name != "root" && (quota.used > 0 || quota.guarantee > 0 || quota.deserved > 0 || quota.limit))
                rows.push_back(
                    {queue.name.str(), queue.parent < 0 ? "" : tenancy.queues[queue.parent].name.str(),
                     quota.flavor.empty() ? quota.resource.str() : fmt::format("{} ({})", quota.resource, quota.flavor),
                     formatAmount(quota.resource, quota.used), formatAmount(quota.resource, quota.guarantee),
                     formatAmount(quota.resource, quota.deserved), formatAmount(quota.resource, quota.limit)});
    return rows;
}

std::string describeCaching(const Tenancy& tenancy, const api::ObjectKey& workload) {
    const auto cached = std::ranges::find(tenancy.cached, workload, &Tenancy::CachedJob::workload);
    if (cached == tenancy.cached.end()) return {};
    return fmt::format(" {}'s cache holds it: it waits for {}, and is tried again at {} in any case.", cached->by,
                       cached->waitsFor, formatDuration(cached->retryAt));
}

std::string describeEvaluations(const Tenancy& tenancy) {
    const std::optional<Tenancy::Evaluations>& counts = tenancy.evaluations;
    if (!counts) return {};
    return fmt::format("{} would look at a waiting job {} times{}.\n", counts->by, counts->made,
                       counts->cacheIsOn ? fmt::format(", and its cache would spare it {} more", counts->skipped) : "");
}

} // namespace stowage::analysis
