#include "engine/analysis/planner/census.hpp"

#include "engine/api/pod_requests.hpp"
#include "engine/api/volcano.hpp"
#include "engine/topology/server_layout.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace stowage::analysis::planner {
namespace {

/// Only for ordering the search and sharing out quota.
constexpr double kLoadOfPartition = 0.25;
constexpr double kMostGpus = 1e9;

struct Role {
    std::shared_ptr<const api::PodSpec> pod;
    double count = 0;
};
using Roles = std::vector<Role>;
using ObjectsByKey = std::unordered_map<api::ObjectKey, api::ObjectPtr>;

Roles rolesIn(const api::JobSetSpec& set) {
    Roles roles;
    for (const api::ReplicatedJob& jobs : set.jobs)
        roles.push_back({jobs.job.spec.pod.spec, 1.0 * jobs.replicas * jobs.job.spec.podsAtOnce()});
    return roles;
}

Roles rolesIn(const api::RayClusterSpec& ray) {
    Roles roles;
    for (const api::RayClusterSpec::Group& group : ray.groups) roles.push_back({group.pod.spec, 1.0 * group.pods});
    return roles;
}

template <typename T>
std::shared_ptr<const T> lookUp(const ObjectsByKey& objects, const char* group, const char* kind, Name ns, Name name) {
    const auto found = objects.find({Name(group), Name(kind), ns, name});
    return found == objects.end() ? nullptr : api::as<T>(found->second);
}

/// Its trainers are the last of its runtime's jobs.
Roles rolesIn(const api::TrainJob& job, const ObjectsByKey& objects) {
    const auto runtime = lookUp<api::TrainingRuntime>(
        objects, "trainer.kubeflow.org", job.runtimeIsNamespaced ? "TrainingRuntime" : "ClusterTrainingRuntime",
        job.runtimeIsNamespaced ? job.key.ns : Name(), job.runtime);
    if (!runtime || runtime->set.jobs.empty()) return {};
    const auto pod = std::make_shared<api::PodSpec>(*runtime->set.jobs.back().job.spec.pod.spec);
    if (job.resourcesPerNode && !pod->containers.empty()) {
        api::ResourceRequirements& resources = pod->containers.back().resources = *job.resourcesPerNode;
        resources.requests.fillFrom(resources.limits);
    }
    return {{pod, 1.0 * job.nodes.value_or(runtime->nodes.value_or(1))}};
}

/// Empty for what is not a job, or has ended before the run.
Roles rolesOfJob(const api::ObjectPtr& object, const ObjectsByKey& objects) {
    if (const auto job = api::as<api::Job>(object); job && !job->status.outcome)
        return {{job->spec.pod.spec, 1.0 * job->spec.podsAtOnce()}};
    if (const auto cron = api::as<api::CronJob>(object))
        return {{cron->job.spec.pod.spec, 1.0 * cron->job.spec.podsAtOnce()}};
    if (const auto pod = api::as<api::Pod>(object);
        pod && pod->timing.duration && pod->status.phase < api::Phase::Succeeded)
        return {{pod->spec, 1}};
    if (const auto set = api::as<api::JobSet>(object); set && !set->end) return rolesIn(set->spec);
    if (const auto job = api::as<api::RayJob>(object); job && !job->end) return rolesIn(job->cluster);
    if (const auto job = api::as<api::TrainJob>(object); job && !job->end) return rolesIn(*job, objects);
    if (const auto* job = dynamic_cast<const api::KubeflowJob*>(object.get()); job && !job->end)
        return {{job->chief.pod.spec, 1.0 * job->chief.replicas}, {job->worker.pod.spec, 1.0 * job->worker.replicas}};
    Roles roles;
    if (const auto job = api::as<api::VolcanoJob>(object); job && !job->end)
        for (const api::VolcanoJob::Task& task : job->tasks) roles.push_back({task.pod.spec, 1.0 * task.replicas});
    if (const auto group = api::as<api::ArticleGroup>(object))
        if (const auto workload =
                lookUp<api::ArticleWorkload>(objects, "workload.k8s.io", "Workload", group->key.ns, group->workload))
            roles.push_back({workload->pod.spec, 1.0 * group->replicas});
    return roles;
}

Roles rolesOfService(const api::ObjectPtr& object) {
    if (const auto set = api::as<api::Deployment>(object)) return {{set->pod.spec, 1.0 * set->replicas}};
    if (const auto set = api::as<api::ReplicaSet>(object)) return {{set->pod.spec, 1.0 * set->replicas}};
    if (const auto set = api::as<api::StatefulSet>(object)) return {{set->pod.spec, 1.0 * set->replicas}};
    if (const auto ray = api::as<api::RayCluster>(object)) return rolesIn(ray->spec);
    if (const auto set = api::as<api::LeaderWorkerSet>(object))
        return {{set->leader.spec, 1.0 * set->replicas}, {set->worker.spec, 1.0 * set->replicas * (set->size - 1)}};
    if (const auto pod = api::as<api::Pod>(object); pod && pod->status.phase < api::Phase::Succeeded)
        return {{pod->spec, 1}};
    return {};
}

struct PodGpus {
    double units = 0; ///< Of GPU resources.
    double gpus = 0;
    double load = 0;
};

PodGpus gpusOf(const api::PodSpec& pod, Name ns, const ObjectsByKey& objects) {
    PodGpus total;
    const auto add = [&total](double count, std::string_view what) {
        total.gpus += count;
        total.load += count * (what.find("mig") == std::string_view::npos ? 1 : kLoadOfPartition);
    };
    for (const auto& [resource, amount] : api::podRequests(pod))
        if (topology::isGpuResource(resource)) add(amount.approximate(), resource.view());
    total.units = total.gpus;
    for (const api::ClaimReference& reference : pod.claims) {
        const auto made = lookUp<api::ResourceClaimTemplate>(objects, "resource.k8s.io", "ResourceClaimTemplate", ns,
                                                             reference.claimTemplate);
        const auto named = lookUp<api::ResourceClaim>(objects, "resource.k8s.io", "ResourceClaim", ns, reference.claim);
        if (!made && !named) continue;
        for (const api::DeviceRequest& request : (made ? made->spec : named->spec)->requests) {
            const api::DeviceOption& option = request.options[0];
            if (topology::isGpuDriver(option.deviceClass) || option.deviceClass.view().starts_with("mig."))
                add(static_cast<double>(option.count), option.deviceClass.view());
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
    Roles roles = rolesOfJob(object, objects);
    ask.isService = roles.empty();
    if (ask.isService) roles = rolesOfService(object);
    double pods = 0, gpus = 0, units = 0, most = -1;
    for (const Role& role : roles) {
        if (!role.pod) continue;
        const PodGpus each = gpusOf(*role.pod, object->key.ns, objects);
        pods += role.count;
        gpus += each.gpus * role.count;
        units += each.units * role.count;
        ask.load += each.load * role.count;
        if (each.gpus <= most) continue;
        most = each.gpus;
        ask.pod = role.pod;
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
    bool deletes = false;
    for (const simulation::AgendaItem& item : runInput.agenda) {
        deletes |= item.entry && item.entry->action == api::TimelineEntry::Action::Delete;
        for (const api::ObjectPtr& object : item.objects)
            if (!dynamic_cast<const api::Workload*>(object.get())) objects.emplace(object->key, object);
    }

    std::vector<Ask> asks;
    std::unordered_map<api::ObjectKey, std::size_t> latest;
    for (const simulation::AgendaItem& item : runInput.agenda) {
        if (item.at > horizon) break;
        for (const api::ObjectPtr& object : item.objects) {
            std::optional<Ask> ask = object->controller ? std::nullopt : askOf(object, item.at, horizon, objects);
            const auto former = latest.find(object->key);
            if (former != latest.end()) {
                // A job is counted once. Only a service that keeps its pods stays plain when it is applied again.
                Ask& before = asks[former->second];
                if (before.isService) before.to = item.at;
                if (!before.isService || !ask) before.isPlain = false;
                if (!before.isService || !ask) continue;
                ask->isPlain = ask->isPlain && before.isPlain && before.pod == ask->pod;
            }
            if (!ask) continue;
            ask->isPlain = ask->isPlain && !deletes;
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
