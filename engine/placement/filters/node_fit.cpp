#include "engine/placement/filters/node_fit.hpp"

#include "engine/api/names.hpp"
#include "engine/cluster/shared_cards.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

using api::Plugin;

/// The label to name when a node does not match: a selector's, or else one that the first term fails on.
Name mismatchedLabel(const cluster::PodShape& shape, const cluster::Node& node) {
    for (const auto& [key, value] : shape.nodeSelector)
        if (!node.labels().includes({{key, value}})) return key;
    for (const api::NodeSelectorTerm& term : shape.nodeAffinity.required->terms)
        for (const api::Requirement& requirement : term.expressions)
            if (!requirement.accepts(node.labels().find(requirement.key))) return requirement.key;
    return Name("metadata.name");
}

const api::ContainerPort* takenPort(const Question& question, const cluster::Node& node) {
    for (const api::ContainerPort& wanted : question.shape().hostPorts)
        for (const cluster::PodId other : node.pods)
            for (const api::ContainerPort& taken : question.cluster[other].shape->hostPorts)
                if (taken.hostPort == wanted.hostPort && taken.protocol == wanted.protocol &&
                    (taken.hostIp.empty() || wanted.hostIp.empty() || taken.hostIp == wanted.hostIp))
                    return &wanted;
    return nullptr;
}

Verdict checkResources(const Question& question, const cluster::Node& node, std::span<const Name> servedByDra) {
    Verdict verdict;
    const std::int64_t mostPods = node.allocatable[api::names::kPods];
    if (std::ssize(node.pods) >= mostPods)
        verdict.push_back({.cause = Cause::TooManyPods, .wanted = 1, .found = mostPods, .preemptionMayHelp = true});
    // Upstream reports every shortfall, so the first one does not end the loop.
    for (const auto& [resource, wanted] : question.shape().requests) {
        const std::int64_t allocatable = node.allocatable[resource], free = allocatable - node.requested[resource];
        if (wanted <= free || isIgnored(question.profile, resource)) continue;
        if (allocatable == 0 && std::ranges::count(servedByDra, resource) > 0) continue;
        verdict.push_back({.cause = Cause::Insufficient,
                           .subject = resource,
                           .wanted = wanted,
                           .found = free,
                           .preemptionMayHelp = wanted <= allocatable});
    }
    return verdict;
}

Verdict checkCordon(const Question& question, const cluster::Node& node, std::span<const Name>) {
    const api::Taint cordon{api::names::kUnschedulableTaint, {}, api::TaintEffect::NoSchedule};
    return node.cordoned && !tolerates(question.shape().tolerations, cordon) ? Verdict{{Cause::Cordoned}} : Verdict();
}

Verdict checkTaints(const Question& question, const cluster::Node& node, std::span<const Name>) {
    const api::Taint* taint = barringTaint(node, question.shape());
    return taint ? Verdict{{Cause::UntoleratedTaint, Name(toString(*taint))}} : Verdict();
}

Verdict checkAffinity(const Question& question, const cluster::Node& node, std::span<const Name>) {
    const std::optional<api::NodeSelector>& enforced = question.profile.addedAffinity.required;
    if (enforced && !enforced->matches(node.name, node.labels())) return {{Cause::EnforcedAffinity}};
    if (question.shape().allowsNode(node.name, node.labels())) return {};
    return {{Cause::NodeAffinity, mismatchedLabel(question.shape(), node)}};
}

Verdict checkPorts(const Question& question, const cluster::Node& node, std::span<const Name>) {
    const api::ContainerPort* port = takenPort(question, node);
    if (!port) return {};
    return {
        {.cause = Cause::PortTaken, .subject = port->protocol, .wanted = port->hostPort, .preemptionMayHelp = true}};
}

