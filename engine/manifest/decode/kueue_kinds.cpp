#include "engine/manifest/decode/kueue_kinds.hpp"

#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/kueue_fields.hpp"

#include <algorithm>
#include <set>

namespace stowage::manifest {
namespace {

namespace kueue = api::kueue;

Quantity decodeAmount(const Field& field) {
    const Quantity amount = field.quantity();
    if (amount.sign() < 0) field.fail("must not be negative");
    return amount;
}

double decodeWeight(const Field& fairSharing) {
    const Field weight = fairSharing.allow("weight")["weight"];
    return weight ? decodeAmount(weight).approximate() : 1;
}

kueue::StopPolicy decodeStopPolicy(const Field& field) {
    return field.oneOf("None Hold HoldAndDrain", kueue::StopPolicy::None);
}

kueue::ResourceQuota decodeQuota(const Field& field, bool hasParent, bool isQueue) {
    field.allow("name nominalQuota borrowingLimit lendingLimit");
    const kueue::ResourceQuota quota{field["name"].required().name(), decodeAmount(field["nominalQuota"].required()),
                                     field["borrowingLimit"].optional(decodeAmount),
                                     field["lendingLimit"].optional(decodeAmount)};
    for (const char* limit : {"borrowingLimit", "lendingLimit"})
        if (field[limit] && !hasParent)
            field[limit].fail(isQueue ? "must be nil when cohort is empty" : "must be nil when parent is empty");
    if (isQueue && quota.lendingLimit && *quota.lendingLimit > quota.nominal)
        field["lendingLimit"].fail("must be less than or equal to the nominalQuota");
    return quota;
}

void decodeQuotas(const Field& spec, kueue::QuotaHolder& holder, bool isQueue) {
    holder.weight = decodeWeight(spec["fairSharing"]);
    std::set<Name> resources, flavors;
    for (const Field& field : spec["resourceGroups"].items()) {
        kueue::ResourceGroup& group = holder.groups.emplace_back();
        group.covered = field.allow("coveredResources flavors")["coveredResources"].required().names();
        for (const Name resource : group.covered)
            if (!resources.insert(resource).second)
                field["coveredResources"].fail(fmt::format("{} is covered twice", resource));
        for (const Field& flavor : field["flavors"].required().items()) {
            kueue::FlavorQuota& quota = group.flavors.emplace_back();
            quota.flavor = flavor.allow("name resources")["name"].required().name();
            if (!flavors.insert(quota.flavor).second) flavor["name"].fail("is listed twice");
            std::vector<Name> listed;
            for (const Field& resource : flavor["resources"].items()) {
                quota.resources.push_back(decodeQuota(resource, !holder.parent.empty(), isQueue));
                listed.push_back(quota.resources.back().resource);
            }
            if (!std::ranges::is_permutation(listed, group.covered))
                flavor["resources"].fail("must have the same resources as the coveredResources");
        }
    }
}

void decodePreemption(const Field& field, kueue::ClusterQueue& queue) {
    using kueue::Victims;
    field.allow("withinClusterQueue reclaimWithinCohort borrowWithinCohort");
    queue.withinQueue =
        field["withinClusterQueue"].oneOf("Never LowerPriority LowerOrNewerEqualPriority", Victims::Never);
    queue.withinCohort = field["reclaimWithinCohort"].oneOf("Never LowerPriority Any", Victims::Never);
    if (queue.withinCohort > Victims::LowerPriority) queue.withinCohort = Victims::Any;
    const Field borrow = field["borrowWithinCohort"].allow("policy maxPriorityThreshold");
    queue.preemptsWhileBorrowing = borrow["policy"].oneOf("Never LowerPriority", 0) == 1;
    if (const Field threshold = borrow["maxPriorityThreshold"]) queue.maxPriorityThreshold = threshold.integer();
    if (queue.preemptsWhileBorrowing && queue.withinCohort == Victims::Never)
        borrow.fail("needs a reclaimWithinCohort other than Never");
}

void decodeFungibility(const Field& field, bool firstBeta, kueue::ClusterQueue& queue) {
    field.allow("whenCanBorrow whenCanPreempt preference");
    constexpr std::string_view kWords = "MayStopSearch TryNextFlavor";
    queue.searchesPastBorrowing =
        field["whenCanBorrow"].oneOf(firstBeta ? "MayStopSearch TryNextFlavor Borrow" : kWords, 0) == 1;
    queue.searchesPastPreemption =
        field["whenCanPreempt"].oneOf(firstBeta ? "MayStopSearch TryNextFlavor Preempt" : kWords, 1) == 1;
    queue.prefersPreemption = field["preference"].oneOf("BorrowingOverPreemption PreemptionOverBorrowing", 0) == 1;
}

} // namespace

MadeObject decodeResourceFlavor(const Field& root) {
    auto flavor = std::make_shared<kueue::ResourceFlavor>();
    const Field spec = root["spec"].allow("nodeLabels nodeTaints tolerations topologyName");
    flavor->nodeLabels = decodeLabels(spec["nodeLabels"]);
    flavor->nodeTaints = spec["nodeTaints"].list(decodeNodeTaint);
    flavor->tolerations = spec["tolerations"].list(decodeToleration);
    flavor->topology = spec["topologyName"].name();
    if (!flavor->topology.empty() && flavor->nodeLabels.empty())
        spec["topologyName"].fail("at least one nodeLabel is required when topology is set");
    return flavor;
}

MadeObject decodeKueueTopology(const Field& root) {
    auto topology = std::make_shared<kueue::Topology>();
    topology->levels = root["spec"].allow("levels")["levels"].required().list(
        [](const Field& level) { return level.allow("nodeLabel")["nodeLabel"].required().name(); });
    return topology;
}

MadeObject decodeClusterQueue(const Field& root) {
    auto queue = std::make_shared<kueue::ClusterQueue>();
    const bool firstBeta = isFirstBeta(root);
    const Field spec = root["spec"].allow(
        fmt::format("namespaceSelector queueingStrategy flavorFungibility preemption stopPolicy resourceGroups "
                    "fairSharing admissionChecksStrategy admissionScope {}",
                    firstBeta ? "cohort admissionChecks" : "cohortName"));
    queue->parent = spec[firstBeta ? "cohort" : "cohortName"].name();
    decodeQuotas(spec, *queue, true);
    queue->namespaces = spec["namespaceSelector"].optional(decodeLabelSelector);
    queue->strict = spec["queueingStrategy"].oneOf("BestEffortFIFO StrictFIFO", 0) == 1;
    queue->stop = decodeStopPolicy(spec["stopPolicy"]);
    decodeFungibility(spec["flavorFungibility"], firstBeta, *queue);
    decodePreemption(spec["preemption"], *queue);
    if (firstBeta)
        for (const Name check : spec["admissionChecks"].names()) queue->checks.push_back({check});
    for (const Field& check : spec["admissionChecksStrategy"].allow("admissionChecks")["admissionChecks"].items())
        queue->checks.push_back({check.allow("name onFlavors")["name"].required().name(), check["onFlavors"].names()});
    queue->ordersByUsage = spec["admissionScope"].allow("admissionMode")["admissionMode"].oneOf(
                               "NoAdmissionFairSharing UsageBasedAdmissionFairSharing", 0) == 1;
    return queue;
}

MadeObject decodeCohort(const Field& root) {
    auto cohort = std::make_shared<kueue::Cohort>();
    const Field spec = root["spec"].allow("parentName resourceGroups fairSharing");
    cohort->parent = spec["parentName"].name();
    decodeQuotas(spec, *cohort, false);
    return cohort;
}

MadeObject decodeLocalQueue(const Field& root) {
    auto queue = std::make_shared<kueue::LocalQueue>();
    const Field spec = root["spec"].allow("clusterQueue stopPolicy fairSharing");
    queue->clusterQueue = spec["clusterQueue"].required().name();
    queue->stop = decodeStopPolicy(spec["stopPolicy"]);
    queue->weight = decodeWeight(spec["fairSharing"]);
    return queue;
}

MadeObject decodeWorkloadPriorityClass(const Field& root) {
    auto priorityClass = std::make_shared<kueue::WorkloadPriorityClass>();
    priorityClass->value = root["value"].required().count(0, std::numeric_limits<int>::min());
    return priorityClass;
}

MadeObject decodeAdmissionCheck(const Field& root) {
    auto check = std::make_shared<kueue::AdmissionCheck>();
    const Field spec = root["spec"].allow("controllerName parameters retryDelayMinutes");
    check->provisions = spec["controllerName"].required().text() == "kueue.x-k8s.io/provisioning-request";
    if (!check->provisions) spec["controllerName"].notModelled("the check passes at once");
    check->config = spec["parameters"].allow("apiGroup kind name")["name"].name();
    return check;
}

MadeObject decodeProvisioningRequestConfig(const Field& root) {
    auto config = std::make_shared<kueue::ProvisioningRequestConfig>();
    const Field spec = root["spec"].allow(
        "provisioningClassName parameters managedResources retryStrategy podSetUpdates podSetMergePolicy");
    config->provisioningClass = spec["provisioningClassName"].required().name();
    config->managedResources = spec["managedResources"].names();
    decodeBackoff(spec["retryStrategy"].allow("backoffLimitCount backoffBaseSeconds backoffMaxSeconds"),
                  config->retries);
    for (const Field& parameter : spec["parameters"].members()) {
        if (parameter.key() == "noRetry")
            config->noRetry = parameter.text() == "true";
        else
            parameter.notModelled();
    }
    spec["podSetUpdates"].notModelled("neither provisioning class reports details, so the pods get no node selector");
    return config;
}

} // namespace stowage::manifest
