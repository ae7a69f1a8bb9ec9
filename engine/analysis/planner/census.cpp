#include "engine/analysis/planner/census.hpp"

#include "engine/api/kai.hpp"
#include "engine/api/operator_workloads.hpp"
#include "engine/api/pod_autoscaler.hpp"
#include "engine/api/pod_requests.hpp"
#include "engine/manifest/decode/kind_table.hpp"
#include "engine/topology/gpu_shares.hpp"
#include "engine/topology/server_layout.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

namespace stowage::analysis::planner {
namespace {

constexpr double kMostGpus = 1e9;

using ObjectsByKey = std::unordered_map<api::ObjectKey, api::ObjectPtr>;

template <typename T>
std::shared_ptr<const T> lookUp(const ObjectsByKey& objects, const char* group, const char* kind, Name ns, Name name) {
    const auto found = objects.find({Name(group), Name(kind), ns, name});
    return found == objects.end() ? nullptr : api::as<T>(found->second);
}

/// Empty for what has ended before the run, and for what follows the nodes.
api::PodSets podSetsToServe(const api::ObjectPtr& object, const ObjectsByKey& objects) {
    const api::Workload* workload = api::asWorkload(object);
    const auto pod = api::as<api::Pod>(object);
    if ((workload && workload->hasEnded()) || (pod && pod->status.phase >= api::Phase::Succeeded) ||
        api::as<api::DaemonSet>(object))
        return {};
    if (!workload || !workload->templateSource()) return api::podSetsOf(object);
    const auto source = objects.find(*workload->templateSource());
    return source == objects.end() ? api::PodSets() : workload->podSetsFrom(*source->second);
}

bool isService(const api::ObjectPtr& object) {
    using Life = manifest::Kind::Work::Life;
    if (api::as<api::Pod>(object)) return !object->timing.duration;
    const std::optional<manifest::Kind::Work> work = manifest::workOf(*object);
    return !work || (work->life != Life::Ends && work->life != Life::Repeats);
}

struct PodGpus {
    double units = 0; ///< Of GPU resources.
    double gpus = 0;
    double load = 0;
};

PodGpus gpusOf(const api::PodTemplate& from, Name ns, const ObjectsByKey& objects) {
    const api::PodSpec& pod = *from.spec;
    PodGpus total;
    const auto add = [&total](double count, double share) {
        total.gpus += count;
        total.load += count * share;
    };
    for (const auto& [resource, amount] : api::podRequests(pod)) {
        if (!topology::drawsOnGpus(resource)) continue;
        const double count = amount.approximate(), share = topology::shareOfResource(resource);
        if (topology::isGpuResource(resource)) total.units += count;
        if (topology::isOfShares(resource, pod)) continue;
        // Cores count as the chips that they make up.
        topology::isGpuResource(resource) ? add(count, share) : add(count * share, 1);
    }
    for (const topology::SharingScheme& scheme : topology::sharingSchemes())
        add(topology::gpusInShares(pod, scheme, nullptr), 1);
    if (const auto fraction = api::kai::fractionAskedBy(pod, from.annotations)) {
        constexpr std::int64_t kLargestCard = 288 << 10;
        add(fraction->devices * fraction->shareOn(kLargestCard), 1);
    }
    for (const api::ClaimReference& reference : pod.claims) {
        const auto made = lookUp<api::ResourceClaimTemplate>(objects, "resource.k8s.io", "ResourceClaimTemplate", ns,
                                                             reference.claimTemplate);
        const auto named = lookUp<api::ResourceClaim>(objects, "resource.k8s.io", "ResourceClaim", ns, reference.claim);
        if (!made && !named) continue;
        for (const api::DeviceRequest& request : (made ? made->spec : named->spec)->requests) {
            const api::DeviceOption& option = request.options[0];
            if (const double share = topology::shareOfOption(option); share > 0)
                add(static_cast<double>(option.count), share);
        }
    }
    return total;
}

/// Whether nothing but its own spec decides how many pods it holds, and for how long.
bool isPlain(const api::ObjectPtr& object) {
    static const Name kMinParallelism("kueue.x-k8s.io/job-min-parallelism");
    if (object->createdAt != 0 || object->deleting) return false;
    if (const auto job = api::as<api::Job>(object))
        return !job->status.isRecorded && !job->spec.backoffLimitPerIndex && !job->annotations.find(kMinParallelism) &&
               job->spec.pod.spec->nodeName.empty();
    const auto deployment = api::as<api::Deployment>(object);
    return deployment && !deployment->paused && deployment->pod.spec->nodeName.empty();
}

std::optional<Duration> durationOf(const api::ObjectPtr& object) {
    if (const auto cron = api::as<api::CronJob>(object))
        return cron->job.spec.pod.timing.within(cron->job.timing).within(cron->timing).duration;
    const auto job = api::as<api::Job>(object);
    return job ? job->spec.pod.timing.within(job->timing).duration : object->timing.duration;
}

int targetOf(const Ask& ask, const api::PlanQuestion& question) {
    const auto waits = static_cast<int>(question.waits.size());
    if (ask.isService) return question.inferenceShort ? waits : -1;
    for (int target = 0; target < waits; ++target)
        if (ask.gpus <= question.waits[target].upToGpus) return target;
    return -1;
}

std::optional<Ask> askOf(const api::ObjectPtr& object, Time at, Time horizon, const ObjectsByKey& objects) {
    Ask ask{.workload = object.get(), .from = at, .isPlain = isPlain(object)};
    ask.isService = isService(object);
    const double groups = api::asWorkload(object) ? api::asWorkload(object)->groups() : 1;
    double pods = 0, gpus = 0, units = 0, most = -1;
    for (const api::PodSet& set : podSetsToServe(object, objects)) {
        const double count = groups * set.count;
        const PodGpus each = gpusOf(set.pod, object->key.ns, objects);
        pods += count;
        gpus += each.gpus * count;
        units += each.units * count;
        ask.load += each.load * count;
        if (each.gpus <= most) continue;
        most = each.gpus;
        ask.pod = set.pod.spec;
    }
    // What serves with no GPU is not inference.
    if (ask.isService ? most <= 0 : pods == 0) return std::nullopt;
    ask.gpus = static_cast<int>(std::ceil(std::min(gpus, kMostGpus)));
    ask.heldUnits = static_cast<int>(std::min(units, kMostGpus));
    ask.to = ask.isService ? horizon : std::min(horizon, at + durationOf(object).value_or(kNever));
    return ask;
}

/// Each run that the schedule names is a job.
void addRuns(Ask ask, const api::CronJob& cron, Duration length, Time horizon, std::vector<Ask>& asks) {
    ask.isRun = true;
    for (Time at = cron.schedule.after(ask.from); at <= horizon; at = cron.schedule.after(at)) {
        ask.from = at;
        ask.to = std::min(horizon, at + length);
        asks.push_back(ask);
    }
}

} // namespace

std::vector<Ask> takeCensus(const simulation::RunInput& runInput, const api::PlanQuestion& question, Time horizon) {
    ObjectsByKey objects;
    std::set<api::ObjectKey> scaled;
    bool deletes = false;
    for (const auto& item : runInput.agenda) {
        deletes |= item->entry && item->entry->action == api::TimelineEntry::Action::Delete;
        for (const api::ObjectPtr& object : item->objects) {
            if (!api::asWorkload(object)) objects.emplace(object->key, object);
            if (const auto scaler = api::as<api::PodAutoscaler>(object)) scaled.insert(scaler->target);
        }
    }

    std::vector<Ask> asks;
    std::unordered_map<api::ObjectKey, std::size_t> latest;
    for (const auto& item : runInput.agenda) {
        if (item->at > horizon) break;
        for (const api::ObjectPtr& object : item->objects) {
            std::optional<Ask> ask = object->controller ? std::nullopt : askOf(object, item->at, horizon, objects);
            const auto former = latest.find(object->key);
            if (former != latest.end()) {
                // A job is counted once. Only a service that keeps its pods stays plain when it is applied again.
                Ask& before = asks[former->second];
                if (before.isService) before.to = item->at;
                if (!before.isService || !ask) before.isPlain = false;
                if (!before.isService || !ask) continue;
                ask->isPlain = ask->isPlain && before.isPlain && before.pod == ask->pod;
            }
            if (!ask) continue;
            ask->isPlain = ask->isPlain && !deletes && !scaled.contains(object->key);
            ask->target = targetOf(*ask, question);
            const std::size_t first = asks.size();
            const auto cron = api::as<api::CronJob>(object);
            if (!cron)
                asks.push_back(std::move(*ask));
            else if (!cron->suspended && (cron->createdAt == 0 || durationOf(object) || cron->job.spec.activeDeadline))
                addRuns(*ask, *cron, durationOf(object).value_or(horizon), horizon, asks);
            if (asks.size() > first) latest[object->key] = first;
        }
    }
    return asks;
}

} // namespace stowage::analysis::planner
