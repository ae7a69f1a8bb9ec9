#include "engine/api/names.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/operator_parts.hpp"
#include "engine/manifest/decode/pod_spec.hpp"
#include "engine/manifest/decode/unread_work.hpp"
#include "engine/manifest/syntax/value_edits.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

using Group = api::RayClusterSpec::Group;

api::PodTemplate decodeGroupTemplate(const Field& group) {
    warnOfDuration(group["template"]);
    api::PodTemplate pod = decodePodTemplate(group["template"]);
    pod.labels.setAll(decodeLabels(group["labels"]));
    return pod;
}

Group decodeWorkerGroup(const Field& field, bool autoscales) {
    field.allow("groupName replicas minReplicas maxReplicas numOfHosts suspend template rayStartParams scaleStrategy "
                "idleTimeoutSeconds resources labels priority");
    field["scaleStrategy"]["workersToDelete"].notModelled("the workers that matter least are deleted");
    const int least = field["minReplicas"].count(), most = field["maxReplicas"].count(std::numeric_limits<int>::max());
    if (least > most) field["minReplicas"].fail("must not be above maxReplicas");
    const std::int64_t pods =
        std::int64_t{std::min(most, std::max(least, field["replicas"].count()))} * field["numOfHosts"].count(1);
    checkPodCount(field, pods);
    const int wanted = field["suspend"].flag() ? 0 : static_cast<int>(std::min<std::int64_t>(pods, kMostReplicas));
    const auto floor =
        static_cast<int>(std::min<std::int64_t>(wanted, std::int64_t{least} * field["numOfHosts"].count(1)));
    return {field["groupName"].required().name(), wanted, decodeGroupTemplate(field), autoscales ? floor : wanted,
            floor};
}

/// All of such a group's work would be on pods that only Ray's autoscaler makes.
bool growsFromNothing(const Field& group) {
    return group["replicas"].count() == 0 && group["minReplicas"].count() == 0 && group["maxReplicas"].count(1) > 0 &&
           !group["suspend"].flag();
}

api::OperatorGang decodeRayGang(const Field& root, bool autoscales) {
    using Api = api::OperatorGang::Api;
    const Field labels = root["metadata"]["labels"], scheduler = labels["ray.io/scheduler-name"];
    const bool optsIn = labels["ray.io/gang-scheduling-enabled"].text("false") != "false";
    api::OperatorGang gang{.isAskedFor = optsIn || labels["volcano.sh/queue-name"],
                           .mayBeNative = optsIn && !autoscales,
                           .reservesForAll = true,
                           .queue = labels["volcano.sh/queue-name"].name(),
                           .priorityClass = labels["ray.io/priority-class-name"].name()};
    if (scheduler.name() == api::names::kVolcanoScheduler)
        gang.api = Api::Volcano;
    else if (!isOneOf(scheduler.text("scheduler-plugins"), "scheduler-plugins default-scheduler"))
        scheduler.notModelled("no group is made for its pods");
    if (const Field mode = labels["volcano.sh/network-topology-mode"]) {
        const auto tier = parseInteger(labels["volcano.sh/network-topology-highest-tier-allowed"].text());
        gang.topology = {mode.text() == "soft",
                         tier ? std::optional(static_cast<int>(std::clamp<std::int64_t>(*tier, 0, 1000)))
                              : std::nullopt};
    }
    return gang;
}

void addContainer(api::PodTemplate& pod, api::Container container) {
    auto spec = std::make_shared<api::PodSpec>(*pod.spec);
    container.resources.requests.fillFrom(container.resources.limits);
    spec->containers.push_back(std::move(container));
    pod.spec = std::move(spec);
}

api::Container autoscalerContainer(const Field& resources) {
    api::Container container{Name("autoscaler")};
    container.resources.limits[api::names::kCpu] = *Quantity::parse("500m");
    container.resources.limits[api::names::kMemory] = *Quantity::parse("512Mi");
    container.resources = resources.optional(decodeRequirements).value_or(container.resources);
    return container;
}

