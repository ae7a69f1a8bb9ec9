#include "engine/api/scheduler_config.hpp"
#include "engine/api/hami.hpp"
#include "engine/api/names.hpp"
#include "engine/api/packing.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/pod_spec.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

using api::Plugin;

/// These do what Stowage always does, or what the feature gates decide.
constexpr std::string_view kPluginsWithoutEffect =
    "PrioritySort DefaultBinder GangScheduling TopologyPlacementGenerator PodGroupPodsCount";

std::optional<Plugin> findPlugin(const Field& name, bool warnIfUnknown) {
    const auto* found = std::ranges::find(api::kPluginNames, name.required().text());
    if (found != api::kPluginNames.end()) return static_cast<Plugin>(found - api::kPluginNames.begin());
    if (warnIfUnknown && !isOneOf(name.text(), kPluginsWithoutEffect))
        name.notModelled(fmt::format("the plugin {} takes no part", name.text()));
    return std::nullopt;
}

/// Calls `set(plugin, weight)` for what one extension point changes; a weight of 0 switches the plugin off.
void applyPluginSet(const Field& point, const std::function<void(Plugin, int)>& set) {
    for (const Field& entry : point.allow("enabled disabled")["disabled"].items()) {
        if (entry["name"].text() == "*")
            for (std::size_t i = 0; i < api::kPluginNames.size(); ++i) set(static_cast<Plugin>(i), 0);
        else if (const auto plugin = findPlugin(entry["name"], false))
            set(*plugin, 0);
    }
    for (const Field& entry : point["enabled"].items())
        if (const auto plugin = findPlugin(entry.allow("name weight")["name"], true))
            set(*plugin, std::max(1, entry["weight"].count(1, 0, 1'000'000)));
}

void decodePlugins(const Field& plugins, api::SchedulerProfile& profile) {
    plugins.allow(
        "multiPoint preEnqueue queueSort preFilter filter postFilter preScore score reserve permit preBind bind "
        "postBind placementGenerate placementScore");
    const auto weigh = [&](Plugin plugin, int weight) {
        const bool scores = api::defaultProfile().weights[plugin] > 0 || plugin == Plugin::WhatIfGpuPacking;
        profile.weights[plugin] = scores ? weight : 0;
    };
    const auto postFilter = [&](Plugin plugin, int weight) {
        if (plugin == Plugin::DynamicResources) profile.deallocatesClaims = weight > 0;
        if (plugin == Plugin::DefaultPreemption) profile.enabled[plugin] = weight > 0;
    };
    applyPluginSet(plugins["multiPoint"], [&](Plugin plugin, int weight) {
        profile.enabled[plugin] = weight > 0;
        weigh(plugin, weight);
        postFilter(plugin, weight);
    });
    applyPluginSet(plugins["preEnqueue"], [&](Plugin plugin, int weight) {
        if (plugin == Plugin::SchedulingGates) profile.enabled[plugin] = weight > 0;
    });
    applyPluginSet(plugins["filter"], [&](Plugin plugin, int weight) {
        if (plugin >= Plugin::NodeUnschedulable && plugin <= Plugin::DynamicResources)
            profile.enabled[plugin] = weight > 0;
    });
    applyPluginSet(plugins["permit"], [&](Plugin plugin, int weight) {
        if (plugin == Plugin::Coscheduling) profile.enabled[plugin] = weight > 0;
    });
    applyPluginSet(plugins["postFilter"], postFilter);
    applyPluginSet(plugins["score"], weigh);
}

void decodeWeights(const Field& field, std::vector<api::WeightedResource>& resources) {
    if (field.items().empty()) return;
    resources = field.list([](const Field& f) {
        return api::WeightedResource{f.allow("name weight")["name"].required().name(),
                                     std::max(1, f["weight"].count(1, 0, 100))};
    });
}

void decodeFitArguments(const Field& arguments, api::SchedulerProfile& profile) {
    using Strategy = api::FitScoring::Strategy;
    arguments.allow("apiVersion kind scoringStrategy ignoredResources ignoredResourceGroups");
    profile.ignoredResources = arguments["ignoredResources"].names();
    profile.ignoredResourceGroups = arguments["ignoredResourceGroups"].names();

    api::FitScoring& scoring = profile.fitScoring;
    const Field strategy = arguments["scoringStrategy"].allow("type resources requestedToCapacityRatio");
    scoring.strategy =
        strategy["type"].oneOf("LeastAllocated MostAllocated RequestedToCapacityRatio", Strategy::LeastAllocated);
    decodeWeights(strategy["resources"], scoring.resources);
    if (scoring.strategy != Strategy::RequestedToCapacityRatio) return;
    for (const Field& point : strategy["requestedToCapacityRatio"]["shape"].required().items()) {
        const int utilization = point.allow("utilization score")["utilization"].count(0, 0, 100);
        if (!scoring.shape.empty() && utilization <= scoring.shape.back().utilization)
            point["utilization"].fail("must be above the one before");
        scoring.shape.push_back({utilization, point["score"].count(0, 0, 10)});
    }
}

