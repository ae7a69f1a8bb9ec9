#include "engine/controllers/api_server/admission.hpp"

#include "engine/api/cloud_groups.hpp"
#include "engine/api/kai.hpp"
#include "engine/api/names.hpp"
#include "engine/api/policy.hpp"
#include "engine/controllers/api_server/limit_ranges.hpp"
#include "engine/controllers/api_server/quotas.hpp"
#include "engine/controllers/scheduler.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using Fault = std::optional<Denial>;

Denial invalid(std::string message, cluster::Reason cause) {
    return {cluster::WaitingOn::Invalid, std::move(message), std::move(cause)};
}

const api::PriorityClass* defaultPriorityClass(const cluster::Cluster& cluster) {
    const api::PriorityClass* lowest = nullptr;
    for (const api::PriorityClass* candidate : cluster.objects().all<api::PriorityClass>())
        if (candidate->globalDefault && (!lowest || candidate->value < lowest->value)) lowest = candidate;
    return lowest;
}

Fault applyPriority(const cluster::Cluster& cluster, api::PodSpec& spec) {
    // The name counts too: a quota can be scoped to it. A pod that has a priority has been admitted before.
    if (const auto* usual = spec.priorityClass.empty() && !spec.priority ? defaultPriorityClass(cluster) : nullptr)
        spec.priorityClass = usual->key.name;
    const std::optional<Priority> priority = api::kai::isItsName(spec.schedulerName)
                                                 ? priorityBesideKai(cluster, spec.priorityClass)
                                                 : priorityOf(cluster, spec.priorityClass);
    if (!priority)
        return spec.priority ? Fault()
                             : invalid(fmt::format("no PriorityClass with name {} was found", spec.priorityClass),
                                       cluster::MissingObject{
                                           api::keyOf("scheduling.k8s.io", "PriorityClass", {}, spec.priorityClass)});
    if (!spec.priority) spec.priority = priority->value;
    if (!spec.mayPreempt) spec.mayPreempt = priority->mayPreempt;
    return std::nullopt;
}

Fault applyRuntimeClass(const cluster::Cluster& cluster, api::PodSpec& spec) {
    if (spec.runtimeClass.empty()) return std::nullopt;
    const auto* runtime = cluster.objects().find<api::RuntimeClass>(spec.runtimeClass);
    if (!runtime)
        return invalid(fmt::format("pod rejected: RuntimeClass \"{}\" not found", spec.runtimeClass),
                       cluster::MissingObject{api::keyOf("node.k8s.io", "RuntimeClass", {}, spec.runtimeClass)});
    if (spec.overhead.empty()) spec.overhead = runtime->overhead;
    for (const auto& [key, value] : runtime->nodeSelector) {
        if (const Name* own = spec.nodeSelector.find(key); own && *own != value)
            return invalid(
                fmt::format(
                    "conflict: runtimeClass.scheduling.nodeSelector[{0}] = {1}; pod.spec.nodeSelector[{0}] = {2}", key,
                    value, *own),
                cluster::InvalidSpec{cluster::InvalidSpec::Fault::RuntimeClassSelector, key});
        spec.nodeSelector.set(key, value);
    }
    for (const api::Toleration& toleration : runtime->tolerations)
        if (std::ranges::count(spec.tolerations, toleration) == 0) spec.tolerations.push_back(toleration);
    return std::nullopt;
}

Fault callWebhooks(const World& world, const Applicant& pod, api::PodSpec& spec) {
    for (const Scheduler* scheduler : world.settings.schedulers)
        if (Fault fault = pod.meetsWebhooks ? scheduler->mutate(world.cluster, pod, spec) : Fault()) return fault;
    return std::nullopt;
}

void tolerateOutagesForAWhile(api::PodSpec& spec) {
    using api::TaintEffect;
    for (const Name key : {api::names::kNotReadyTaint, api::names::kUnreachableTaint}) {
        const auto covers = [key](const api::Toleration& toleration) {
            return (toleration.key == key || toleration.key.empty()) &&
                   (toleration.effect == TaintEffect::NoExecute || toleration.effect == TaintEffect::Any);
        };
        if (std::ranges::none_of(spec.tolerations, covers))
            spec.tolerations.push_back(
                {key, api::Toleration::Match::Exists, {}, TaintEffect::NoExecute, std::chrono::seconds(300)});
    }
}

void mergeLabelKeys(std::optional<api::LabelSelector>& selector, const std::vector<Name>& keys, api::Operator op,
                    const api::Labels& labels) {
    for (const Name key : keys)
        if (const Name* value = labels.find(key); value && selector)
            selector->requirements.push_back({key, op, {*value}});
}

