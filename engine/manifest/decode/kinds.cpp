#include "engine/manifest/decode/kinds.hpp"

#include "engine/api/names.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/kueue_kinds.hpp"
#include "engine/manifest/decode/lesson.hpp"
#include "engine/manifest/decode/planning_kinds.hpp"
#include "engine/manifest/decode/site_labels.hpp"
#include "engine/manifest/decode/unread_work.hpp"
#include "engine/manifest/decode/volcano_kinds.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

enum class Scope : std::uint8_t { Cluster, Namespaced };

struct Version {
    std::string_view name;
    int since = 0; ///< The minor releases of Kubernetes that serve it.
    int until = 99;
};

struct Kind {
    std::string_view group;
    std::string_view name;
    Scope scope;
    MadeObject (*decode)(const Field&);
    std::vector<Version> versions{{"v1"}}; ///< Best first.
    std::string_view fields = "spec status";
};

const std::vector<Kind>& modelledKinds() {
    using enum Scope;
    const std::vector<Version> v1{{"v1"}}, dra{{"v1"}, {"v1beta2"}, {"v1beta1"}};
    const std::vector<Version> kueue{{"v1beta2"}, {"v1beta1"}};
    static const std::vector<Kind> kinds{
        {"", "Pod", Namespaced, decodePod},
        {"", "Node", Cluster, decodeNode},
        {"", "Namespace", Cluster, decodeNamespace},
        {"", "LimitRange", Namespaced, decodeLimitRange},
        {"", "ResourceQuota", Namespaced, decodeResourceQuota},
        {"", "Service", Namespaced, decodeService},
        {"", "PersistentVolume", Cluster, decodePersistentVolume},
        {"", "PersistentVolumeClaim", Namespaced, decodePersistentVolumeClaim},
        {"", "ReplicationController", Namespaced, decodeReplicaSet},
        {"apps", "ReplicaSet", Namespaced, decodeReplicaSet},
        {"apps", "Deployment", Namespaced, decodeDeployment},
        {"apps", "StatefulSet", Namespaced, decodeStatefulSet},
        {"apps", "DaemonSet", Namespaced, decodeDaemonSet},
        {"batch", "Job", Namespaced, decodeJob},
        {"batch", "CronJob", Namespaced, decodeCronJob},
        {"jobset.x-k8s.io", "JobSet", Namespaced, decodeJobSet, {{"v1alpha2"}}},
        {"leaderworkerset.x-k8s.io", "LeaderWorkerSet", Namespaced, decodeLeaderWorkerSet},
        {"kubeflow.org", "PyTorchJob", Namespaced, decodePyTorchJob},
        {"kubeflow.org", "MPIJob", Namespaced, decodeMpiJob, {{"v2beta1"}}},
        {"trainer.kubeflow.org", "TrainJob", Namespaced, decodeTrainJob, {{"v1alpha1"}}},
        {"trainer.kubeflow.org", "TrainingRuntime", Namespaced, decodeTrainingRuntime, {{"v1alpha1"}}},
        {"trainer.kubeflow.org", "ClusterTrainingRuntime", Cluster, decodeTrainingRuntime, {{"v1alpha1"}}},
        {"ray.io", "RayCluster", Namespaced, decodeRayCluster, {{"v1"}, {"v1alpha1"}}},
        {"ray.io", "RayJob", Namespaced, decodeRayJob, {{"v1"}, {"v1alpha1"}}},
        {"policy", "PodDisruptionBudget", Namespaced, decodeDisruptionBudget},
        {"node.k8s.io", "RuntimeClass", Cluster, decodeRuntimeClass, v1, "handler overhead scheduling"},
        {"scheduling.k8s.io", "PriorityClass", Cluster, decodePriorityClass, v1,
         "value globalDefault description preemptionPolicy"},
        {"storage.k8s.io", "StorageClass", Cluster, decodeStorageClass, v1,
         "provisioner parameters reclaimPolicy mountOptions allowVolumeExpansion volumeBindingMode allowedTopologies"},
        {"storage.k8s.io", "CSINode", Cluster, decodeCsiNode},
        {"scheduling.k8s.io",
         "PodGroup",
         Namespaced,
         decodePodGroup,
         {{"v1beta1", 37}, {"v1alpha3", 37}, {"v1alpha2", 36, 36}}},
        {"scheduling.k8s.io", "CompositePodGroup", Namespaced, decodeCompositePodGroup, {{"v1alpha3", 37}}},
        {"scheduling.k8s.io",
         "Workload",
         Namespaced,
         decodeSchedulingWorkload,
         {{"v1beta1", 37}, {"v1alpha3", 37}, {"v1alpha2", 36, 36}, {"v1alpha1", 35, 35}}},
        {"scheduling.x-k8s.io", "PodGroup", Namespaced, decodeCoschedulingGroup, {{"v1alpha1"}}},
        {"workload.k8s.io", "Workload", Namespaced, decodeArticleWorkload, {{"v1alpha1"}}},
        {"workload.k8s.io", "PodGroup", Namespaced, decodeArticleGroup, {{"v1alpha1"}}},
        {"resource.k8s.io", "ResourceSlice", Cluster, decodeResourceSlice, dra},
        {"resource.k8s.io", "DeviceClass", Cluster, decodeDeviceClass, dra},
        {"resource.k8s.io", "ResourceClaim", Namespaced, decodeResourceClaim, dra},
        {"resource.k8s.io", "ResourceClaimTemplate", Namespaced, decodeResourceClaimTemplate, dra},
        {"resource.k8s.io",
         "DeviceTaintRule",
         Cluster,
         decodeDeviceTaintRule,
         {{"v1", 37}, {"v1beta2", 36}, {"v1alpha3"}}},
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
        {"batch.volcano.sh", "Job", Namespaced, decodeVolcanoJob, {{"v1alpha1"}}},
        {"scheduling.volcano.sh", "PodGroup", Namespaced, decodeVolcanoPodGroup, {{"v1beta1"}}},
        {"scheduling.volcano.sh", "Queue", Cluster, decodeVolcanoQueue, {{"v1beta1"}}},
        {"scheduling.volcano.sh", "NamespaceQueue", Namespaced, decodeVolcanoQueue, {{"v1beta1"}}},
        {"topology.volcano.sh", "HyperNode", Cluster, decodeHyperNode, {{"v1alpha1"}}},
        {"stowage", "Machine", Cluster, decodeMachine},
        {"stowage", "Demand", Cluster, decodeDemand},
        {"stowage", "Plan", Cluster, decodePlanQuestion},
        {"", "PodTemplate", Namespaced, decodeStoredPodTemplate, v1, "template"},
        {"", "ConfigMap", Namespaced, decodeExpanderPriorities, v1, "data binaryData immutable"},
        {"autoscaling.x-k8s.io", "ProvisioningRequest", Namespaced, decodeProvisioningRequest, {{"v1"}, {"v1beta1"}}},
        {"karpenter.sh", "NodePool", Cluster, decodeKarpenterNodePool, {{"v1"}, {"v1beta1"}}},
        {"stowage", "Lesson", Cluster, decodeLesson},
        {"stowage", "NodePool", Cluster, decodeNodePool},
        {"stowage", "Scenario", Cluster, decodeScenario},
        {"stowage", "SiteLabels", Cluster, decodeSiteLabels},
        {"stowage", "Snapshot", Cluster, decodeSnapshot},
    };
    return kinds;
}

