#include "engine/api/node_pool.hpp"

#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/device_spec.hpp"

namespace stowage::manifest {
namespace {

constexpr int kMostNodes = 100'000;

void decodeTemplate(const Field& field, api::NodePool& pool) {
    field.allow("node resourceSlices");
    const Field node = field["node"].required().allow("apiVersion kind metadata spec status");
    const MadeObject decoded = decodeNode(node);
    decodeMetadata(node["metadata"], *decoded);
    pool.nodeTemplate = std::static_pointer_cast<const api::Node>(decoded);
    for (const Field& slice : field["resourceSlices"].items())
        pool.sliceTemplates.push_back(decodeSliceContents(slice));
}

} // namespace

MadeObject decodeNodePool(const Field& root) {
    auto pool = std::make_shared<api::NodePool>();
    const Field spec = root["spec"].required().allow(
        "machine template deviceMode replicas minReplicas maxReplicas zones nodesPerRack racksPerBlock labels taints "
        "pricePerHour provisionDelay providerStock atomicScaleUp templateHasDevices reservation");
    pool->machine = spec["machine"].name();
    if (spec["template"]) decodeTemplate(spec["template"], *pool);
    if (spec && pool->machine.empty() == !spec["template"]) spec.fail("must have exactly one of machine and template");
    pool->deviceMode = spec["deviceMode"].oneOf("DRA DevicePlugin", api::DeviceMode::Dra);

    pool->replicas = spec["replicas"].count(0, 0, kMostNodes);
    pool->minReplicas = spec["minReplicas"].count(pool->replicas, 0, kMostNodes);
    pool->maxReplicas = spec["maxReplicas"].count(pool->replicas, 0, kMostNodes);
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
    const Field reservation = spec["reservation"].allow("nodes pricePerHour");
    pool->reservation = {reservation["nodes"].count(), reservation["pricePerHour"].number()};
    return pool;
}

} // namespace stowage::manifest
