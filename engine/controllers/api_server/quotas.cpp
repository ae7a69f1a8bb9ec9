#include "engine/controllers/api_server/quotas.hpp"

#include "engine/api/names.hpp"
#include "engine/api/policy.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::controllers {
namespace {

bool crossesNamespaces(const cluster::PodShape& shape) {
    const auto crosses = [](const api::PodAffinityTerm& term) {
        return !term.namespaces.empty() || term.namespaceSelector;
    };
    return std::ranges::any_of(shape.affinity, crosses) || std::ranges::any_of(shape.antiAffinity, crosses);
}

bool isInScope(const api::ResourceQuota& quota, const cluster::PodShape& shape) {
    return std::ranges::all_of(quota.scopes, [&shape](const api::Requirement& scope) {
        if (scope.key == "PriorityClass")
            return scope.accepts(shape.priorityClass.empty() ? nullptr : &shape.priorityClass);
        return scope.key == (shape.bestEffort ? "BestEffort" : "NotBestEffort") ||
               scope.key == (shape.hasDeadline ? "Terminating" : "NotTerminating") ||
               (scope.key == "CrossNamespacePodAffinity" && crossesNamespaces(shape));
    });
}

/// A quota on CPU or memory makes every container state its own, unless the pod does.
std::optional<Denial> checkStated(const api::ResourceQuota& quota, const api::PodSpec& spec) {
    if (!spec.podResources.requests.empty() || !spec.podResources.limits.empty()) return std::nullopt;
    std::vector<std::string> faults;
    cluster::UnstatedAmounts cause{quota.key.name};
    for (const auto& [limited, hard] : quota.hard) {
        const std::string_view name = limited.view();
        if (!isOneOf(name, "cpu memory requests.cpu requests.memory limits.cpu limits.memory")) continue;
        const Name resource = name.ends_with("cpu") ? api::names::kCpu : api::names::kMemory;
        std::set<std::string_view> silent;
        for (const api::Container& container : spec.containers)
            if (!(name.starts_with("limits.") ? container.resources.limits : container.resources.requests)
                     .find(resource))
                silent.insert(container.name.view());
        if (silent.empty()) continue;
        faults.push_back(fmt::format("{} for: {}", name, fmt::join(silent, ",")));
        cause.limited.push_back(limited);
    }
    if (faults.empty()) return std::nullopt;
    return Denial{cluster::WaitingOn::Quota,
                  fmt::format("failed quota: {}: must specify {}", quota.key.name, fmt::join(faults, "; ")),
                  std::move(cause)};
}

/// What a claim's devices of one class count as, besides: the extended resources that the class answers to.
void chargeAsCounts(const cluster::Cluster& cluster, const api::DeviceOption& option, Quantity devices,
                    api::ResourceList& use) {
    if (!cluster.release().does(api::Trait::QuotaJoinsClaimsAndCounts) ||
        !cluster.release().has(api::Gate::DRAExtendedResource))
        return;
    const auto* deviceClass = cluster.objects().find<api::DeviceClass>(option.deviceClass);
    for (const Name resource : {Name("deviceclass.resource.kubernetes.io/" + option.deviceClass.str()),
                                deviceClass ? deviceClass->extendedResource : Name()}) {
        // The pod that asked for the resource has paid for it.
        if (resource.empty() || resource == option.countedAs) continue;
        Quantity& charged = use[Name("requests." + resource.str())];
        charged = std::max(charged, devices);
    }
}

/// `All` counts as the most that a claim can hold, and alternatives as the most that any of them asks of each class.
api::ResourceList quotaUseOf(const cluster::Cluster& cluster, const api::ClaimSpec& spec) {
    api::ResourceList use;
    use[Name("count/resourceclaims.resource.k8s.io")] = Quantity::fromUnits(1);
    for (const api::DeviceRequest& request : spec.requests) {
        api::ResourceList most;
        for (const api::DeviceOption& option : request.options) {
            const Quantity devices = Quantity::fromUnits(option.all ? api::kMostDevicesPerClaim : option.count);
            Quantity& ofClass = most[Name(option.deviceClass.str() + ".deviceclass.resource.k8s.io/devices")];
            ofClass = std::max(ofClass, devices);
            chargeAsCounts(cluster, option, devices, most);
        }
        use.add(most);
    }
    return use;
}

Quantity usedOf(const World& world, const api::ResourceQuota& quota, Name resource) {
    __int128_t nanos = 0;
    if (const auto pods = world.livePods.find(quota.key.ns); pods != world.livePods.end())
        for (const auto& [shape, count] : pods->second)
            if (isInScope(quota, *shape)) nanos += shape->quotaUse.amountOf(resource).nanos() * count;
    if (quota.scopes.empty() && resource.view().find('/') != std::string_view::npos)
        for (const auto& [spec, count] : world.cluster.claimsIn(quota.key.ns))
            nanos += quotaUseOf(world.cluster, *spec).amountOf(resource).nanos() * count;
    return Quantity::fromNanos(nanos, quota.hard.amountOf(resource).format());
}

} // namespace