constexpr std::string_view kKindsWithNoBearing =
    "ConfigMap Secret ServiceAccount Role RoleBinding ClusterRole ClusterRoleBinding Endpoints EndpointSlice Event "
    "Ingress IngressClass NetworkPolicy Lease ControllerRevision CustomResourceDefinition APIService "
    "ComponentStatus CertificateSigningRequest FlowSchema PriorityLevelConfiguration CSIDriver VolumeAttachment "
    "IPAddress ServiceCIDR ServiceMonitor PodMonitor PrometheusRule Certificate Issuer ClusterIssuer Gateway "
    "GatewayClass HTTPRoute GRPCRoute Kustomization PodMetrics NodeMetrics VolumeSnapshot VolumeSnapshotClass";

const Kind* findKind(std::string_view group, std::string_view name) {
    // These moved to `apps` long ago, but old manifests still name their first home.
    if (group == "extensions") group = "apps";
    const auto found =
        std::ranges::find_if(modelledKinds(), [&](const Kind& k) { return k.name == name && k.group == group; });
    return found == modelledKinds().end() ? nullptr : &*found;
}

std::string apiVersionOf(const Kind& kind, const Version& version) {
    return kind.group.empty() ? std::string(version.name) : fmt::format("{}/{}", kind.group, version.name);
}

std::string describeUnknownKind(std::string_view apiVersion, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Kind& kind : modelledKinds()) names.push_back(kind.name);
    std::string message = fmt::format("{} {} is not modelled, so it has no effect on this run", apiVersion, name);
    const auto nearest = std::ranges::find(modelledKinds(), nearestWord(name, names), &Kind::name);
    if (nearest != modelledKinds().end())
        message += fmt::format("; the nearest known kind is {} {}", apiVersionOf(*nearest, nearest->versions[0]),
                               nearest->name);
    return message;
}

