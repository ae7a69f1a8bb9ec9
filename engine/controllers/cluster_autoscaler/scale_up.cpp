#include "engine/controllers/cluster_autoscaler/scale_up.hpp"

#include "engine/controllers/cluster_autoscaler/limits.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::controllers {
namespace {

using namespace std::chrono_literals;
using cluster::EventType;
using cluster::PodId;

constexpr int kFailuresWorthShowing = 4;

/// `15m0s`
std::string asGoPrintsIt(Duration duration) {
    const std::int64_t minutes = duration / 1min;
    return fmt::format("{}{}{:g}s", minutes >= 60 ? fmt::format("{}h", minutes / 60) : "",
                       minutes > 0 ? fmt::format("{}m", minutes % 60) : "", toSeconds(duration % 1min));
}

} // namespace

bool ScaleUp::isUnhealthy(const World& world, const NodeGroup& group) const {
    // The real one would replace nodes that never get their devices for ever, and so would keep any run going.
    const api::NodePool& pool = group.factory->pool();
    if (const auto orders = m_orders.find(pool.key.name);
        pool.devicesAppearAfter == kNever && orders != m_orders.end() && orders->second >= kFailuresWorthShowing)
        return true;
    const auto unready = std::ranges::count_if(
        group.nodes, [&world](const auto& entry) { return !world.cluster.nodes().peek(entry.second).ready; });
    return areTooManyUnready(unready, group.targetSize());
}

bool ScaleUp::isBackingOff(const World& world, Name pool) const {
    const auto backOff = m_backOffs.find(pool);
    return backOff != m_backOffs.end() && world.now < backOff->second.until;
}

std::vector<ScaleOption> ScaleUp::optionsFor(const World& world, const Sandbox& sandbox, const std::vector<PodId>& pods,
                                             Objections& objections) const {
    const ClusterLimits limits(world.settings.autoscaling, sandbox);
    std::vector<ScaleOption> options;
    for (const auto& [name, group] : world.nodeGroups) {
        const std::string excuse = isUnhealthy(world, group)    ? "not ready for scale-up"
                                   : isBackingOff(world, name)  ? "in backoff after failed scale-up"
                                   : roomIn(group) <= 0         ? "max node group size reached"
                                   : limits.roomFor(group) == 0 ? limits.excuseFor(group)
                                                                : "";
        if (!excuse.empty()) {
            for (const PodId pod : pods) objections[pod].push_back(excuse);
            continue;
        }
        ScaleOption option = estimate(sandbox, group, pods, std::min(limits.nodesLeft(), roomIn(group)));
        for (const auto& [pod, reasons] : option.refused)
            std::ranges::copy(reasons, std::back_inserter(objections[pod]));
        if (!option.pods.empty()) options.push_back(std::move(option));
    }
    for (ScaleOption& option : options) {
        std::int64_t room = 0;
        for (const ScaleOption* alike : optionsLike(world.settings.autoscaling, option, options))
            room += roomIn(*alike->group);
        if (room > roomIn(*option.group))
            option = estimate(sandbox, *option.group, pods,
                              static_cast<int>(std::min<std::int64_t>(limits.nodesLeft(), room)));
    }
    return options;
}

std::set<Name> ScaleUp::poolsInBackOff(const World& world) const {
    std::set<Name> pools;
    for (const auto& [pool, backOff] : m_backOffs)
        if (isBackingOff(world, pool)) pools.insert(pool);
    return pools;
}

