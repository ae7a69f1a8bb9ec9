#include "engine/placement/filters/node_fit.hpp"

#include "engine/api/names.hpp"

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

bool isIgnored(const api::SchedulerProfile& profile, Name resource) {
    if (profile.ignoredResources.empty() && profile.ignoredResourceGroups.empty()) return false;
    const Name group(resource.view().substr(0, resource.view().find('/')));
    return api::isExtendedResource(resource) && (std::ranges::count(profile.ignoredResources, resource) > 0 ||
                                                 std::ranges::count(profile.ignoredResourceGroups, group) > 0);
}

Verdict checkResources(const Question& question, const cluster::Node& node, std::span<const Name> servedByDra) {
    Verdict verdict;
    const std::int64_t mostPods = node.allocatable[api::names::kPods];
    if (std::ssize(node.pods) >= mostPods) verdict.push_back({Cause::TooManyPods, {}, 1, mostPods, true});
    // Upstream reports every shortfall, so the first one does not end the loop.
    for (const auto& [resource, wanted] : question.shape().requests) {
        const std::int64_t allocatable = node.allocatable[resource], free = allocatable - node.requested[resource];
        if (wanted <= free || isIgnored(question.profile, resource)) continue;
        if (allocatable == 0 && std::ranges::count(servedByDra, resource) > 0) continue;
        verdict.push_back({Cause::Insufficient, resource, wanted, free, wanted <= allocatable});
    }
    return verdict;
}

} // namespace

const api::Taint* barringTaint(const cluster::Node& node, const cluster::PodShape& shape) {
    for (const cluster::TimedTaint& timed : node.taints)
        if (timed.taint.barsPlacement() && !tolerates(shape.tolerations, timed.taint)) return &timed.taint;
    return nullptr;
}

Verdict checkNodeFit(const Question& question, const cluster::Node& node, std::span<const Name> servedByDra) {
    const cluster::PodShape& shape = question.shape();
    if (node.cordoned && question.runs(Plugin::NodeUnschedulable) &&
        !tolerates(shape.tolerations, {api::names::kUnschedulableTaint, {}, api::TaintEffect::NoSchedule}))
        return {{Cause::Cordoned}};
    if (question.runs(Plugin::TaintToleration))
        if (const api::Taint* taint = barringTaint(node, shape))
            return {{Cause::UntoleratedTaint, Name(toString(*taint))}};
    if (question.runs(Plugin::NodeAffinity)) {
        const std::optional<api::NodeSelector>& enforced = question.profile.addedAffinity.required;
        if (enforced && !enforced->matches(node.name, node.labels())) return {{Cause::EnforcedAffinity}};
        if (!shape.allowsNode(node.name, node.labels())) return {{Cause::NodeAffinity, mismatchedLabel(shape, node)}};
    }
    if (question.runs(Plugin::NodePorts))
        if (const api::ContainerPort* port = takenPort(question, node))
            return {{Cause::PortTaken, port->protocol, port->hostPort, 0, true}};
    return question.runs(Plugin::NodeResourcesFit) ? checkResources(question, node, servedByDra) : Verdict();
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