void mergeLabelKeys(api::PodSpec& spec, const api::Labels& labels) {
    for (auto* terms : {&spec.affinity, &spec.antiAffinity}) {
        for (api::PodAffinityTerm& term : *terms) {
            mergeLabelKeys(term.selector, term.matchLabelKeys, api::Operator::In, labels);
            mergeLabelKeys(term.selector, term.mismatchLabelKeys, api::Operator::NotIn, labels);
        }
    }
    for (api::SpreadConstraint& constraint : spec.spread)
        mergeLabelKeys(constraint.selector, constraint.matchLabelKeys, api::Operator::In, labels);
}

void dropGatedFields(const api::Release& release, api::PodSpec& spec) {
    if (!release.has(api::Gate::PodLevelResources)) spec.podResources = {};
    if (!release.has(api::Gate::TaintTolerationComparisonOperators))
        std::erase_if(spec.tolerations,
                      [](const api::Toleration& t) { return t.match > api::Toleration::Match::Exists; });
}

} // namespace

cluster::Condition Denial::reported(Name reason, const std::string& context) const {
    return {.waitingOn = waitingOn,
            .reason = reason,
            .message = context + message,
            .cause = cause,
            .lead = waitingOn == cluster::WaitingOn::Invalid ? "The API server refuses it" : "",
            .quotedFrom = context.size()};
}

std::optional<Priority> priorityOf(const cluster::Cluster& cluster, Name priorityClass) {
    if (priorityClass == "system-cluster-critical") return Priority{2'000'000'000};
    if (priorityClass == "system-node-critical") return Priority{2'000'001'000};
    const api::PriorityClass* found = priorityClass.empty() ? defaultPriorityClass(cluster)
                                                            : cluster.objects().find<api::PriorityClass>(priorityClass);
    if (found) return Priority{found->value, found->mayPreempt};
    return priorityClass.empty() ? std::optional(Priority{}) : std::nullopt;
}

std::optional<Priority> priorityBesideKai(const cluster::Cluster& cluster, Name priorityClass) {
    if (const std::optional<Priority> written = priorityOf(cluster, priorityClass)) return written;
    const std::optional<int> usual = api::kai::priorityInChart(priorityClass);
    const auto isStored = [](const api::PriorityClass* each) { return each->createdAt != 0; };
    if (!usual || std::ranges::any_of(cluster.objects().all<api::PriorityClass>(), isStored)) return std::nullopt;
    return Priority{*usual};
}

Result<cluster::PodShape, Denial> admitPod(const World& world, const Applicant& pod, api::PodSpec spec, bool stored) {
    const Name ns = pod.ns;
    const cluster::Cluster& cluster = world.cluster;
    const auto ranges = stored ? std::vector<const api::LimitRange*>() : cluster.objects().all<api::LimitRange>(ns);
    dropGatedFields(cluster.release(), spec);
    applyDefaults(ranges, spec);
    tolerateOutagesForAWhile(spec);
    mergeLabelKeys(spec, pod.labels);
    for (const Fault& fault : {applyPriority(cluster, spec), callWebhooks(world, pod, spec),
                               applyRuntimeClass(cluster, spec), checkLimits(ranges, spec)})
        if (fault && !stored) return tl::unexpected(*fault);

    cluster::PodShape shape(spec);
    if (!shape.extendedRequests.empty()) shape.cards.choices = topology::cardChoicesAmong(pod.annotations);
    schedulerOf(world, spec.schedulerName).complete(cluster, spec, shape);
    if (const auto denial = stored ? std::nullopt : checkPodQuotas(world, ns, spec, shape))
        return tl::unexpected(*denial);
    return shape;
}

api::PodSpec withPlatformTolerations(const World& world, api::PodSpec spec) {
    if (world.settings.platform == api::Platform::None) return spec;
    if (const Name* computeClass = spec.nodeSelector.find(api::kComputeClassLabel))
        spec.tolerations.push_back(
            {api::kComputeClassLabel, api::Toleration::Match::Equal, *computeClass, api::TaintEffect::NoSchedule});
    api::ResourceList asked;
    for (const api::Container& container : spec.containers) {
        asked.fillFrom(container.resources.requests);
        asked.fillFrom(container.resources.limits);
    }
    for (const auto& [resource, amount] : asked)
        if (const api::Toleration toleration{
                resource, api::Toleration::Match::Exists, {}, api::TaintEffect::NoSchedule};
            api::isExtendedResource(resource) && std::ranges::count(spec.tolerations, toleration) == 0)
            spec.tolerations.push_back(toleration);
    return spec;
}

} // namespace stowage::controllers