/// The loosest rule that any modelled kind has: a DNS subdomain.
void checkName(const Field& field) {
    const std::string_view name = field.text();
    const auto isAlphanumeric = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); };
    const auto isAllowed = [&](char c) { return isAlphanumeric(c) || c == '-' || c == '.'; };
    if (name.empty() || (name.size() <= 253 && isAlphanumeric(name.front()) && isAlphanumeric(name.back()) &&
                         std::ranges::all_of(name, isAllowed)))
        return;
    field.warn("the API server would refuse it: a name has at most 253 lower-case letters, digits, '-' and '.', and "
               "starts and ends with a letter or a digit");
}

Name nameOf(const Field& root, const Kind* kind) {
    const Field metadata = root["metadata"];
    if (const std::string_view name = metadata["name"].text(); !name.empty()) return Name(name);
    if (const std::string_view prefix = metadata["generateName"].text(); !prefix.empty())
        return Name(std::string(prefix) + nameSuffix(mixHash(root.findings().file.hash(), root.location().line)));
    if (kind && kind->decode != decodeSchedulerConfiguration && kind->decode != decodeScenario &&
        kind->decode != decodeKueueConfiguration)
        metadata["name"].required();
    return {};
}

} // namespace

Decoded decodeObject(const Value& tree, Name file, Reads* reads) {
    Findings findings{.root = &tree, .file = file, .reads = reads};
    const Field root(findings);
    if (!tree.isMap()) return {.faults = {{Severity::Error, root.location(), {}, "expected a Kubernetes object"}}};

    const Name apiVersion = root["apiVersion"].required().keep(Use::Term).name(),
               kindName = root["kind"].required().keep(Use::Term).name();
    api::ObjectKey key{api::groupOf(apiVersion.view()), kindName};
    const Kind* kind = findKind(key.group.view(), kindName.view());
    // Of all ConfigMaps, only this one and Volcano's are read.
    static const Kind kVolcanoConfigMap{
        "", "ConfigMap", Scope::Namespaced, decodeVolcanoConfigMap, {{"v1"}}, "data binaryData immutable"};
    if (kindName == "ConfigMap" && root["metadata"]["name"].text() != "cluster-autoscaler-priority-expander")
        kind = isVolcanoConfigMap(tree) ? &kVolcanoConfigMap : nullptr;
    key.name = nameOf(root, kind);
    if (!kind || kind->scope == Scope::Namespaced) key.ns = root["metadata"]["namespace"].name(kind ? "default" : "");
    if (kind) key.group = Name(kind->group);
    findings.object = toString(key);
    for (Notice& fault : findings.faults) fault.object = findings.object;

    MadeObject object;
    if (kind) {
        root.allow(fmt::format("apiVersion kind metadata {}", kind->fields));
        if (kind->group != "stowage") checkName(root["metadata"]["name"]);
        object = kind->decode(root);
        object->apiVersion = apiVersion;
        object->key = key;
        object->location = root.location();
        decodeMetadata(root["metadata"], *object);
    } else if (!isOneOf(kindName.view(), kKindsWithNoBearing)) {
        const std::string message = describeUnknownKind(apiVersion.view(), kindName.view());
        isUnreadWorkload(tree) ? leaveOut(root, message) : root.warn(message);
    } else if (kindName == "Kustomization" && changesWork(tree)) {
        leaveOut(root, "what it patches or brings in is not read; give the output of kubectl kustomize instead");
    }
    return {key, apiVersion, std::move(object), std::move(findings.faults), std::move(findings.notices)};
}

std::vector<KindVersions> listModelledKinds() {
    std::vector<KindVersions> kinds;
    for (const Kind& kind : modelledKinds()) {
        KindVersions& listed = kinds.emplace_back(KindVersions{kind.name});
        for (const Version& version : kind.versions) listed.apiVersions.push_back(apiVersionOf(kind, version));
    }
    return kinds;
}

std::optional<std::string> replacementVersion(const api::Object& object, int minor) {
    const Kind* kind = findKind(object.key.group.view(), object.key.kind.view());
    if (!kind) return std::nullopt;
    const std::string_view written = object.apiVersion.view().substr(object.apiVersion.view().find('/') + 1);
    const auto isServed = [minor](const Version& version) { return minor >= version.since && minor <= version.until; };
    for (const Version& version : kind->versions)
        if (version.name == written && isServed(version)) return std::nullopt;
    const auto served = std::ranges::find_if(kind->versions, isServed);
    return served == kind->versions.end() ? "" : apiVersionOf(*kind, *served);
}

} // namespace stowage::manifest
