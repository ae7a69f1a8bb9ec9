#include "engine/analysis/reports/evidence.hpp"

#include "engine/core/text.hpp"
#include "engine/topology/node_factory.hpp"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

namespace stowage::analysis {
namespace {

struct RealComponent {
    std::string_view title;
    std::string_view signs; ///< It is in use if the run has any of these. With none, it always is.
    std::string_view recordings;
    std::string_view versions;  ///< Those that were run.
    std::string_view scope;     ///< What was compared.
    bool isOfKubernetes = true; ///< Otherwise it has one version, whatever the cluster's.
};

constexpr std::string_view kNativeGangs = "native-gangs", kCoscheduling = "coscheduling",
                           kClusterAutoscaler = "cluster-autoscaler", kKarpenter = "karpenter",
                           kProvisioningCheck = "provisioning-check";
constexpr std::string_view kOfFleets = "which nodes come and go, when, and messages";
constexpr std::string_view kRecentReleases = "v1.35.4 v1.36.3 v1.37.2";

constexpr RealComponent kRealComponents[] = {
    {"kube-scheduler", "", "scheduler", "v1.34.3 v1.35.4 v1.36.3 v1.37.2", "nodes, devices, victims and messages"},
    {"Gangs", kNativeGangs, "gangs", kRecentReleases, "who runs, in which domain, victims and messages"},
    {"Controllers", "", "controllers", kRecentReleases, "quota, drains, device taints, rollouts and a node’s failure"},
    {"API server", "", "api-server", kRecentReleases, "feature gates, and what it refuses of groups"},
    {"Coscheduling", kCoscheduling},
    {"Kueue", "kueue.x-k8s.io", "kueue", "v0.19.2", "admissions, flavors, domains, victims and messages", false},
    {"Volcano", "scheduling.volcano.sh batch.volcano.sh", "volcano", "ed72c7c81",
     "phases, nodes, victims and messages, but not NamespaceQueue, fairshare or the job cache", false},
    {"KAI", "scheduling.run.ai", "kai", "v0.19.0",
     "who runs, nodes, victims and messages, but not past usage or the groups of operators", false},
    {"HAMi", "hami.io"},
    {"Cluster Autoscaler", kClusterAutoscaler, "cluster-autoscaler", "33c3f97b", kOfFleets, false},
    {"Karpenter", kKarpenter, "karpenter", "v1.14.1", kOfFleets, false},
    {"Provisioning check", kProvisioningCheck, "chain", "33c3f97b",
     "a Job through Kueue, a request and the Cluster Autoscaler", false},
    {"Operators", "jobset.x-k8s.io leaderworkerset.x-k8s.io kubeflow.org trainer.kubeflow.org ray.io"},
    {"Kubelet and drivers"},
};

/// The API groups of its objects, and a word for each thing that has no group of its own.
std::set<std::string_view> signsIn(const simulation::Simulation& run) {
    std::set<std::string_view> signs;
    for (const auto& item : run.runInput().agenda) {
        for (const api::ObjectPtr& object : item->objects) {
            signs.insert(object->key.group.view());
            if (object->key.group == "scheduling.x-k8s.io") signs.insert(kCoscheduling);
            if (object->key.kind == "ProvisioningRequestConfig") signs.insert(kProvisioningCheck);
        }
    }
    for (const cluster::Group& group : run.cluster().groups()) signs.insert(group.apiGroup.view());
    if (run.runInput().release.has(api::Gate::GenericWorkload)) signs.insert(kNativeGangs);

    using Model = api::Autoscaling::Model;
    if (const Model model = run.runInput().settings.autoscaling.model;
        model != Model::None && std::ranges::any_of(run.world().nodeGroups, [](const auto& entry) {
            return entry.second.factory->pool().minReplicas != entry.second.factory->pool().maxReplicas;
        }))
        signs.insert(model == Model::Karpenter ? kKarpenter : kClusterAutoscaler);
    return signs;
}

} // namespace

std::vector<Evidence> evidenceFor(const simulation::Simulation& run) {
    const std::set<std::string_view> signs = signsIn(run);
    const std::string release = fmt::format("v1.{}.", run.runInput().release.minor());
    std::vector<Evidence> found;
    for (const RealComponent& real : kRealComponents) {
        if (!real.signs.empty() && std::ranges::none_of(split(real.signs, ' '), [&signs](std::string_view sign) {
                return signs.contains(sign);
            }))
            continue;
        Evidence& evidence = found.emplace_back(Evidence{real.title, real.recordings});
        for (const std::string_view version : split(real.versions, ' '))
            if (!real.isOfKubernetes || version.starts_with(release)) evidence.version = version;
        evidence.text = !evidence.version.empty() ? fmt::format("Measured against {}: {}", evidence.version, real.scope)
                        : real.versions.empty()   ? "Not measured. It follows upstream’s source and documentation"
                                                  : fmt::format("Not measured at this version, only at {}",
                                                                fmt::join(split(real.versions, ' '), ", "));
    }
    return found;
}

} // namespace stowage::analysis
