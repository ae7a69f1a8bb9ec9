#include "engine/api/names.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/operator_parts.hpp"
#include "engine/manifest/decode/pod_spec.hpp"
#include "engine/manifest/decode/unread_work.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

using Group = api::RayClusterSpec::Group;

api::PodTemplate decodeGroupTemplate(const Field& group) {
    warnOfDuration(group["template"]);
    warnOfOperatorsGang(group["template"]);
    api::PodTemplate pod = decodePodTemplate(group["template"]);
    pod.labels.setAll(decodeLabels(group["labels"]));
    return pod;
}

Group decodeWorkerGroup(const Field& field) {
    field.allow("groupName replicas minReplicas maxReplicas numOfHosts suspend template rayStartParams scaleStrategy "
                "idleTimeoutSeconds resources labels");
    field["scaleStrategy"]["workersToDelete"].notModelled("the workers that matter least are deleted");
    const int least = field["minReplicas"].count(), most = field["maxReplicas"].count(std::numeric_limits<int>::max());
    if (least > most) field["minReplicas"].fail("must not be above maxReplicas");
    const std::int64_t pods =
        std::int64_t{std::min(most, std::max(least, field["replicas"].count()))} * field["numOfHosts"].count(1);
    checkPodCount(field, pods);
    return {field["groupName"].required().name(), field["suspend"].flag() ? 0 : static_cast<int>(pods),
            decodeGroupTemplate(field)};
}

/// All of such a group's work would be on pods that only Ray's autoscaler makes.
bool growsFromNothing(const Field& group) {
    return group["replicas"].count() == 0 && group["minReplicas"].count() == 0 && group["maxReplicas"].count(1) > 0 &&
           !group["suspend"].flag();
}

api::RayClusterSpec decodeClusterSpec(const Field& root, const Field& field) {
    for (const Field& optIn : {root["metadata"]["labels"]["ray.io/gang-scheduling-enabled"],
                               root["metadata"]["labels"]["ray.io/scheduler-name"],
                               root["metadata"]["annotations"]["ray.io/native-workload-scheduling"]})
        optIn.notModelled("no group is made for its pods; a pod template can name one");
    field.required().allow(
        "headGroupSpec workerGroupSpecs suspend rayVersion enableInTreeAutoscaling managedBy "
        "autoscalerOptions headServiceAnnotations gcsFaultToleranceOptions authOptions upgradeStrategy");
    if (const Field autoscaling = field["enableInTreeAutoscaling"]; autoscaling.flag()) {
        constexpr std::string_view kWhat =
            "is not modelled: the groups keep their replicas, and the head has no autoscaler container";
        std::ranges::any_of(field["workerGroupSpecs"].items(), growsFromNothing) ? leaveOut(autoscaling, kWhat)
                                                                                 : autoscaling.warn(kWhat);
    }
    if (field["upgradeStrategy"]["type"].text() == "Recreate")
        field["upgradeStrategy"].notModelled("a new template applies only to new pods");
    const Field head = field["headGroupSpec"].required().allow(
        "template rayStartParams serviceType headService enableIngress resources labels");
    api::RayClusterSpec spec{{{Name("headgroup"), 1, decodeGroupTemplate(head)}}, field["suspend"].flag()};
    for (const Field& group : field["workerGroupSpecs"].items()) {
        if (std::ranges::count(spec.groups, group["groupName"].name(), &Group::name) > 0)
            group["groupName"].fail("is used twice");
        spec.groups.push_back(decodeWorkerGroup(group));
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
    if (mode != Mode::Sidecar || job.cluster.groups.empty()) return;
    api::PodTemplate& head = job.cluster.groups.front().pod;
    auto withSidecar = std::make_shared<api::PodSpec>(*head.spec);
    withSidecar->containers.push_back(submitterContainer());
    head.spec = std::move(withSidecar);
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

} // namespace stowage::manifest
