#include "engine/manifest/decode/kind_table.hpp"

#include "engine/api/stamped.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/cloud_kinds.hpp"
#include "engine/manifest/decode/compute_domain.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/hami_kinds.hpp"
#include "engine/manifest/decode/kai_kinds.hpp"
#include "engine/manifest/decode/kueue_kinds.hpp"
#include "engine/manifest/decode/lesson.hpp"
#include "engine/manifest/decode/planning_kinds.hpp"
#include "engine/manifest/decode/site_labels.hpp"
#include "engine/manifest/decode/volcano_kinds.hpp"
#include "engine/manifest/kinds/descriptions.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

Kind shortened(Kind kind, std::string_view shortNames) {
    kind.shortNames = shortNames;
    return kind;
}

Kind workload(Kind kind, Kind::Work work, std::string_view shortNames = {}) {
    kind.work = work;
    return shortened(std::move(kind), shortNames);
}

/// No API server has it, or one that has it may mean another cluster.
Kind ofFiles(Kind kind) {
    kind.isInSnapshots = false;
    return kind;
}

/// What each is comes out only once the whole input is known, so until then it is a workload with no pods.
std::deque<Kind> withDescribedKinds(std::deque<Kind> kinds) {
    using Life = Kind::Work::Life;
    for (const auto& described : builtinDescriptions()) {
        if (described->isStandIn) continue;
        Kind kind{described->group.view(),
                  described->kind.view(),
                  Kind::Scope::Namespaced,
                  [](const Field&) -> MadeObject { return std::make_shared<api::StampedWorkload>(); },
                  {},
                  ""};
        for (const Name version : described->versions) kind.versions.push_back({version.view()});
        kinds.push_back(
            ofFiles(workload(kind, {described->ends ? Life::Ends : Life::Keeps}, described->shortNames.view())));
    }
    return kinds;
}

