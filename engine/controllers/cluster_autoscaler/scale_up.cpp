#include "engine/controllers/cluster_autoscaler/scale_up.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::controllers {
namespace {

using namespace std::chrono_literals;
using cluster::EventType;
using cluster::PodId;

constexpr int kMostNodesAtOnce = 1000;

} // namespace

std::string_view ScaleUp::reasonToSkip(const World& world, Name pool, const NodeGroup& group) const {
    if (group.targetSize() >= group.factory->pool().maxReplicas) return "max node group size reached";
    const auto backOff = m_backOffs.find(pool);
    return backOff != m_backOffs.end() && world.now < backOff->second.until ? "in backoff after failed scale-up" : "";
}

ScaleUp::Outcome ScaleUp::run(World& world, const Sandbox& sandbox, const std::vector<PodId>& pods, bool atomic) {
    const int limit = world.settings.autoscaling.maxNodesTotal;
    const int roomInCluster =
        limit == 0 ? kMostNodesAtOnce
                   : std::min(kMostNodesAtOnce, limit - static_cast<int>(sandbox.cluster().nodeOrder().size()));
    std::map<PodId, std::vector<std::string>> objections;
    std::vector<ScaleOption> options;
    for (const auto& [name, group] : world.nodeGroups) {
        if (const std::string_view reason = reasonToSkip(world, name, group); !reason.empty() || roomInCluster <= 0) {
            for (const PodId pod : pods) objections[pod].emplace_back(reason);
            continue;
        }
        const int room = std::min(roomInCluster, group.factory->pool().maxReplicas - group.targetSize());
        ScaleOption option = estimate(world, sandbox, group, pods, room, objections);
        if (!option.pods.empty() && (!atomic || option.pods.size() == pods.size()))
            options.push_back(std::move(option));
    }
    if (!options.empty()) return order(world, chooseOption(world, options), atomic);
    for (const PodId pod : atomic ? std::vector<PodId>() : pods)
        explainNoOption(world, pod, objections[pod], roomInCluster <= 0);
    return Outcome::NoOption;
}

ScaleUp::Outcome ScaleUp::order(World& world, const ScaleOption& option, bool atomic) {
    const api::NodePool& pool = option.pool();
    const int from = option.group->targetSize(), wanted = static_cast<int>(option.ordinals.size());
    const int delivered = orderNodes(world, pool.key.name, option.ordinals, atomic);
    if (delivered == 0 && atomic && pool.atomicScaleUp) {
        backOff(
            world, pool,
            fmt::format("Scale-up failed for group {}: the provider cannot deliver {} nodes", pool.key.name, wanted));
        return Outcome::Refused;
    }
    m_lastOrderedAt = world.now;
    world.record(EventType::ScaledUpGroup, pool.key,
                 fmt::format("Scale-up: setting group {} size to {} instead of {} (max: {})", pool.key.name,
                             from + wanted, from, pool.maxReplicas));
    for (const PodId pod : atomic ? std::vector<PodId>() : option.pods) {
        m_lastExcuses.erase(pod);
        world.record(EventType::TriggeredScaleUp, world.cluster[pod],
                     fmt::format("pod triggered scale-up: [{{{} {}->{} (max: {})}}]", pool.key.name, from,
                                 from + wanted, pool.maxReplicas));
    }
    if (delivered < wanted)
        backOff(world, pool,
                fmt::format("Failed adding {} nodes to group {} due to OutOfResource; source errors: out of stock",
                            wanted - delivered, pool.key.name));
    return Outcome::Ordered;
}

void ScaleUp::backOff(World& world, const api::NodePool& pool, std::string message) {
    BackOff& backOff = m_backOffs[pool.key.name];
    if (world.now - backOff.failedAt > 3h) backOff.failures = 0;
    backOff = {backOff.failures + 1, world.now,
               world.now + std::min<Duration>(30min, 5min * (1 << std::min(backOff.failures, 3)))};
    world.record(EventType::ScaleUpFailed, pool.key, std::move(message));
}

void ScaleUp::explainNoOption(World& world, PodId pod, const std::vector<std::string>& reasons, bool isAtClusterLimit) {
    std::vector<std::string> counted;
    for (const std::string& reason : std::set(reasons.begin(), reasons.end()))
        counted.push_back(fmt::format("{} {}", std::ranges::count(reasons, reason), reason));
    if (isAtClusterLimit) counted = {"max total nodes in cluster reached"};
    const std::string message = fmt::format("pod didn't trigger scale-up: {}", fmt::join(counted, ", "));
    if (std::exchange(m_lastExcuses[pod], message) != message)
        world.record(EventType::NotTriggerScaleUp, world.cluster[pod], message);
}

bool ScaleUp::cancelLateOrders(World& world) {
    const Duration limit = world.settings.autoscaling.maxProvisionTime;
    bool hasCancelled = false;
    for (auto& [name, group] : world.nodeGroups) {
        if (std::erase_if(group.orders,
                          [&](const NodeGroup::Order& order) { return order.orderedAt + limit <= world.now; }) == 0)
            continue;
        backOff(world, group.factory->pool(),
                fmt::format("Nodes added to group {} failed to register within {}", name, formatDuration(limit)));
        world.changes.push_back({.type = Change::Type::NodesOrdered});
        hasCancelled = true;
    }
    return hasCancelled;
}

Time ScaleUp::nextWake(const World& world, bool podsWait) const {
    // The real one would try for ever. Once back-off is at its longest, a try that is sure to fail keeps no run going.
    constexpr int kFailuresWorthShowing = 4;
    const Duration limit = world.settings.autoscaling.maxProvisionTime;
    Time next = kNever;
    for (const auto& [name, group] : world.nodeGroups) {
        for (const NodeGroup::Order& order : group.orders)
            if (order.readyAt > order.orderedAt + limit) next = std::min(next, order.orderedAt + limit);
        const auto backOff = m_backOffs.find(name);
        if (!podsWait || backOff == m_backOffs.end() || backOff->second.until <= world.now) continue;
        const bool couldDeliver =
            stockOf(group) > 0 && group.factory->pool().provisionDelay <= limit && !group.factory->pool().atomicScaleUp;
        if (couldDeliver || backOff->second.failures < kFailuresWorthShowing)
            next = std::min(next, backOff->second.until);
    }
    return next;
}

} // namespace stowage::controllers
