#include "engine/analysis/review/obstacles.hpp"

#include "engine/api/names.hpp"
#include "engine/cluster/gpu_use.hpp"
#include "engine/core/text.hpp"
#include "engine/placement/filters/node_fit.hpp"

#include <algorithm>

namespace stowage::analysis::review {
namespace {

using Nodes = std::vector<const cluster::Node*>;

std::string describeSelector(const cluster::PodShape& shape, const Nodes& servers) {
    for (const api::Labels::Entry& label : shape.nodeSelector) {
        const auto hasIt = [&](const cluster::Node* node) { return node->labels().includes({label}); };
        if (std::ranges::none_of(servers, hasIt))
            return fmt::format("It selects {}={}, which no server with its GPUs has", label.first, label.second);
    }
    return "Its node selector or affinity matches no server with its GPUs";
}

/// By the taint that most of them have.
std::string describeTaints(const cluster::PodShape& shape, const Nodes& servers) {
    std::map<api::Taint, int> counts;
    for (const cluster::Node* node : servers) ++counts[*placement::barringTaint(*node, shape)];
    const api::Taint& taint =
        std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
    if (taint.key == api::names::kUnschedulableTaint) return "The servers that it could use are cordoned";
    if (taint.key == api::names::kNotReadyTaint || taint.key == api::names::kUnreachableTaint)
        return "The servers that it could use are not Ready";
    return fmt::format("It does not tolerate {} on the servers with its GPUs", toString(taint));
}

} // namespace

Obstacles::Obstacles(const cluster::Cluster& cluster, std::vector<std::string_view> offered)
    : m_cluster(cluster), m_offered(std::move(offered)) {
    for (const cluster::NodeId id : cluster.nodeOrder())
        if (cluster[cluster[id].host].layout->gpuCount > 0) m_gpuServers.push_back(&cluster[id]);
}

const std::string& Obstacles::of(const cluster::Pod& pod) {
    const bool needsGpus = wantsGpus(m_cluster, pod);
    const auto [entry, isNew] = m_known.try_emplace({pod.shape.get(), needsGpus});
    if (isNew) entry->second = unknownResource(*pod.shape);
    if (isNew && entry->second.empty() && needsGpus) entry->second = barToGpuServers(*pod.shape);
    return entry->second;
}

std::string Obstacles::unknownResource(const cluster::PodShape& shape) const {
    for (const auto& [resource, amount] : shape.requests) {
        if (!api::isExtendedResource(resource) || std::ranges::binary_search(m_offered, resource.view()) ||
            resource.view().starts_with("deviceclass."))
            continue;
        const std::string_view nearest = nearestWord(resource.view(), m_offered);
        return fmt::format("No server offers {}{}{}", resource, nearest.empty() ? "" : "; the nearest name is ",
                           nearest);
    }
    return {};
}

std::string Obstacles::barToGpuServers(const cluster::PodShape& shape) const {
    // A resource that a node does not list may still come from DRA.
    const auto mayHaveItsGpus = [&](const cluster::Node* node) {
        return !node->pools.empty() || std::ranges::none_of(shape.requests, [&](const cluster::Amounts::Entry& entry) {
            return topology::isGpuResource(entry.first) && node->allocatable[entry.first] == 0;
        });
    };
    Nodes equipped, selected, open;
    std::ranges::copy_if(m_gpuServers, std::back_inserter(equipped), mayHaveItsGpus);
    // Devices that span nodes are on no server.
    if (equipped.empty() || !m_cluster.sharedPools().empty()) return {};
    for (const cluster::Node* node : equipped)
        if (shape.allowsNode(node->name, node->labels())) selected.push_back(node);
    if (selected.empty()) return describeSelector(shape, equipped);
    for (const cluster::Node* node : selected)
        if (!placement::barringTaint(*node, shape)) open.push_back(node);
    if (open.empty()) return describeTaints(shape, selected);

    for (const auto& [resource, amount] : shape.requests) {
        std::int64_t most = 0;
        for (const cluster::Node* node : open) most = std::max(most, node->allocatable[resource]);
        if (most > 0 && most < amount)
            return fmt::format("Needs {} {}; even empty, a server that it may use has {}",
                               cluster::describeAmount(resource, amount), resource,
                               cluster::describeAmount(resource, most));
    }
    return {};
}

} // namespace stowage::analysis::review
