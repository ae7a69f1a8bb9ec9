#include "engine/placement/room.hpp"

#include "engine/api/names.hpp"
#include "engine/cluster/shared_cards.hpp"
#include "engine/placement/filters/node_fit.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

constexpr Room kAnyRoom{Room::kAny,
                        {std::numeric_limits<std::int64_t>::max(), std::numeric_limits<std::int64_t>::max()}};

} // namespace

Size Size::of(const cluster::PodShape& shape) {
    return {shape.requests[api::names::kCpu], shape.requests[api::names::kMemory]};
}

cluster::PodShape withoutSize(cluster::PodShape shape) {
    for (const Name resource : {api::names::kCpu, api::names::kMemory})
        shape.requests.add(resource, -shape.requests[resource]);
    shape.scoredAsPlaced = shape.scoredAsIncoming = {};
    shape.quotaUse = {};
    shape.images.clear();
    shape.nodeAffinity.preferred.clear();
    shape.affinity.clear();
    shape.antiAffinity.clear();
    shape.spread.clear();
    return shape;
}

bool holdsRoomAgainst(const cluster::Pod& nominee, const cluster::PodShape& shape) {
    // kube-scheduler knows the nominations of its own queue only.
    return !nominee.node && nominee.shape->schedulerName != api::names::kVolcanoScheduler &&
           nominee.shape->priority >= shape.priority;
}

RoomGauge::RoomGauge(const Question& question, DeviceAllocator& allocator, bool countsPods)
    : m_question(question), m_allocator(allocator), m_claims(question, allocator), m_countsPods(countsPods) {
    allocator.answers().forgetIfStale(question.cluster);
}

Room RoomGauge::byResources(const cluster::Node& node, std::span<const cluster::PodId> gone) const {
    if (!m_question.runs(api::Plugin::NodeResourcesFit)) return kAnyRoom;
    // A full node has no room, whoever is ahead.
    for (const auto& [resource, wanted] : m_question.shape().requests)
        if (gone.empty() && node.allocatable[resource] > 0 &&
            node.allocatable[resource] - node.requested[resource] < wanted && !isIgnored(m_question.profile, resource))
            return {};
    const auto& pods = m_question.cluster.pods();
    std::vector<cluster::PodId> ahead;
    if (m_question.profile.heedsNominations)
        std::ranges::copy_if(node.nominated, std::back_inserter(ahead),
                             [&](cluster::PodId id) { return holdsRoomAgainst(pods.peek(id), m_question.shape()); });
    const auto freeOf = [&](Name resource) {
        std::int64_t free = node.allocatable[resource] - node.requested[resource];
        for (const cluster::PodId pod : gone) free += pods.peek(pod).shape->requests[resource];
        for (const cluster::PodId pod : ahead) free -= pods.peek(pod).shape->requests[resource];
        return std::max<std::int64_t>(0, free);
    };
    std::int64_t most = std::min(Room::kAny, node.allocatable[api::names::kPods] - std::ssize(node.pods) +
                                                 std::ssize(gone) - std::ssize(ahead));
    for (const auto& [resource, wanted] : m_question.shape().requests)
        if (!isIgnored(m_question.profile, resource) &&
            (node.allocatable[resource] > 0 || std::ranges::count(m_claims.servedByDra(), resource) == 0))
            most = std::min(most, freeOf(resource) / wanted);
    return most <= 0 ? Room() : Room{most, {freeOf(api::names::kCpu), freeOf(api::names::kMemory)}};
}

std::optional<std::int64_t> RoomGauge::podsByDevices(const cluster::Node& node) const {
    const cluster::Cluster& cluster = m_question.cluster;
    const std::vector<const cluster::Offer*> offers = reachableDevices(cluster, node, true).offers;
    std::int64_t most = Room::kAny;
    for (const ClaimDemand& demand : m_claims.demandsOn(node))
        for (const api::DeviceRequest& request : demand.spec->requests) {
            std::int64_t pods = 0;
            for (const api::DeviceOption& option : request.options) {
                const api::DeviceClass& deviceClass = *cluster.objects().find<api::DeviceClass>(option.deviceClass);
                std::int64_t devices = 0;
                bool canBeShared = option.adminAccess || option.all;
                for (const cluster::Offer* offer : offers) {
                    const Screening found = screenDevice(cluster, m_allocator.answers(), option, deviceClass, *offer);
                    if (!found.error.empty()) return std::nullopt;
                    if (found.obstacle != Screening::Obstacle::None) continue;
                    ++devices;
                    canBeShared = canBeShared || isShareable(cluster, *offer->spec);
                }
                pods += canBeShared ? Room::kAny : devices / std::max<std::int64_t>(1, option.count);
            }
            most = std::min(most, pods);
        }
    return most;
}

Room RoomGauge::measure(const cluster::Node& node, std::span<const cluster::PodId> gone, bool judgesDevices) const {
    using enum api::Plugin;
    Room room = m_claims.refusal() ? Room() : byResources(node, gone);
    for (const api::Plugin rule : {NodeUnschedulable, TaintToleration, NodeAffinity, NodePorts})
        if (room.pods == 0 || ((rule != NodePorts || gone.empty()) && !checkOneFilter(rule, m_question, node).empty()))
            return {};
    // The search for victims does not look at cards, so where there are any it may preempt in vain.
    if (const cluster::CardWish& wish = m_question.shape().cards;
        wish.pick && gone.empty() &&
        (!hasHamiCards(m_question.cluster, node) || wish.pick({m_question.cluster, node, {}}, wish).empty()))
        return {};
    if (!judgesDevices || !m_claims.allocates()) return room;

    if (const Result<Solution, Rejection> solution = m_claims.allocate(node); !solution)
        return solution.error().cause == Cause::Error || solution.error().cause == Cause::SearchGaveUp ? kAnyRoom
                                                                                                       : Room();
    const std::optional<std::int64_t> pods = m_countsPods ? podsByDevices(node) : 1;
    if (!pods) return kAnyRoom;
    room.pods = std::min(room.pods, *pods);
    return room;
}

} // namespace stowage::placement
