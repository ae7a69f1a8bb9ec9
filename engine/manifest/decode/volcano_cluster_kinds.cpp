#include "engine/api/hyper_node.hpp"
#include "engine/api/volcano.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/embedded.hpp"
#include "engine/manifest/decode/volcano_kinds.hpp"
#include "engine/manifest/syntax/parsers.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>
#include <re2/re2.h>

namespace stowage::manifest {
namespace {

constexpr std::string_view kControllerKey = "volcano-controller.conf", kStateKey = "state.json";

/// A cluster may hold queues from before these rules, so one that it has stored is only warned of.
void checkQuotas(const Field& spec, const api::VolcanoQueue& queue, bool isStored) {
    const auto complain = [&](const std::string& what) { isStored ? spec.warn(what) : spec.fail(what); };
    for (const auto& [resource, amount] : queue.guarantee)
        if (queue.deserved.amountOf(resource) < amount)
            complain(fmt::format("deserved[{0}] must be >= guarantee[{0}]={1}", resource, amount.toString()));
    for (const auto& [resource, amount] : queue.deserved)
        if (const Quantity* most = queue.capability.find(resource); most && *most < amount)
            complain(fmt::format("deserved[{0}] must not exceed capability[{0}]={1}", resource, most->toString()));
}

api::NodeGroupAffinity decodeNodeGroups(const Field& field) {
    constexpr std::string_view kMust = "requiredDuringSchedulingIgnoredDuringExecution",
                               kShould = "preferredDuringSchedulingIgnoredDuringExecution";
    const Field near = field.allow("nodeGroupAffinity nodeGroupAntiAffinity")["nodeGroupAffinity"],
                away = field["nodeGroupAntiAffinity"];
    for (const Field& terms : {near, away}) terms.allow(fmt::format("{} {}", kMust, kShould));
    return {near[kMust].names(), near[kShould].names(), away[kMust].names(), away[kShould].names()};
}

void readNodeGroupLimits(const Field& annotation, api::VolcanoQueue& queue) {
    if (annotation.text().empty()) return;
    annotation.fixKey();
    if (!nlohmann::json::accept(annotation.text())) {
        queue.nodeGroupLimits.reset();
        return annotation.warn("is not JSON, so the nodegroup plugin gives this queue no node");
    }
    queue.nodeGroupLimits = decodeEmbedded(annotation, [](const Field& groups) {
        std::map<Name, api::ResourceList> limits;
        for (const Field& group : groups.members()) limits[Name(group.key())] = decodeResources(group);
        return limits;
    });
}

void readHierarchy(const Field& annotations, api::VolcanoQueue& queue) {
    const Field path = annotations["volcano.sh/hierarchy"],
                written = annotations["volcano.sh/hierarchy-weights"].keep(Use::Term);
    for (const Field& annotation : {path, written}) annotation.fixKey();
    const std::vector<std::string_view> steps = split(path.text(), '/'), weights = split(written.text(), '/');
    if (steps.size() != weights.size())
        return (path ? path : written)
            .fail("volcano.sh/hierarchy must have the same length with volcano.sh/hierarchy-weights");
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const double weight = Quantity::parse(weights[i]).value_or(Quantity()).approximate();
        if (weight <= 0) written.fail(fmt::format("{} must be a number larger than 0", weights[i]));
        // Admission puts `root` before a path that lacks it.
        if (i > 0 || !steps[i].starts_with("root")) queue.hierarchy.emplace_back(Name(steps[i]), std::max(1.0, weight));
    }
}

Name parentOfNamespaceQueue(const Field& root) {
    constexpr std::string_view kCluster = "cluster/";
    const Field field = root["spec"]["parent"];
    const std::string_view written = field.text().empty() ? "cluster/default" : field.text();
    const std::string_view name = written.substr(written.starts_with(kCluster) ? kCluster.size() : 0);
    if (name.empty() || name.find('/') != std::string_view::npos)
        field.fail("must be cluster/NAME for a Queue, or the name of a NamespaceQueue of the same namespace");
    return name == written ? Name(fmt::format("{}/{}", root["metadata"]["namespace"].text("default"), name))
                           : Name(name);
}

void decodeMember(const Field& field, api::HyperNode& hyperNode) {
    const bool isNode = field.allow("type selector")["type"].required().oneOf("HyperNode Node", true);
    const Field selector = field["selector"].required().allow("exactMatch regexMatch labelMatch");
    const Field exact = selector["exactMatch"], pattern = selector["regexMatch"], labels = selector["labelMatch"];
    if (selector && (exact ? 1 : 0) + (pattern ? 1 : 0) + (labels ? 1 : 0) != 1)
        selector.fail("needs exactly one of exactMatch, regexMatch and labelMatch");
    if (!isNode && (pattern || labels)) selector.fail("only exactMatch can select a HyperNode");
    if (exact) (isNode ? hyperNode.nodeNames : hyperNode.children).push_back(exact["name"].required().name());
    if (pattern) {
        hyperNode.nodePatterns.emplace_back(pattern["pattern"].required().keep(Use::NodePattern).text());
        if (const RE2 compiled(hyperNode.nodePatterns.back(), RE2::Quiet); !compiled.ok())
            pattern["pattern"].fail(compiled.error());
    }
    if (api::LabelSelector decoded = decodeLabelSelector(labels); !decoded.requirements.empty())
        hyperNode.nodeSelectors.push_back(std::move(decoded));
}

MadeObject decodeDiscovery(const Field& root) {
    auto discovery = std::make_shared<api::HyperNodeDiscovery>();
    for (const Field& source : root["networkTopologyDiscovery"].items()) {
        if (!source["enabled"].flag()) continue;
        if (source["source"].required().text() != "label") {
            source["source"].notModelled("only labels are; add the HyperNodes that it made to the input");
            continue;
        }
        source["source"].keep(Use::Term);
        for (const Field& type : source["config"]["networkTopologyTypes"].members()) {
            auto labels = type.required().list([](const Field& level) { return level["nodeLabel"].required().name(); });
            // The last stands for the node itself.
            if (!labels.empty()) labels.pop_back();
            std::ranges::reverse(labels);
            discovery->topologies.push_back({Name(type.key()), std::move(labels)});
        }
    }
    return discovery;
}

MadeObject decodeFairShareState(const Field& root) {
    auto state = std::make_shared<api::FairShareState>();
    // The ConfigMap is known by it.
    root["lastCycle"].keep(Use::Term);
    for (const Field& queue : root["queues"].members())
        for (const Field& tenant : queue.members())
            state->usage[{Name(queue.key()), Name(tenant.key())}] = std::max(0.0, tenant.number());
    return state;
}

} // namespace