/// Only Volcano looks at each card of its plugins, and they do not work without that.
Verdict checkSharedCards(const Question& question, const cluster::Node& node, std::span<const Name>) {
    if (question.shape().extendedRequests.empty() || question.shape().schedulerName != api::names::kVolcanoScheduler)
        return {};
    const topology::SharingScheme* scheme = question.cluster[node.host].layout->sharing;
    if (!scheme || scheme->isHami) return {};
    const cluster::CardBook::Fit fit = cluster::CardBook(question.cluster, node, question.pod.id).enter(question.pod);
    if (fit.wanted == 0) return {};
    const cluster::CardBook::Fit alone = cluster::CardBook(*question.cluster[node.host].layout).enter(question.pod);
    return {{Cause::NoCardHasRoom, scheme->memory, fit.wanted, fit.found, alone.wanted == 0}};
}

struct NodeFilter {
    Plugin plugin;
    Verdict (*check)(const Question&, const cluster::Node&, std::span<const Name> servedByDra);
};

/// In upstream's order. Volcano checks resources itself, so its look at shared cards goes with a filter that it runs.
constexpr NodeFilter kNodeFilters[] = {
    {Plugin::NodeUnschedulable, checkCordon},   {Plugin::TaintToleration, checkTaints},
    {Plugin::NodeAffinity, checkAffinity},      {Plugin::NodePorts, checkPorts},
    {Plugin::NodeResourcesFit, checkResources}, {Plugin::NodePorts, checkSharedCards},
};

} // namespace

bool isIgnored(const api::SchedulerProfile& profile, Name resource) {
    if (profile.ignoredResources.empty() && profile.ignoredResourceGroups.empty()) return false;
    const Name group(resource.view().substr(0, resource.view().find('/')));
    return api::isExtendedResource(resource) && (std::ranges::count(profile.ignoredResources, resource) > 0 ||
                                                 std::ranges::count(profile.ignoredResourceGroups, group) > 0);
}

const api::Taint* barringTaint(const cluster::Node& node, const cluster::PodShape& shape) {
    for (const cluster::TimedTaint& timed : node.taints)
        if (timed.taint.barsPlacement() && !tolerates(shape.tolerations, timed.taint)) return &timed.taint;
    return nullptr;
}

Verdict checkFeatures(const Question& question, const cluster::Node& node) {
    const api::Release& release = question.cluster.release();
    if (!release.has(api::Gate::NodeDeclaredFeatures) || !question.runs(Plugin::NodeDeclaredFeatures)) return {};
    const bool knowsOne = release.does(api::Trait::KnowsOneNodeFeature);
    for (const Name feature : question.shape().nodeFeatures)
        if (std::ranges::count(node.object->declaredFeatures, feature) == 0 &&
            (!knowsOne || feature == api::names::kRestartAllFeature))
            return {{knowsOne ? Cause::FeatureUndeclaredByName : Cause::FeatureUndeclared, feature}};
    return {};
}

Verdict checkNodeFit(const Question& question, const cluster::Node& node, std::span<const Name> servedByDra) {
    for (const auto& [plugin, check] : kNodeFilters)
        if (question.runs(plugin))
            if (Verdict verdict = check(question, node, servedByDra); !verdict.empty()) return verdict;
    return {};
}

Verdict checkOneFilter(Plugin plugin, const Question& question, const cluster::Node& node) {
    for (const NodeFilter& filter : kNodeFilters)
        if (filter.plugin == plugin && question.runs(plugin))
            if (Verdict verdict = filter.check(question, node, {}); !verdict.empty()) return verdict;
    return {};
}

std::optional<std::vector<Name>> namedNodes(const cluster::PodShape& shape) {
    if (!shape.nodeAffinity.required) return std::nullopt;
    std::vector<Name> named;
    for (const api::NodeSelectorTerm& term : shape.nodeAffinity.required->terms) {
        std::optional<std::vector<Name>> ofTerm;
        for (const api::Requirement& field : term.fields) {
            if (field.op != api::Operator::In) continue;
            if (!ofTerm) ofTerm = field.values;
            std::erase_if(*ofTerm, [&field](Name name) { return !field.accepts(&name); });
        }
        if (!ofTerm) return std::nullopt;
        for (const Name name : *ofTerm)
            if (std::ranges::count(named, name) == 0) named.push_back(name);
    }
    return named;
}

} // namespace stowage::placement
