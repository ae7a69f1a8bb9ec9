#include "engine/api/policy.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"

namespace stowage::manifest {

MadeObject decodeNamespace(const Field& root) {
    const Field annotations = root["metadata"]["annotations"];
    for (const char* key :
         {"scheduler.alpha.kubernetes.io/node-selector", "scheduler.alpha.kubernetes.io/defaultTolerations"})
        annotations[key].notModelled("new pods of this namespace do not get it");
    return std::make_shared<api::Namespace>();
}

MadeObject decodePriorityClass(const Field& root) {
    auto priorityClass = std::make_shared<api::PriorityClass>();
    priorityClass->value = root["value"].count(0, std::numeric_limits<int>::min());
    priorityClass->globalDefault = root["globalDefault"].flag();
    priorityClass->mayPreempt = decodeMayPreempt(root["preemptionPolicy"]);
    return priorityClass;
}

MadeObject decodeRuntimeClass(const Field& root) {
    auto runtimeClass = std::make_shared<api::RuntimeClass>();
    runtimeClass->overhead = decodeResources(root["overhead"].allow("podFixed")["podFixed"]);
    const Field scheduling = root["scheduling"].allow("nodeSelector tolerations");
    runtimeClass->nodeSelector = decodeLabels(scheduling["nodeSelector"]);
    runtimeClass->tolerations = scheduling["tolerations"].list(decodeToleration);
    return runtimeClass;
}

MadeObject decodeLimitRange(const Field& root) {
    auto range = std::make_shared<api::LimitRange>();
    for (const Field& item : root["spec"].allow("limits")["limits"].items()) {
        item.allow("type min max default defaultRequest maxLimitRequestRatio");
        const std::string_view type = item["type"].required().text();
        if (type == "PersistentVolumeClaim") item.notModelled("a volume claim of any size is accepted");
        if (type != "Pod" && type != "Container") continue;
        api::LimitRange::Limit limit{type == "Pod",
                                     decodeResources(item["min"]),
                                     decodeResources(item["max"]),
                                     decodeResources(item["default"]),
                                     decodeResources(item["defaultRequest"]),
                                     decodeResources(item["maxLimitRequestRatio"])};
        limit.defaultLimit.fillFrom(limit.max);
        limit.defaultRequest.fillFrom(limit.defaultLimit);
        limit.defaultRequest.fillFrom(limit.min);
        range->limits.push_back(std::move(limit));
    }
    return range;
}

MadeObject decodeResourceQuota(const Field& root) {
    auto quota = std::make_shared<api::ResourceQuota>();
    const Field spec = root["spec"].allow("hard scopes scopeSelector");
    quota->hard = decodeResources(spec["hard"]);
    for (const Name scope : spec["scopes"].names()) quota->scopes.push_back({scope, api::Operator::Exists});
    for (const Field& scope : spec["scopeSelector"].allow("matchExpressions")["matchExpressions"].items()) {
        scope.allow("scopeName operator values");
        quota->scopes.push_back({scope["scopeName"].required().name(),
                                 scope["operator"].required().oneOf("In NotIn Exists DoesNotExist", api::Operator::In),
                                 scope["values"].names()});
    }
    for (const Field& limit : spec["hard"].members())
        if (limit.key().ends_with(".apps") || limit.key().ends_with(".batch"))
            limit.notModelled("workloads are not counted against it");
        else if (limit.key().ends_with("persistentvolumeclaims") || limit.key().ends_with("requests.storage"))
            limit.notModelled("volume claims are not counted against it");
    return quota;
}

MadeObject decodeDisruptionBudget(const Field& root) {
    auto budget = std::make_shared<api::PodDisruptionBudget>();
    const Field spec = root["spec"].allow("selector minAvailable maxUnavailable unhealthyPodEvictionPolicy");
    budget->selector = spec["selector"].optional(decodeLabelSelector);
    budget->minAvailable = spec["minAvailable"].optional(decodeIntOrPercent);
    budget->maxUnavailable = spec["maxUnavailable"].optional(decodeIntOrPercent);
    if (budget->minAvailable && budget->maxUnavailable) spec.fail("minAvailable and maxUnavailable cannot be both set");
    budget->alwaysEvictsUnhealthy = spec["unhealthyPodEvictionPolicy"].oneOf("IfHealthyBudget AlwaysAllow", false);
    budget->recordedAllowed = root["status"]["disruptionsAllowed"].optionalCount();
    return budget;
}

MadeObject decodeService(const Field& root) {
    auto service = std::make_shared<api::Service>();
    service->selector = decodeLabels(root["spec"]["selector"]);
    return service;
}

} // namespace stowage::manifest
