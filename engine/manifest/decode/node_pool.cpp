#include "engine/api/node_pool.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/device_spec.hpp"

namespace stowage::manifest {
namespace {

void decodeTemplate(const Field& field, api::NodePool& pool) {
    field.allow("node resourceSlices");
    const Field node = field["node"].required().allow("apiVersion kind metadata spec status");
    const MadeObject decoded = decodeNode(node);
    decodeMetadata(node["metadata"], *decoded);
    pool.nodeTemplate = std::static_pointer_cast<const api::Node>(decoded);
    for (const Field& slice : field["resourceSlices"].items())
        pool.sliceTemplates.push_back(decodeSliceContents(slice));
}

void decodeMigLayout(const Field& field, api::NodePool& pool) {
    if (!field) return;
    if (pool.machine.empty()) field.fail("is only for a pool of a machine");
    if (field.value().isList())
        pool.migLayout = field.names();
    else
        pool.dynamicMig = field.oneOf("Dynamic", -1) == 0;
}

void decodePoolHami(const Field& field, api::NodePool& pool) {
    constexpr int kMostSplits = 100, kMostScaling = 100;
    if (!field) return;
    field.allow("splitCount memoryScaling coreScaling");
    const auto scaling = [](const Field& factor) {
        const double value = factor.number(1);
        if (value < 0.01 || value > kMostScaling) factor.fail("must be from 0.01 to 100");
        return value;
    };
    pool.hami = {field["splitCount"].count(api::NodePool::Hami().splitCount, 1, kMostSplits),
                 scaling(field["memoryScaling"]), scaling(field["coreScaling"])};
    if (pool.machine.empty()) field.fail("is only for a pool of a machine; a template has HAMi's own annotation");
    if (pool.statesDeviceMode && pool.deviceMode == api::DeviceMode::Dra) field.fail("needs deviceMode DevicePlugin");
    if (!pool.migLayout.empty() || pool.dynamicMig) field.fail("cannot go with migLayout: HAMi's MIG is not modelled");
    pool.deviceMode = api::DeviceMode::DevicePlugin;
}

api::NodePool::Spot decodeSpot(const Field& field) {
    field.allow("pricePerHour stock meanLifetime");
    const api::NodePool::Spot spot{field["pricePerHour"].number(), field["stock"].optionalCount(),
                                   field["meanLifetime"].duration().value_or(kNever)};
    if (spot.meanLifetime < std::chrono::minutes(1)) field["meanLifetime"].fail("must be at least 1m");
    return spot;
}

} // namespace

MadeObject decodeNodePool(const Field& root) {
    auto pool = std::make_shared<api::NodePool>();
    const Field spec = root["spec"].required().allow(
        "machine template deviceMode replicas minReplicas maxReplicas zones nodesPerRack racksPerBlock labels taints "
        "pricePerHour provisionDelay providerStock atomicScaleUp templateHasDevices reservation spot migLayout "
        "topologyManagerPolicy devicesAppearAfter templateOmits templateHasShares oneGroupForAllZones hami");
    pool->machine = spec["machine"].name();
    if (spec["template"]) decodeTemplate(spec["template"], *pool);
    if (spec && pool->machine.empty() == !spec["template"]) spec.fail("must have exactly one of machine and template");
    pool->deviceMode = spec["deviceMode"].oneOf("DRA DevicePlugin", api::DeviceMode::Dra);
    pool->statesDeviceMode = static_cast<bool>(spec["deviceMode"]);
    decodeMigLayout(spec["migLayout"], *pool);
    decodePoolHami(spec["hami"], *pool);
    // best-effort admits every pod whose devices can be had at all, as none does.
    pool->singleNumaNode = spec["topologyManagerPolicy"].oneOf("none best-effort single-numa-node", 0) == 2;
    if (pool->singleNumaNode && (pool->machine.empty() || pool->deviceMode == api::DeviceMode::Dra))
        spec["topologyManagerPolicy"].notModelled("only a machine's devices under a device plugin are aligned");

    pool->replicas = spec["replicas"].count(0, 0, api::kMostNodesInPool);
    pool->minReplicas = spec["minReplicas"].count(pool->replicas, 0, api::kMostNodesInPool);
    pool->maxReplicas = spec["maxReplicas"].count(pool->replicas, 0, api::kMostNodesInPool);
    if (spec["minReplicas"] && spec["maxReplicas"] && pool->minReplicas > pool->maxReplicas)
        spec["maxReplicas"].fail("must not be below minReplicas");

    pool->zones = spec["zones"].names();
    pool->nodesPerRack = spec["nodesPerRack"].count(0, 1);
    pool->racksPerBlock = spec["racksPerBlock"].count(0, 1);
    pool->nodeLabels = decodeLabels(spec["labels"]);
    pool->taints = spec["taints"].list(decodeNodeTaint);

    pool->pricePerHour = spec["pricePerHour"].number();
    pool->provisionDelay = spec["provisionDelay"].duration().value_or(pool->provisionDelay);
    pool->providerStock = spec["providerStock"].optionalCount();
    pool->atomicScaleUp = spec["atomicScaleUp"].flag();
    pool->templateHasDevices = spec["templateHasDevices"].flag(true);
    pool->templateHasShares = spec["templateHasShares"].flag();
    pool->templateOmits = spec["templateOmits"].names();
    pool->oneGroupForAllZones = spec["oneGroupForAllZones"].flag();
    const Field appear = spec["devicesAppearAfter"];
    pool->devicesAppearAfter =
        appear && appear.value().text() == "Never" ? kNever : appear.duration().value_or(Duration{0});
    pool->spot = spec["spot"].optional(decodeSpot);
    const Field reservation = spec["reservation"].allow("nodes pricePerHour");
    pool->reservation = {reservation["nodes"].count(), reservation["pricePerHour"].number()};
    pool->hasPrice = static_cast<bool>(spec["pricePerHour"]);
    pool->hasSpotPrice = static_cast<bool>(spec["spot"]["pricePerHour"]);
    pool->hasReservedPrice = static_cast<bool>(reservation["pricePerHour"]);
    return pool;
}

} // namespace stowage::manifest