MadeObject decodeVolcanoQueue(const Field& root) {
    auto queue = std::make_shared<api::VolcanoQueue>();
    const bool isNamespaced = root["kind"].text() == "NamespaceQueue";
    const Field spec = root["spec"].allow(
        fmt::format("parent capability deserved guarantee reclaimable priority dequeueStrategy {}",
                    isNamespaced ? "state" : "weight allowedNamespaces affinity extendClusters type"));
    if (isNamespaced) {
        queue->parent = parentOfNamespaceQueue(root);
    } else {
        if (root["metadata"]["name"].name() != api::kRootQueue)
            queue->parent = spec["parent"].text().empty() ? api::kRootQueue : spec["parent"].name();
        queue->weight = std::max(1, spec["weight"].count(1, 0, 65'535));
        queue->allowedNamespaces = spec["allowedNamespaces"].names();
        queue->nodeGroups = spec["affinity"].optional(decodeNodeGroups);
        readNodeGroupLimits(root["metadata"]["annotations"]["volcano.sh/nodegroup-resource-limits"], *queue);
        readHierarchy(root["metadata"]["annotations"], *queue);
    }
    spec["dequeueStrategy"].oneOf("traverse fifo", 0);
    queue->priority = spec["priority"].count();
    queue->reclaimable = spec["reclaimable"].flag(true);
    queue->capability = decodeResources(spec["capability"]);
    queue->deserved = decodeResources(spec["deserved"]);
    queue->guarantee = decodeResources(spec["guarantee"].allow("resource")["resource"]);
    for (const Field& state : {root["status"]["state"], spec["state"]})
        if (state.oneOf("Open Closed Closing Unknown", 0) > 0) queue->closedAs = state.name();
    checkQuotas(spec, *queue, static_cast<bool>(root["metadata"]["creationTimestamp"]));
    return queue;
}

MadeObject decodeHyperNode(const Field& root) {
    auto hyperNode = std::make_shared<api::HyperNode>();
    const Field spec = root["spec"].required().allow("tier tierName members");
    hyperNode->tier = spec["tier"].required().count(0, 0, 1000);
    hyperNode->tierName = spec["tierName"].name();
    for (const Field& member : spec["members"].items()) decodeMember(member, *hyperNode);
    return hyperNode;
}

bool isVolcanoConfigMap(const Value& configMap) {
    const Value& data = configMap["data"];
    return data.find(kVolcanoSchedulerKey) || data.find(kControllerKey) ||
           data[kStateKey].text().find("\"lastCycle\"") != std::string::npos;
}

MadeObject decodeVolcanoConfigMap(const Field& root) {
    const Field data = root["data"];
    if (!data[kVolcanoSchedulerKey])
        return data[kStateKey] ? decodeEmbedded(data[kStateKey], decodeFairShareState)
                               : decodeEmbedded(data[kControllerKey], decodeDiscovery);
    data[kControllerKey].notModelled("it is read only from a ConfigMap of its own");
    return decodeEmbedded(data[kVolcanoSchedulerKey], decodeVolcanoConfig);
}

std::shared_ptr<const api::VolcanoConfig> defaultVolcanoConfig() {
    static const std::shared_ptr<const api::VolcanoConfig> config = [] {
        Value tree;
        parseYaml(api::kDefaultVolcanoConfig, [&tree](Value value, std::string_view) { tree = std::move(value); });
        Findings findings{&tree};
        return decodeVolcanoConfig(Field(findings));
    }();
    return config;
}

} // namespace stowage::manifest
