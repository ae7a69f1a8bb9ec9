#include "engine/manifest/document/kai_archive.hpp"

#include "engine/api/kai.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/syntax/value_edits.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::manifest {
namespace {

struct ArchivedList {
    std::string_view key, apiVersion, kind;
};
/// The others bear on nothing that is modelled. Its ConfigMaps are all those of the cluster, and stay out.
constexpr ArchivedList kArchivedLists[] = {
    {"nodes", "v1", "Node"},
    {"priorityClasses", "scheduling.k8s.io/v1", "PriorityClass"},
    {"queues", "scheduling.run.ai/v2", "Queue"},
    {"topologies", "kai.scheduler/v1alpha1", "Topology"},
    {"storageClasses", "storage.k8s.io/v1", "StorageClass"},
    {"persistentVolumes", "v1", "PersistentVolume"},
    {"persistentVolumeClaims", "v1", "PersistentVolumeClaim"},
    {"deviceClasses", "resource.k8s.io/v1", "DeviceClass"},
    {"resourceSlices", "resource.k8s.io/v1", "ResourceSlice"},
    {"resourceClaims", "resource.k8s.io/v1", "ResourceClaim"},
    {"podGroups", "scheduling.run.ai/v2alpha2", "PodGroup"},
    {"pods", "v1", "Pod"},
};

Value objectNamed(std::string_view apiVersion, std::string_view kind, std::string_view name) {
    return Value::map({{"apiVersion", Value::string(apiVersion)},
                       {"kind", Value::string(kind)},
                       {"metadata", Value::map({{"name", Value::string(name)}})}});
}

void addPlugin(const Value& plugin, Value& spec) {
    const std::string& name = plugin["name"].text();
    const Value& arguments = plugin["arguments"];
    if (name == "nodeplacement") spec.set("placementStrategy", arguments);
    if (name == "minruntime") {
        setField(spec, "minRuntime.preemptMinRuntime", arguments["defaultPreemptMinRuntime"]);
        setField(spec, "minRuntime.reclaimMinRuntime", arguments["defaultReclaimMinRuntime"]);
    }
    if (name != "proportion") return;
    if (const Value* k = arguments.find("kValue"); k && Quantity::parse(k->text()))
        spec.set("kValue", Value(Value::Type::Number, k->text()));
    setField(spec, "plugins.proportion.arguments.relcaimerSaturationMultiplier",
             arguments["relcaimerSaturationMultiplier"]);
}

Value shardOfArchive(const Value& config, const Value& params) {
    const std::string& pool = params["partitionParams"]["NodePoolLabelValue"].text();
    Value shard = objectNamed("kai.scheduler/v1", "SchedulingShard", pool.empty() ? "default" : pool);
    Value& spec = shard.set("spec", Value::map());
    if (!pool.empty()) spec.set("partitionLabelValue", Value::string(pool));
    const std::string actions = replaced(config["actions"].text(), ",", " ");
    for (const std::string_view action : split(api::kai::Shard::kActions, ' '))
        if (!actions.empty())
            spec.member("actions").member(action).set("enabled", Value::boolean(isOneOf(action, actions)));
    for (const Value& tier : config["tiers"].children())
        for (const Value& plugin : tier["plugins"].children()) addPlugin(plugin, spec);
    setField(spec, "queueDepthPerAction", config["queueDepthPerAction"]);
    if (config["usageDBConfig"].isMap())
        spec.member("usageDBConfig").set("usageParams", config["usageDBConfig"]["usageParams"]);

    const auto flag = [&spec](std::string_view name, const std::string& value) {
        spec.member("args").set(name, Value::string(value));
    };
    if (const auto nanoseconds = parseInteger(params["globalDefaultStalenessGracePeriod"].text()))
        flag("default-staleness-grace-period", fmt::format("{}ms", *nanoseconds / 1'000'000));
    if (const Value& most = params["maxNumberConsolidationPreemptees"]; !most.isNull())
        flag("max-consolidation-preemptees", most.text());
    if (params["updatePodEvictionCondition"].text() == "true") flag("update-pod-eviction-condition", "true");
    if (params["restrictSchedulingNodes"].text() == "true") flag("restrict-node-scheduling", "true");
    return shard;
}

} // namespace

bool isKaiArchive(const Value& tree) {
    return tree["rawObjects"].isMap() && !tree.find("kind");
}

Value objectsOfKaiArchive(Value& tree) {
    Value objects = Value::list();
    Value& snapshot = objects.append(objectNamed("stowage/v1", "Snapshot", "cluster"));
    snapshot.set("spec", Value::map());
    setField(snapshot, "spec.serverVersion", tree["discovery"]["serverVersion"]["gitVersion"]);
    objects.append(shardOfArchive(tree["config"], tree["schedulerParams"]));
    for (const auto& [key, apiVersion, kind] : kArchivedLists)
        for (Value& object : itemsOf(tree.member("rawObjects"), key)) {
            if (object.isMap()) {
                object.set("apiVersion", Value::string(apiVersion));
                object.set("kind", Value::string(kind));
            }
            objects.append(std::move(object));
        }
    return objects;
}

} // namespace stowage::manifest
