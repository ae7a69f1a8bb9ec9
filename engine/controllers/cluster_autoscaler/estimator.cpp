#include "engine/controllers/cluster_autoscaler/estimator.hpp"

#include "engine/api/names.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using api::names::kCpu;
using api::names::kMemory;
using cluster::NodeId;
using cluster::PodId;

/// An empty template node in each zone of a group, for asking where a pod could go at all.
class TemplateNodes {
public:
    TemplateNodes(Sandbox sandbox, const NodeGroup& group, const Ordinals& ordinals, const Purchase& terms)
        : m_sandbox(std::move(sandbox)), m_nodes(ordinals.zones().size()) {
        for (const std::size_t zone : ordinals.zones())
            m_nodes[zone] = m_sandbox.addTemplateNode(group, ordinals.peek(zone), terms);
    }

    const cluster::Node& sample() const { return m_sandbox.cluster()[m_nodes[0]]; }
    Ruling judge(PodId pod, std::size_t zone) { return m_sandbox.judge(pod, m_nodes[zone]); }

private:
    Sandbox m_sandbox;
    std::vector<NodeId> m_nodes;
};

} // namespace

ScaleOption estimate(const World& world, Sandbox sandbox, const NodeGroup& group, std::vector<PodId> pods, int room) {
    const PurchasePtr terms = usualTerms(world, group);
    Ordinals ordinals(world, group);
    TemplateNodes templates(sandbox, group, ordinals, *terms);
    const cluster::Amounts allocatable = templates.sample().allocatable;
    std::ranges::stable_sort(pods, std::greater(), [&](PodId pod) {
        double size = 0;
        for (const Name resource : {kCpu, kMemory})
            if (allocatable[resource] > 0)
                size += static_cast<double>(sandbox.cluster()[pod].shape->requests[resource]) /
                        static_cast<double>(allocatable[resource]);
        return size;
    });

    ScaleOption option{.group = &group, .nodeCapacity = cluster::Amounts(templates.sample().object->capacity)};
    option.nodeRoom = allocatable;
    option.nodeRoom.add(templates.sample().requested, -1);
    std::vector<NodeId> added;
    FirstFit firstFit;
    for (const PodId pod : pods) {
        std::vector<std::size_t> zones = ordinals.zones();
        std::erase_if(zones, [&](std::size_t zone) { return !templates.judge(pod, zone).fits(); });
        if (zones.empty()) {
            option.refused[pod] = templates.judge(pod, 0).reasons();
            continue;
        }
        NodeId node = firstFit.place(sandbox, pod, added);
        for (std::size_t i = 0; !node && i < zones.size() && std::ssize(option.ordinals) < room; ++i) {
            const int ordinal = ordinals.peek(zones[i]);
            const NodeId fresh = sandbox.addTemplateNode(group, ordinal, *terms);
            node = sandbox.placeOnFirst(pod, {&fresh, 1});
            if (!node) {
                sandbox.cluster().removeNode(fresh, world.now);
                sandbox.cluster().settleHardware();
                continue;
            }
            added.push_back(fresh);
            option.ordinals.push_back(ordinals.take(zones[i]));
        }
        if (!node) continue;
        option.pods.push_back(pod);
        option.podRequests.add(sandbox.cluster()[pod].shape->requests, 1);
    }
    return option;
}

} // namespace stowage::controllers