void decodeArguments(Plugin plugin, const Field& arguments, api::SchedulerProfile& profile) {
    switch (plugin) {
    case Plugin::NodeResourcesFit: decodeFitArguments(arguments, profile); break;
    case Plugin::NodeResourcesBalancedAllocation:
        decodeWeights(arguments["resources"], profile.balancedResources);
        break;
    case Plugin::NodeAffinity: profile.addedAffinity = decodeNodeAffinity(arguments["addedAffinity"]); break;
    case Plugin::InterPodAffinity:
        profile.hardPodAffinityWeight = arguments["hardPodAffinityWeight"].count(1, 0, 100);
        profile.ignorePreferredTermsOfExistingPods = arguments["ignorePreferredTermsOfExistingPods"].flag();
        break;
    case Plugin::PodTopologySpread:
        profile.systemDefaultSpread = arguments["defaultingType"].oneOf("List System", true);
        if (!profile.systemDefaultSpread)
            profile.defaultSpread = arguments["defaultConstraints"].list(decodeSpreadConstraint);
        break;
    case Plugin::DefaultPreemption:
        profile.minCandidateNodesPercentage = arguments["minCandidateNodesPercentage"].count(10, 0, 100);
        profile.minCandidateNodesAbsolute = arguments["minCandidateNodesAbsolute"].count(100);
        break;
    case Plugin::Coscheduling:
        profile.permitTimeout = arguments["permitWaitingTimeSeconds"].seconds().value_or(profile.permitTimeout);
        break;
    case Plugin::VolumeBinding: arguments["shape"].notModelled("volumes earn no score"); break;
    case Plugin::WhatIfGpuPacking: {
        api::PackingArguments packing;
        packing.strategy = arguments.allow("apiVersion kind strategy")["strategy"].oneOf("LeastFragmentation BestFit",
                                                                                         packing.strategy);
        profile.packing = std::make_shared<api::PackingArguments>(packing);
        break;
    }
    default: break;
    }
}

/// The scores that spread pods by their resources would undo its work, and so would a sample of the nodes.
void makeWayForPacking(const Field& plugins, api::SchedulerProfile& profile) {
    profile.weights[Plugin::NodeResourcesFit] = profile.weights[Plugin::NodeResourcesBalancedAllocation] = 0;
    if (profile.percentageOfNodesToScore == 0) profile.percentageOfNodesToScore = 100;
    plugins.warn("WhatIfGpuPacking is a what-if of Stowage's, not a plugin of kube-scheduler: a real cluster would "
                 "place these pods differently, and would refuse this configuration");
}

/// An extender is known for HAMi's by the resources that it manages. It serves every profile.
void decodeExtender(const Field& extender, std::vector<api::SchedulerProfile>& profiles) {
    const api::hami::Devices usual;
    if (std::ranges::none_of(extender.peek()["managedResources"].children(), [&usual](const Value& resource) {
            return usual.memory == resource["name"].text() || usual.cores == resource["name"].text();
        }))
        return extender.notModelled("no extender but HAMi's is called");
    for (const Field& resource : extender["managedResources"].items()) {
        const Name name = resource["name"].required().name();
        for (api::SchedulerProfile& profile : profiles) {
            profile.extender = api::hami::kExtender;
            // Nobody else would count the devices of other vendors.
            if (resource["ignoredByScheduler"].flag() && !isOneOf(name.view(), api::hami::kOtherCounts))
                profile.ignoredResources.push_back(name);
        }
    }
}

} // namespace

MadeObject decodeSchedulerConfiguration(const Field& root) {
    auto configuration = std::make_shared<api::SchedulerConfiguration>();
    api::SchedulerProfile defaults;
    defaults.percentageOfNodesToScore = root["percentageOfNodesToScore"].count(0, 0, 100);
    for (const Field& field : root["profiles"].items()) {
        field.allow("schedulerName percentageOfNodesToScore plugins pluginConfig");
        api::SchedulerProfile profile = defaults;
        profile.schedulerName = field["schedulerName"].name(api::names::kDefaultScheduler.view());
        profile.percentageOfNodesToScore =
            field["percentageOfNodesToScore"].count(defaults.percentageOfNodesToScore, 0, 100);
        decodePlugins(field["plugins"], profile);
        for (const Field& entry : field["pluginConfig"].items())
            if (const auto plugin = findPlugin(entry.allow("name args")["name"], true))
                decodeArguments(*plugin, entry["args"], profile);
        if (packingOf(profile)) makeWayForPacking(field["plugins"], profile);
        configuration->profiles.push_back(std::move(profile));
    }
    if (configuration->profiles.empty()) configuration->profiles.push_back(defaults);
    for (const Field& extender : root["extenders"].items()) decodeExtender(extender, configuration->profiles);
    return configuration;
}

} // namespace stowage::manifest
