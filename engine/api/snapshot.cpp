#include "engine/api/snapshot.hpp"

#include "engine/core/text.hpp"

namespace stowage::api {
namespace {

/// By API groups or kinds. The first that matches counts.
constexpr std::pair<std::string_view, std::string_view> kConsequences[] = {
    {"kueue.x-k8s.io", "what Kueue admits and holds back is not to be trusted"},
    {"scheduling.volcano.sh topology.volcano.sh",
     "what Volcano's queues, gangs and topology allow is not to be trusted"},
    {"scheduling.run.ai kai.scheduler", "what KAI's queues, gangs and topology allow is not to be trusted"},
    {"karpenter.sh autoscaling.x-k8s.io ComputeClass", "what the autoscaler would buy is not to be trusted"},
    {"autoscaling keda.sh", "services keep the replicas that they have"},
    {"Node", "there is nowhere for any pod to go"},
    {"Pod", "the nodes seem empty, and controllers make all their pods anew"},
    {"ResourceSlice DeviceClass", "pods with claims seem to have no devices to get"},
    {"ResourceClaim", "devices seem free that are held, and pods with claims seem to wait for them"},
    {"ResourceClaimTemplate", "new pods with claims cannot be placed"},
    {"ComputeDomain", "a domain that spans NVLink cliques goes unnoticed"},
    {"DeviceTaintRule", "tainted devices seem usable"},
    {"PersistentVolume PersistentVolumeClaim StorageClass CSINode",
     "where pods with volumes can go is not to be trusted"},
    {"PodDisruptionBudget", "preemption, drains and scale-down evict pods that a budget protects"},
    {"ResourceQuota LimitRange", "pods are made that the API server would refuse, or give other requests"},
    {"PriorityClass RuntimeClass", "new pods that name one are refused"},
    {"Event", "what the scheduler and the autoscaler have said lately is not shown"},
    {"Namespace", "selectors on a namespace's labels match nothing"},
    {"Service", "the default spreading of a Service's pods may score nodes differently"},
    {"ConfigMap", "Volcano, Kueue, HAMi and the priority expander run with their defaults"},
    {"MutatingWebhookConfiguration", "which new pods go to HAMi's scheduler is judged from those that have"},
    {"PodGroup CompositePodGroup Workload", "the pods of gangs wait for a group that seems not to exist"},
};

constexpr std::string_view kOfWorkloads =
    "their pods are only replaced like for like, and those that have no pods are not seen";

std::string_view consequenceOf(std::string_view apiVersion, std::string_view kind) {
    std::string_view consequence = kOfWorkloads;
    for (auto known = std::rbegin(kConsequences); known != std::rend(kConsequences); ++known)
        if (isOneOf(kind, known->first) ||
            (!groupOf(apiVersion).empty() && isOneOf(groupOf(apiVersion).view(), known->first)))
            consequence = known->second;
    return consequence;
}

} // namespace

bool gapHidesWork(std::string_view apiVersion, std::string_view kind) {
    return isOneOf(kind, "Pod ResourceClaim") || consequenceOf(apiVersion, kind) == kOfWorkloads;
}

std::string describeGap(std::string_view apiVersion, std::string_view kind, bool wasForbidden) {
    return fmt::format("{} {} objects {}, so {}", apiVersion, kind,
                       wasForbidden ? "were forbidden to this user" : "could not be read",
                       consequenceOf(apiVersion, kind));
}

std::string describeMissingConfiguration(Component component, std::string_view configMap) {
    constexpr std::pair<std::string_view, std::string_view> kMissing[] = {
        {"the priority expander's configuration", "it prefers no pool"},
        {"Volcano's configuration", "Volcano runs with its default actions and plugins"},
        {"the configuration of Volcano's controllers", "new nodes join no HyperNode by their labels"},
        {"the usage that Volcano's fair share has saved", "every tenant starts from none"},
        {"Kueue's configuration", "Kueue runs with its defaults"},
        {"the Cluster Autoscaler's status", "the bounds of its node groups are not known"},
        {"HAMi's device configuration", "HAMi runs with its chart's defaults"}};
    const auto& [what, consequence] = kMissing[static_cast<std::size_t>(component)];
    const std::string why =
        configMap.empty() ? "was not found" : fmt::format("could not be read from the ConfigMap {}", configMap);
    return fmt::format("{} {}, so {}; add it as a file", what, why, consequence);
}

} // namespace stowage::api