std::deque<Kind>& kindTable() {
    using enum Kind::Scope;
    using Life = Kind::Work::Life;
    static const std::vector<Kind::Version> v1{{"v1"}}, dra{{"v1"}, {"v1beta2"}, {"v1beta1"}},
        kueue{{"v1beta2"}, {"v1beta1"}}, capi{{"v1beta2"}, {"v1beta1"}};
    static std::deque<Kind> kinds = withDescribedKinds({
        workload({"", "Pod", Namespaced, decodePod}, {Life::Ends, "", "pod"}, "po"),
        shortened({"", "Node", Cluster, decodeNode}, "no"),
        {"", "Namespace", Cluster, decodeNamespace},
        {"", "LimitRange", Namespaced, decodeLimitRange},
        {"", "ResourceQuota", Namespaced, decodeResourceQuota},
        {"", "Service", Namespaced, decodeService},
        {"", "PersistentVolume", Cluster, decodePersistentVolume},
        {"", "PersistentVolumeClaim", Namespaced, decodePersistentVolumeClaim},
        workload({"", "ReplicationController", Namespaced, decodeReplicaSet}, {Life::Keeps, "replicaset"}, "rc"),
        workload({"apps", "ReplicaSet", Namespaced, decodeReplicaSet}, {Life::Keeps, "replicaset"}, "rs"),
        workload({"apps", "Deployment", Namespaced, decodeDeployment}, {Life::Rolls, "deployment", "deployment"},
                 "deploy"),
        workload({"apps", "StatefulSet", Namespaced, decodeStatefulSet}, {Life::Rolls, "statefulset", "statefulset"},
                 "sts"),
        workload({"apps", "DaemonSet", Namespaced, decodeDaemonSet}, {Life::Rolls, "daemonset"}, "ds"),
        workload({"batch", "Job", Namespaced, decodeJob}, {Life::Ends, "job", "batch/job"}),
        workload({"batch", "CronJob", Namespaced, decodeCronJob}, {Life::Repeats, "cronjob"}, "cj"),
        workload({"jobset.x-k8s.io", "JobSet", Namespaced, decodeJobSet, {{"v1alpha2"}}},
                 {Life::Ends, "jobset", "jobset.x-k8s.io/jobset"}),
        workload({"leaderworkerset.x-k8s.io", "LeaderWorkerSet", Namespaced, decodeLeaderWorkerSet},
                 {Life::Rolls, "leaderworkerset", "leaderworkerset.x-k8s.io/leaderworkerset"}, "lws"),
        workload({"kubeflow.org", "PyTorchJob", Namespaced, decodePyTorchJob},
                 {Life::Ends, "pytorchjob", "kubeflow.org/pytorchjob"}),
        workload({"kubeflow.org", "MPIJob", Namespaced, decodeMpiJob, {{"v2beta1"}, {"v1"}}},
                 {Life::Ends, "mpijob", "kubeflow.org/mpijob"}),
        workload({"trainer.kubeflow.org", "TrainJob", Namespaced, decodeTrainJob, {{"v1alpha1"}}},
                 {Life::Ends, "trainjob", "trainer.kubeflow.org/trainjob"}),
        {"trainer.kubeflow.org", "TrainingRuntime", Namespaced, decodeTrainingRuntime, {{"v1alpha1"}}},
        {"trainer.kubeflow.org", "ClusterTrainingRuntime", Cluster, decodeTrainingRuntime, {{"v1alpha1"}}},
        workload({"ray.io", "RayCluster", Namespaced, decodeRayCluster, {{"v1"}, {"v1alpha1"}}},
                 {Life::Keeps, "raycluster", "ray.io/raycluster"}),
        workload({"ray.io", "RayJob", Namespaced, decodeRayJob, {{"v1"}, {"v1alpha1"}}},
                 {Life::Ends, "rayjob", "ray.io/rayjob"}),
        workload({"ray.io", "RayService", Namespaced, decodeRayService, {{"v1"}, {"v1alpha1"}}},
                 {Life::Keeps, "rayservice", "ray.io/rayservice"}),
        {"autoscaling", "HorizontalPodAutoscaler", Namespaced, decodeHorizontalPodAutoscaler, {{"v2"}, {"v1"}}},
        {"keda.sh", "ScaledObject", Namespaced, decodeScaledObject, {{"v1alpha1"}}},
        {"policy", "PodDisruptionBudget", Namespaced, decodeDisruptionBudget},
        {"node.k8s.io", "RuntimeClass", Cluster, decodeRuntimeClass, v1, "handler overhead scheduling"},
        {"scheduling.k8s.io", "PriorityClass", Cluster, decodePriorityClass, v1,
         "value globalDefault description preemptionPolicy"},
        {"storage.k8s.io", "StorageClass", Cluster, decodeStorageClass, v1,
         "provisioner parameters reclaimPolicy mountOptions allowVolumeExpansion volumeBindingMode allowedTopologies"},
        {"storage.k8s.io", "CSINode", Cluster, decodeCsiNode},
        shortened({"scheduling.k8s.io",
                   "PodGroup",
                   Namespaced,
                   decodePodGroup,
                   {{"v1beta1", 37}, {"v1alpha3", 37}, {"v1alpha2", 36, 36}}},
                  "pg"),
        {"scheduling.k8s.io", "CompositePodGroup", Namespaced, decodeCompositePodGroup, {{"v1alpha3", 37}}},
        {"scheduling.k8s.io",
         "Workload",
         Namespaced,
         decodeSchedulingWorkload,
         {{"v1beta1", 37}, {"v1alpha3", 37}, {"v1alpha2", 36, 36}, {"v1alpha1", 35, 35}}},
        shortened({"scheduling.x-k8s.io", "PodGroup", Namespaced, decodeCoschedulingGroup, {{"v1alpha1"}}}, "pg"),
        {"workload.k8s.io", "Workload", Namespaced, decodeArticleWorkload, {{"v1alpha1"}}},
        workload({"workload.k8s.io", "PodGroup", Namespaced, decodeArticleGroup, {{"v1alpha1"}}},
                 {Life::Ends, "article-group"}, "pg"),
        {"resource.k8s.io", "ResourceSlice", Cluster, decodeResourceSlice, dra},
        {"resource.k8s.io", "DeviceClass", Cluster, decodeDeviceClass, dra},
        {"resource.k8s.io", "ResourceClaim", Namespaced, decodeResourceClaim, dra},
        {"resource.k8s.io", "ResourceClaimTemplate", Namespaced, decodeResourceClaimTemplate, dra},
        {"resource.k8s.io",
         "DeviceTaintRule",
         Cluster,
         decodeDeviceTaintRule,
         {{"v1", 37}, {"v1beta2", 36}, {"v1alpha3"}}},
        {"resource.nvidia.com", "ComputeDomain", Namespaced, decodeComputeDomain, {{"v1beta1"}}},
        {"admissionregistration.k8s.io", "MutatingWebhookConfiguration", Cluster, decodeHamiWebhook, v1, "webhooks"},
        {"kubescheduler.config.k8s.io", "KubeSchedulerConfiguration", Cluster, decodeSchedulerConfiguration, v1,
         "profiles percentageOfNodesToScore extenders parallelism leaderElection clientConnection enableProfiling "
         "enableContentionProfiling podInitialBackoffSeconds podMaxBackoffSeconds delayCacheUntilActive"},
        {"kueue.x-k8s.io", "ResourceFlavor", Cluster, decodeResourceFlavor, kueue},
        {"kueue.x-k8s.io", "Topology", Cluster, decodeKueueTopology, {{"v1beta2"}, {"v1beta1"}, {"v1alpha1"}}},
        {"kueue.x-k8s.io", "ClusterQueue", Cluster, decodeClusterQueue, kueue},
        {"kueue.x-k8s.io", "Cohort", Cluster, decodeCohort, kueue},
        {"kueue.x-k8s.io", "LocalQueue", Namespaced, decodeLocalQueue, kueue},
        {"kueue.x-k8s.io", "WorkloadPriorityClass", Cluster, decodeWorkloadPriorityClass, kueue, "value description"},
        {"kueue.x-k8s.io", "AdmissionCheck", Cluster, decodeAdmissionCheck, kueue},
        {"kueue.x-k8s.io", "ProvisioningRequestConfig", Cluster, decodeProvisioningRequestConfig, kueue},
        {"kueue.x-k8s.io", "Workload", Namespaced, decodeKueueWorkload, kueue},
        {"config.kueue.x-k8s.io", "Configuration", Cluster, decodeKueueConfiguration, kueue,
         "waitForPodsReady fairSharing admissionFairSharing resources featureGates manageJobsWithoutQueueName "
         "managedJobsNamespaceSelector integrations multiKueue namespace health metrics webhook leaderElection "
         "controller clientConnection internalCertManagement objectRetentionPolicies pprofBindAddress tls "
         "visibilityServer"},
        workload({"batch.volcano.sh", "Job", Namespaced, decodeVolcanoJob, {{"v1alpha1"}}}, {Life::Ends, "volcano-job"},
                 "vcjob vj"),
        shortened({"scheduling.volcano.sh", "PodGroup", Namespaced, decodeVolcanoPodGroup, {{"v1beta1"}}}, "pg"),
        {"scheduling.volcano.sh", "Queue", Cluster, decodeVolcanoQueue, {{"v1beta1"}}},
        {"scheduling.volcano.sh", "NamespaceQueue", Namespaced, decodeVolcanoQueue, {{"v1beta1"}}},
        {"topology.volcano.sh", "HyperNode", Cluster, decodeHyperNode, {{"v1alpha1"}}},
        {"scheduling.run.ai", "Queue", Cluster, decodeKaiQueue, {{"v2"}}},
        shortened({"scheduling.run.ai", "PodGroup", Namespaced, decodeKaiPodGroup, {{"v2alpha2"}}}, "pg"),
        {"kai.scheduler", "Topology", Cluster, decodeKaiTopology, {{"v1alpha1"}}},
        {"kai.scheduler", "SchedulingShard", Cluster, decodeSchedulingShard},
        {"stowage", "Machine", Cluster, decodeMachine},
        {"stowage", "Demand", Cluster, decodeDemand},
        {"stowage", "Plan", Cluster, decodePlanQuestion},
        {"", "Event", Namespaced, decodeEvent, v1,
         "involvedObject reason message source firstTimestamp lastTimestamp count type eventTime series action related "
         "reportingComponent reportingInstance"},
        {"", "PodTemplate", Namespaced, decodeStoredPodTemplate, v1, "template"},
        {"", "ConfigMap", Namespaced, decodeExpanderPriorities, v1, "data binaryData immutable"},
        {"autoscaling.x-k8s.io", "ProvisioningRequest", Namespaced, decodeProvisioningRequest, {{"v1"}, {"v1beta1"}}},
        {"karpenter.sh", "NodePool", Cluster, decodeKarpenterNodePool, {{"v1"}, {"v1beta1"}}},
        {"cloud.google.com", "ComputeClass", Cluster, decodeComputeClass},
        ofFiles({"eksctl.io", "ClusterConfig", Cluster, decodeEksctlConfig, {{"v1alpha5"}}, ""}),
        ofFiles({"cluster.x-k8s.io", "MachineDeployment", Namespaced, decodeMachineDeployment, capi}),
        ofFiles({"cluster.x-k8s.io", "MachinePool", Namespaced, decodeMachineDeployment, capi}),
        ofFiles({"bootstrap.cluster.x-k8s.io", "KubeadmConfigTemplate", Namespaced, decodeKubeadmTemplate, capi}),
        ofFiles({"infrastructure.cluster.x-k8s.io", "AWSMachineTemplate", Namespaced, decodeMachineTemplate, capi}),
        ofFiles({"infrastructure.cluster.x-k8s.io", "AWSMachinePool", Namespaced, decodeMachineTemplate, capi}),
        ofFiles({"infrastructure.cluster.x-k8s.io", "AWSManagedMachinePool", Namespaced, decodeMachineTemplate, capi}),
        ofFiles({"infrastructure.cluster.x-k8s.io", "AzureMachineTemplate", Namespaced, decodeMachineTemplate, capi}),
        ofFiles({"infrastructure.cluster.x-k8s.io", "AzureMachinePool", Namespaced, decodeMachineTemplate, capi}),
        ofFiles(
            {"infrastructure.cluster.x-k8s.io", "AzureManagedMachinePool", Namespaced, decodeMachineTemplate, capi}),
        ofFiles({"infrastructure.cluster.x-k8s.io", "GCPMachineTemplate", Namespaced, decodeMachineTemplate, capi}),
        {"stowage", "Lesson", Cluster, decodeLesson},
        {"stowage", "NodePool", Cluster, decodeNodePool},
        {"stowage", "Scenario", Cluster, decodeScenario},
        {"stowage", "SiteLabels", Cluster, decodeSiteLabels},
        {"stowage", "Snapshot", Cluster, decodeSnapshot},
        {"stowage", "WorkloadKind", Cluster, decodeWorkloadKind},
    });
    return kinds;
}

} // namespace