std::optional<Denial> checkQuotaRoom(const World& world, const api::ResourceQuota& quota,
                                     const api::ResourceList& wanted) {
    std::vector<std::string> requested, used, limited;
    cluster::QuotaShort cause{cluster::QuotaShort::Limit::ResourceQuota, quota.key, quota.key.name};
    for (const auto& [resource, hard] : quota.hard) {
        const Quantity more = wanted.amountOf(resource);
        if (more.sign() == 0) continue;
        const Quantity inUse = usedOf(world, quota, resource);
        if (inUse + more <= hard) continue;
        cause.lacks.push_back({.resource = resource, .wanted = more, .left = hard - inUse, .limit = hard});
        requested.push_back(fmt::format("{}={}", resource, more.toString()));
        used.push_back(fmt::format("{}={}", resource, inUse.toString()));
        limited.push_back(fmt::format("{}={}", resource, hard.toString()));
    }
    if (requested.empty()) return std::nullopt;
    return Denial{cluster::WaitingOn::Quota,
                  fmt::format("exceeded quota: {}, requested: {}, used: {}, limited: {}", quota.key.name,
                              fmt::join(requested, ","), fmt::join(used, ","), fmt::join(limited, ",")),
                  std::move(cause)};
}

std::optional<Denial> checkPodQuotas(const World& world, Name ns, const api::PodSpec& spec,
                                     const cluster::PodShape& shape) {
    auto quotas = world.cluster.objects().all<api::ResourceQuota>(ns);
    std::erase_if(quotas, [&shape](const api::ResourceQuota* quota) { return !isInScope(*quota, shape); });
    for (const api::ResourceQuota* quota : quotas)
        if (auto fault = checkStated(*quota, spec)) return fault;
    for (const api::ResourceQuota* quota : quotas)
        if (auto fault = checkQuotaRoom(world, *quota, shape.quotaUse)) return fault;
    return std::nullopt;
}

std::optional<Denial> checkClaimQuotas(const World& world, Name ns, const api::ClaimSpec& spec) {
    for (const api::ResourceQuota* quota : world.cluster.objects().all<api::ResourceQuota>(ns))
        if (auto fault =
                quota->scopes.empty() ? checkQuotaRoom(world, *quota, quotaUseOf(world.cluster, spec)) : std::nullopt)
            return fault;
    return std::nullopt;
}

std::vector<cluster::WorkloadId> holdersOfResourceQuota(const cluster::Cluster& cluster,
                                                        const cluster::QuotaShort& shortage) {
    const auto* quota = cluster.objects().find<api::ResourceQuota>(shortage.queue.ns, shortage.queue.name);
    std::vector<cluster::WorkloadId> holders;
    for (const cluster::PodId id : cluster.livePods().list()) {
        const cluster::Pod& pod = cluster[id];
        if (!quota || pod.ns != quota->key.ns || !isInScope(*quota, *pod.shape)) continue;
        api::ResourceList use = pod.shape->quotaUse;
        for (const cluster::ClaimId claim : claimsOf(pod))
            if (cluster[claim].exists) use.add(quotaUseOf(cluster, *cluster[claim].spec));
        if (std::ranges::any_of(shortage.lacks,
                                [&use](const auto& lack) { return use.amountOf(lack.resource).sign() > 0; }))
            holders.push_back(pod.root);
    }
    return holders;
}

} // namespace stowage::controllers
