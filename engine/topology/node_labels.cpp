#include "engine/topology/node_labels.hpp"

#include "engine/api/names.hpp"
#include "engine/topology/vendor_names.hpp"

#include <array>

namespace stowage::topology {
namespace {

api::Labels::Entry firstOf(const api::Node& node, std::span<const Name> keys) {
    for (const Name key : keys)
        if (const Name value = node.labels.valueOf(key); !value.empty()) return {key, value};
    return {};
}

} // namespace

api::Labels::Entry poolLabelOf(const api::Node& node, const api::SiteLabels& picked) {
    static const std::array kKeys{api::names::kPool,
                                  Name("cloud.google.com/gke-nodepool"),
                                  Name("karpenter.sh/nodepool"),
                                  Name("eks.amazonaws.com/nodegroup"),
                                  Name("alpha.eksctl.io/nodegroup-name"),
                                  Name("kubernetes.azure.com/agentpool"),
                                  Name("agentpool"),
                                  Name("oke.oraclecloud.com/pool.name"),
                                  Name("compute.coreweave.com/node-pool")};
    // The nodes of a NodePool are that pool's, whatever was picked.
    return picked.pool.empty() ? firstOf(node, kKeys) : firstOf(node, std::array{api::names::kPool, picked.pool});
}

api::Labels::Entry machineTypeLabelOf(const api::Node& node, const api::SiteLabels& picked) {
    static const Name kFormerKey("beta.kubernetes.io/instance-type");
    return firstOf(node, std::array{picked.machineType, api::names::kInstanceType, kFormerKey});
}

api::Labels::Entry nvLinkLabelOf(const api::Node& node, const api::SiteLabels& picked) {
    static const std::array kKeys{vendor::kGpuClique,
                                  Name("accelerator.topograph.run/domain"),
                                  Name("network.topology.nvidia.com/accelerator"),
                                  Name("ds.coreweave.com/nvlink.domain"),
                                  Name("oci.oraclecloud.com/host.gpu_memory_fabric_id"),
                                  Name("topology.k8s.aws/ultraserver-id")};
    static const Name kSubBlock{"cloud.google.com/gce-topology-subblock"};
    static const Name kCapacityBlock{"topology.k8s.aws/capacity-block-id"};
    if (!picked.nvLinkDomain.empty()) return firstOf(node, {&picked.nvLinkDomain, 1});
    if (const api::Labels::Entry label = firstOf(node, kKeys); !label.second.empty()) return label;
    // These two are NVLink domains only on GB200.
    const std::string_view type = node.labels.valueOf(api::names::kInstanceType).view();
    const Name key = type.starts_with("a4x-") ? kSubBlock : type.starts_with("p6e-gb") ? kCapacityBlock : Name();
    return {key, node.labels.valueOf(key)};
}

Name machineTypeOf(const api::Node& node, const api::SiteLabels& picked) {
    if (const Name type = machineTypeLabelOf(node, picked).second; !type.empty()) return type;
    const Name product = node.labels.valueOf(vendor::kGpuProduct);
    return Name(fmt::format("{}{}{}cpu", product, product.empty() ? "" : "-",
                            node.capacity.amountOf(api::names::kCpu).units()));
}

} // namespace stowage::topology
