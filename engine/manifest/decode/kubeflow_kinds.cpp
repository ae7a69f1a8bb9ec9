#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/operator_parts.hpp"
#include "engine/manifest/decode/pod_spec.hpp"
#include "engine/manifest/decode/runtime_patches.hpp"
#include "engine/manifest/decode/volcano_kinds.hpp"

namespace stowage::manifest {
namespace {

using api::RestartPolicy;

api::KubeflowJob::Role decodeRole(const Field& field, int replicas, int most, RestartPolicy restart) {
    if (!field.allow("replicas template restartPolicy")) return {};
    api::KubeflowJob::Role role{field["replicas"].count(replicas, 0, most), decodePodTemplate(field["template"])};
    role.replacesFailed = field["restartPolicy"].text() == "ExitCode";
    auto spec = std::make_shared<api::PodSpec>(*role.pod.spec);
    spec->restartPolicy =
        std::min(RestartPolicy::Never, field["restartPolicy"].oneOf("Always OnFailure Never ExitCode", restart));
    role.pod.spec = std::move(spec);
    return role;
}

void decodeRunPolicy(const Field& root, api::KubeflowJob& job) {
    const Field policy = root["spec"]["runPolicy"].allow(
        "cleanPodPolicy ttlSecondsAfterFinished activeDeadlineSeconds backoffLimit schedulingPolicy suspend managedBy");
    job.gang = decodeSchedulingPolicy(policy["schedulingPolicy"]);
    job.suspended = policy["suspend"].flag();
    job.activeDeadline = policy["activeDeadlineSeconds"].seconds();
    const bool cleans =
        (policy["cleanPodPolicy"] ? policy : root["spec"])["cleanPodPolicy"].oneOf("None Running All", 0) != 0;
    job.cleanUpAfter = cleans ? Duration{0} : policy["ttlSecondsAfterFinished"].seconds();
    job.end = decodeRecordedEnd(root["status"]);
}

/// Its ranks meet before any of them starts, so none works while another is missing.
void defaultToLockstep(const Field& root, api::KubeflowJob& job) {
    if (root["metadata"]["annotations"]["stowage/lockstep"]) return;
    for (api::KubeflowJob::Role* role : {&job.chief, &job.worker})
        role->pod.timing.lockstep = role->pod.timing.lockstep.value_or(true);
}

std::optional<api::OperatorGang> decodePodGroupPolicy(const Field& field) {
    using Api = api::OperatorGang::Api;
    field.allow("coscheduling volcano");
    if (const Field policy = field["coscheduling"])
        return {{.api = Api::Coscheduling,
                 .setsScheduler = false,
                 .timeout = policy["scheduleTimeoutSeconds"].seconds().value_or(std::chrono::minutes(1))}};
    if (!field["volcano"]) return std::nullopt;
    return {{.api = Api::Volcano,
             .setsScheduler = false,
             .topology = field["volcano"]["networkTopology"].optional(decodeNetworkTopology)}};
}

std::optional<int> decodeNodeCount(const Field& field) {
    return field.optional([](const Field& f) { return f.count(1, 1, kMostReplicas); });
}

} // namespace

MadeObject decodePyTorchJob(const Field& root) {
    auto job = std::make_shared<api::PyTorchJob>();
    const Field spec = root["spec"].required().allow("pytorchReplicaSpecs runPolicy elasticPolicy nprocPerNode");
    const Field roles = spec["pytorchReplicaSpecs"].required().allow("Master Worker");
    if (roles && !roles["Master"]) roles["Worker"].required();
    job->chief = decodeRole(roles["Master"], 1, 1, RestartPolicy::OnFailure);
    job->worker = decodeRole(roles["Worker"], 1, kMostReplicas, RestartPolicy::OnFailure);
    job->elastic = static_cast<bool>(spec["elasticPolicy"]);
    job->leastPods = spec["elasticPolicy"]["minReplicas"].optionalCount();
    spec["elasticPolicy"]["metrics"].notModelled("the workers keep their replicas");
    if (!job->elastic) defaultToLockstep(root, *job);
    decodeRunPolicy(root, *job);
    return job;
}

MadeObject decodeMpiJob(const Field& root) {
    auto job = std::make_shared<api::MpiJob>();
    const Field spec = root["spec"].required().allow(
        "mpiReplicaSpecs runPolicy slotsPerWorker runLauncherAsWorker "
        "sshAuthMountPath launcherCreationPolicy mpiImplementation mainContainer cleanPodPolicy");
    const Field roles = spec["mpiReplicaSpecs"].required().allow("Launcher Worker");
    job->chief = decodeRole(roles["Launcher"].required(), 1, 1, RestartPolicy::OnFailure);
    job->worker = decodeRole(roles["Worker"], 0, kMostReplicas, RestartPolicy::Never);
    warnOfDuration(roles["Worker"]["template"]);
    job->waitsForWorkers = spec["launcherCreationPolicy"].oneOf("AtStartup WaitForWorkersReady", false);
    job->backoffLimit = spec["runPolicy"]["backoffLimit"].count(job->backoffLimit);
    defaultToLockstep(root, *job);
    decodeRunPolicy(root, *job);
    for (const api::PodSet& set : job->podSets())
        if (job->gang.priorityClass.empty()) job->gang.priorityClass = set.pod.spec->priorityClass;
    return job;
}

MadeObject decodeTrainingRuntime(const Field& root) {
    auto runtime = std::make_shared<api::TrainingRuntime>();
    const Field spec = root["spec"].required().allow("mlPolicy podGroupPolicy template");
    runtime->gang = decodePodGroupPolicy(spec["podGroupPolicy"]);
    const Field set = spec["template"].required().allow("metadata spec");
    runtime->setLabels = decodeLabels(set["metadata"]["labels"]);
    runtime->setAnnotations = decodeJobSetAnnotations(set["metadata"]["annotations"]);
    runtime->set = decodeJobSetSpec(set["spec"]);
    runtime->nodes = decodeNodeCount(spec["mlPolicy"]["numNodes"]);
    runtime->launcherIsNode = spec["mlPolicy"]["mpi"]["runLauncherAsNode"].flag();
    spec["mlPolicy"]["torch"]["elasticPolicy"].notModelled("the job keeps its number of nodes");
    return runtime;
}

MadeObject decodeTrainJob(const Field& root) {
    auto job = std::make_shared<api::TrainJob>();
    const Field spec =
        root["spec"].required().allow("runtimeRef trainer initializer labels annotations suspend managedBy "
                                      "activeDeadlineSeconds podSpecOverrides podTemplateOverrides runtimePatches");
    job->patches = decodeRuntimePatches(spec);
    const Field runtime = spec["runtimeRef"].required().allow("name kind apiGroup");
    job->runtime = runtime["name"].required().name();
    job->runtimeIsNamespaced = runtime["kind"].oneOf("ClusterTrainingRuntime TrainingRuntime", false);
    job->setLabels = decodeLabels(spec["labels"]);
    job->setAnnotations = decodeJobSetAnnotations(spec["annotations"]);

    const Field trainer = spec["trainer"].allow("image command args env numNodes numProcPerNode resourcesPerNode");
    job->nodes = decodeNodeCount(trainer["numNodes"]);
    job->resourcesPerNode = trainer["resourcesPerNode"].optional(decodeRequirements);
    if (job->resourcesPerNode) job->resourcesPerNode->requests.fillFrom(job->resourcesPerNode->limits);
    job->image = trainer["image"].name();
    job->suspended = spec["suspend"].flag();
    job->activeDeadline = spec["activeDeadlineSeconds"].seconds();
    job->end = decodeRecordedEnd(root["status"]);
    return job;
}

} // namespace stowage::manifest