api::RayClusterSpec decodeClusterSpec(const Field& root, const Field& field) {
    field.required().allow(
        "headGroupSpec workerGroupSpecs suspend rayVersion enableInTreeAutoscaling managedBy "
        "autoscalerOptions headServiceAnnotations gcsFaultToleranceOptions authOptions upgradeStrategy "
        "tlsOptions networkPolicy historyServerOptions");
    const bool autoscales = field["enableInTreeAutoscaling"].flag();
    if (const Field autoscaling = field["enableInTreeAutoscaling"]; autoscales) {
        constexpr std::string_view kWhat = "is not modelled: the groups keep their replicas";
        std::ranges::any_of(field["workerGroupSpecs"].items(), growsFromNothing) ? leaveOut(autoscaling, kWhat)
                                                                                 : autoscaling.warn(kWhat);
    }
    if (field["upgradeStrategy"]["type"].text() == "Recreate")
        field["upgradeStrategy"].notModelled("a new template applies only to new pods");
    const Field head = field["headGroupSpec"].required().allow(
        "template rayStartParams serviceType headService enableIngress resources labels");
    api::RayClusterSpec spec{{{Name("headgroup"), 1, decodeGroupTemplate(head), 1}},
                             field["suspend"].flag(),
                             decodeRayGang(root, autoscales)};
    if (autoscales) addContainer(spec.groups.front().pod, autoscalerContainer(field["autoscalerOptions"]["resources"]));
    for (const Field& group : field["workerGroupSpecs"].items()) {
        if (std::ranges::count(spec.groups, group["groupName"].name(), &Group::name) > 0)
            group["groupName"].fail("is used twice");
        spec.groups.push_back(decodeWorkerGroup(group, autoscales));
    }
    return spec;
}

api::Container submitterContainer() {
    using namespace api::names;
    api::Container container{Name("ray-job-submitter")};
    container.resources.requests[kCpu] = *Quantity::parse("500m");
    container.resources.requests[kMemory] = *Quantity::parse("200Mi");
    container.resources.limits[kCpu] = *Quantity::parse("1");
    container.resources.limits[kMemory] = *Quantity::parse("1Gi");
    return container;
}

api::JobSpec decodeSubmitter(const Field& spec) {
    api::PodSpec standard{.containers = {submitterContainer()},
                          .schedulerName = api::names::kDefaultScheduler,
                          .restartPolicy = api::RestartPolicy::Never};
    return {.pod = spec["submitterPodTemplate"]
                       .optional(decodePodTemplate)
                       .value_or(api::PodTemplate{.spec = std::make_shared<api::PodSpec>(std::move(standard))}),
            .backoffLimit = spec["submitterConfig"]["backoffLimit"].count(2)};
}

void decodeSubmission(const Field& spec, api::RayJob& job) {
    enum class Mode : std::uint8_t { Job, Sidecar, Http, Interactive };
    const Mode mode = spec["submissionMode"].oneOf("K8sJobMode SidecarMode HTTPMode InteractiveMode", Mode::Job);
    if (mode == Mode::Job) job.submitter = decodeSubmitter(spec);
    if (mode == Mode::Sidecar && !job.cluster.groups.empty())
        addContainer(job.cluster.groups.front().pod, submitterContainer());
}

/// KubeRay's hash leaves out sizes, and what Kueue adds to pods.
std::vector<std::uint64_t> outlineOf(Value cluster) {
    const auto hashOf = [](Value group) {
        for (const char* path : {"replicas", "minReplicas", "maxReplicas", "scaleStrategy.workersToDelete",
                                 "template.spec.tolerations", "template.spec.schedulingGates"})
            setField(group, path, {});
        return revisionOf(group);
    };
    std::vector<std::uint64_t> outline{hashOf(cluster["headGroupSpec"])};
    for (const Value& group : cluster["workerGroupSpecs"].children()) outline.push_back(hashOf(group));
    for (const char* key : {"headGroupSpec", "workerGroupSpecs", "upgradeStrategy", "suspend"}) cluster.erase(key);
    outline.front() = mixHash(outline.front(), revisionOf(cluster));
    return outline;
}