std::vector<NodeOrder> ScaleUp::ordersFor(const World& world, const Share& share,
                                          const std::vector<PodId>& pods) const {
    const std::vector<cluster::WorkloadId> roots = rootsOf(world.cluster, pods);
    int forgotten = 0;
    for (const auto& [name, group] : world.nodeGroups)
        for (const NodeGroup::Order& order : group.orders) {
            const std::vector<cluster::WorkloadId>& others = group.purchases.at(order.ordinal)->boughtFor;
            forgotten += isBackingOff(world, name) && std::ranges::find_first_of(others, roots) != others.end() ? 1 : 0;
        }
    const bool isInVain = std::ranges::any_of(sampleNodeOf(*share.group)->taints, [&](const api::Taint& taint) {
        return isStatusTaint(taint) && taint.barsPlacement() && std::ranges::none_of(pods, [&](PodId pod) {
                   return api::tolerates(world.cluster[pod].shape->tolerations, taint);
               });
    });
    using enum Purchase::Motive;
    std::vector<NodeOrder> orders;
    for (const int ordinal : share.ordinals)
        orders.push_back({ordinal, nullptr, roots,
                          isInVain && !pods.empty() ? UnseenTaint
                          : forgotten-- > 0         ? Repeat
                                                    : Demand});
    return orders;
}

ScaleUp::Outcome ScaleUp::run(World& world, const Sandbox& sandbox, const std::vector<PodId>& pods, ScalingLook& look) {
    Objections objections;
    const std::vector<ScaleOption> options = optionsFor(world, sandbox, pods, objections);
    if (options.empty()) {
        const bool hasMostNodes = ClusterLimits(world.settings.autoscaling, sandbox).hasMostNodes();
        for (const PodId pod : pods) {
            look.pods[pod] = {ScalingLook::Fate::Unhelped};
            explainNoOption(world, pod, objections[pod], hasMostNodes);
        }
        return Outcome::NoOption;
    }

    const ScaleOption& winner = chooseOption(world, options);
    std::vector<std::string> growths;
    // The limits on cores, memory and GPUs cut only the winner.
    const int count = std::min(static_cast<int>(winner.ordinals.size()),
                               ClusterLimits(world.settings.autoscaling, sandbox).roomFor(*winner.group));
    for (const Share& share : balance(world.settings.autoscaling, winner, count, options)) {
        const api::NodePool& pool = share.group->factory->pool();
        const int from = share.group->targetSize();
        growths.push_back(fmt::format("{{{} {}->{} (max: {})}}", pool.key.name, from, from + std::ssize(share.ordinals),
                                      pool.maxReplicas));
        order(world, share, winner.pods, false);
    }
    for (const PodId pod : winner.pods) {
        m_lastExcuses.erase(pod);
        look.pods[pod] = {ScalingLook::Fate::Bought};
        world.record(EventType::TriggeredScaleUp, world.cluster[pod],
                     fmt::format("pod triggered scale-up: [{}]", fmt::join(growths, " ")));
    }
    return Outcome::Ordered;
}

ScaleUp::Outcome ScaleUp::runAtomic(World& world, const Sandbox& sandbox, const std::vector<PodId>& standIns,
                                    api::NamespacedName request, ScalingLook& look) {
    Objections objections;
    std::vector<ScaleOption> options = optionsFor(world, sandbox, standIns, objections);
    std::erase_if(options, [&standIns](const ScaleOption& option) { return option.pods.size() < standIns.size(); });
    if (options.empty()) return Outcome::NoOption;
    const ScaleOption& winner = chooseOption(world, options);
    if (std::ssize(winner.ordinals) >
        std::min(roomIn(*winner.group), ClusterLimits(world.settings.autoscaling, sandbox).roomFor(*winner.group)))
        return Outcome::NoOption;
    const std::optional<int> delivered = order(world, {winner.group, winner.ordinals}, {}, true);
    if (!delivered) return Outcome::Refused;
    if (*delivered < std::ssize(winner.ordinals))
        look.shortOrders.push_back({request, winner.pool().key.name, static_cast<int>(winner.ordinals.size()),
                                    std::vector(winner.ordinals.begin(), winner.ordinals.begin() + *delivered)});
    return Outcome::Ordered;
}