std::string Kind::apiVersion(const Version& version) const {
    return group.empty() ? std::string(version.name) : fmt::format("{}/{}", group, version.name);
}

std::string Kind::plural() const {
    const std::string own = lowered(name);
    return own.ends_with('s') ? own + "es" : own.ends_with('y') ? own.substr(0, own.size() - 1) + "ies" : own + "s";
}

const std::deque<Kind>& modelledKinds() {
    return kindTable();
}

const Kind* findKind(std::string_view group, std::string_view name) {
    // These moved to `apps` long ago, but old manifests still name their first home.
    if (group == "extensions") group = "apps";
    const auto found =
        std::ranges::find_if(kindTable(), [&](const Kind& k) { return k.name == name && k.group == group; });
    return found == kindTable().end() ? nullptr : &*found;
}

const Kind::Work* workOf(const api::ObjectKey& key) {
    const Kind* kind = findKind(key.group.view(), key.kind.view());
    return kind && kind->work ? &*kind->work : nullptr;
}

bool hasLife(const api::ObjectKey& key, Kind::Work::Life life) {
    const Kind::Work* work = workOf(key);
    return work && work->life == life;
}

std::optional<Kind::Work> workOf(const api::Object& object) {
    using Life = Kind::Work::Life;
    if (const auto* stamped = dynamic_cast<const api::StampedWorkload*>(&object))
        return {{stamped->ends ? Life::Ends : Life::Keeps, "", stamped->kueueFramework.view()}};
    const Kind::Work* work = workOf(object.key);
    return work ? std::optional(*work) : std::nullopt;
}

void addKind(Kind kind) {
    kindTable().push_back(std::move(kind));
}

} // namespace stowage::manifest