std::optional<api::RecordedEnd> decodeJobEnd(const Field& status) {
    const std::string_view state = status["jobDeploymentStatus"].text();
    if (!isOneOf(state, "Complete Failed ValidationFailed")) return std::nullopt;
    const bool succeeded = state == "Complete" && status["jobStatus"].text() != "FAILED";
    // Its message quotes the job's log, which a snapshot must not keep.
    return api::RecordedEnd{succeeded ? api::Phase::Succeeded : api::Phase::Failed,
                            succeeded ? "" : "The cluster recorded it as Failed"};
}

} // namespace

MadeObject decodeRayCluster(const Field& root) {
    auto cluster = std::make_shared<api::RayCluster>();
    warnOfDuration(root);
    cluster->spec = decodeClusterSpec(root, root["spec"]);
    return cluster;
}

MadeObject decodeRayJob(const Field& root) {
    auto job = std::make_shared<api::RayJob>();
    const Field spec = root["spec"].required().allow(
        "rayClusterSpec clusterSelector submissionMode submitterPodTemplate submitterConfig shutdownAfterJobFinishes "
        "ttlSecondsAfterFinished activeDeadlineSeconds preRunningDeadlineSeconds backoffLimit suspend deletionStrategy "
        "deletionPolicy managedBy entrypoint entrypointNumCpus entrypointNumGpus entrypointResources runtimeEnvYAML "
        "jobId metadata");
    for (const char* policy : {"deletionStrategy", "deletionPolicy"})
        spec[policy].notModelled("only shutdownAfterJobFinishes deletes the cluster");
    spec["preRunningDeadlineSeconds"].notModelled("it waits for its cluster without limit");
    spec["clusterSelector"].notModelled("the job is submitted at once, whatever the state of that cluster");
    if (spec["clusterSelector"].members().empty()) job->cluster = decodeClusterSpec(root, spec["rayClusterSpec"]);
    decodeSubmission(spec, *job);
    job->backoffLimit = spec["backoffLimit"].count();
    job->suspended = spec["suspend"].flag();
    job->activeDeadline = spec["activeDeadlineSeconds"].seconds();
    if (spec["shutdownAfterJobFinishes"].flag())
        job->cleanUpAfter = spec["ttlSecondsAfterFinished"].seconds().value_or(Duration{0});
    job->recordedCluster = root["status"]["rayClusterName"].name();
    job->end = decodeJobEnd(root["status"]);
    return job;
}

MadeObject decodeRayService(const Field& root) {
    auto service = std::make_shared<api::RayService>();
    const Field spec = root["spec"].required().allow(
        "rayClusterConfig serveConfigV2 serveConfig serveService upgradeStrategy rayClusterDeletionDelaySeconds "
        "suspend "
        "managedBy excludeHeadPodFromServeSvc serviceUnhealthySecondThreshold deploymentUnhealthySecondThreshold");
    warnOfDuration(root);
    service->cluster = decodeClusterSpec(root, spec["rayClusterConfig"]);
    service->outline = outlineOf(spec["rayClusterConfig"].peek());
    const int strategy = spec["upgradeStrategy"]["type"].oneOf("None NewCluster NewClusterWithIncrementalUpgrade", 1);
    service->upgrades = strategy != 0;
    if (strategy == 2) spec["upgradeStrategy"].notModelled("a change starts the whole new cluster at once");
    service->deletionDelay = spec["rayClusterDeletionDelaySeconds"].seconds().value_or(service->deletionDelay);
    service->suspended = spec["suspend"].flag() || std::exchange(service->cluster.suspended, false);
    service->recordedActive = root["status"]["activeServiceStatus"]["rayClusterName"].name();
    service->recordedPending = root["status"]["pendingServiceStatus"]["rayClusterName"].name();
    return service;
}

} // namespace stowage::manifest