void ScaleUp::topUp(World& world) {
    for (const auto& [name, group] : world.nodeGroups) {
        const int lacking = group.factory->pool().minReplicas - group.targetSize();
        if (lacking <= 0 || isBackingOff(world, name)) continue;
        const int room = ClusterLimits(world.settings.autoscaling, Sandbox(world)).roomFor(group);
        Share share{&group};
        for (Ordinals free(world, group); std::ssize(share.ordinals) < std::min({lacking, room, roomIn(group)});)
            share.ordinals.push_back(free.take(free.zones().front()));
        if (!share.ordinals.empty()) order(world, share, {}, false);
    }
}

std::optional<int> ScaleUp::order(World& world, const Share& share, const std::vector<PodId>& pods, bool atomic) {
    const api::NodePool& pool = share.group->factory->pool();
    const int from = share.group->targetSize(), wanted = static_cast<int>(share.ordinals.size());
    const int delivered = orderNodes(world, pool.key.name, ordersFor(world, share, pods), atomic);
    if (delivered == 0 && atomic && pool.atomicScaleUp) {
        backOff(
            world, pool, EventType::FailedToScaleUpGroup,
            fmt::format("Scale-up failed for group {}: the provider cannot deliver {} nodes", pool.key.name, wanted));
        return std::nullopt;
    }
    m_lastOrderedAt = world.now;
    ++m_orders[pool.key.name];
    world.record(EventType::ScaledUpGroup, pool.key,
                 fmt::format("Scale-up: setting group {} size to {} instead of {} (max: {})", pool.key.name,
                             from + wanted, from, pool.maxReplicas));
    if (delivered < wanted)
        backOff(world, pool, EventType::ScaleUpFailed,
                fmt::format("Failed adding {} nodes to group {} due to OutOfResource; source errors: out of stock",
                            wanted - delivered, pool.key.name));
    return delivered;
}

void ScaleUp::backOff(World& world, const api::NodePool& pool, EventType why, std::string message) {
    const api::Autoscaling& settings = world.settings.autoscaling;
    BackOff& backOff = m_backOffs[pool.key.name];
    if (world.now - backOff.failedAt > 3h) backOff = {};
    const Duration length =
        backOff.failures == 0 ? settings.initialBackOff : std::min(settings.longestBackOff, 2 * backOff.length);
    backOff = {backOff.failures + 1, world.now, world.now + length, length};
    world.record(why, pool.key, std::move(message));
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

void ScaleUp::cancelLateOrders(World& world) {
    const Duration limit = world.settings.autoscaling.maxProvisionTime;
    for (auto& [name, group] : world.nodeGroups) {
        if (controllers::cancelLateOrders(world, group, limit).empty()) continue;
        backOff(world, group.factory->pool(), EventType::ScaleUpTimedOut,
                fmt::format("Nodes added to group {} failed to register within {}", name, asGoPrintsIt(limit)));
    }
}

Time ScaleUp::nextWake(const World& world, bool podsWait) const {
    // The real one would try for ever. Once back-off is at its longest, a try that is sure to fail keeps no run going.
    const Duration limit = world.settings.autoscaling.maxProvisionTime;
    Time next = kNever;
    for (const auto& [name, group] : world.nodeGroups) {
        next = std::min(next, firstOverdueAt(group, limit));
        for (const int ordinal : group.withoutDevices)
            if (const Time overdueAt = world.cluster[group.nodes.at(ordinal)].addedAt + kLongestStartup;
                overdueAt > world.now)
                next = std::min(next, overdueAt);
        const bool isShort =
            world.settings.autoscaling.enforceMinSize && group.targetSize() < group.factory->pool().minReplicas;
        const auto backOff = m_backOffs.find(name);
        if ((!podsWait && !isShort) || backOff == m_backOffs.end() || backOff->second.until <= world.now) continue;
        const bool couldDeliver = stockOf(group, usualTerms(world, group)->capacity) > 0 &&
                                  group.factory->pool().provisionDelay <= limit && !group.factory->pool().atomicScaleUp;
        if (couldDeliver || backOff->second.failures < kFailuresWorthShowing)
            next = std::min(next, backOff->second.until);
    }
    return next;
}

} // namespace stowage::controllers
