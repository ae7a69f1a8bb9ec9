#include "engine/controllers/karpenter/planner.hpp"

#include "engine/api/names.hpp"
#include "engine/controllers/karpenter/preferences.hpp"
#include "engine/controllers/scaling/retirements.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::controllers {
namespace {

using cluster::NodeId;
using cluster::PodId;
using Obstacle = Offerings::Obstacle;

constexpr double kAnyPrice = std::numeric_limits<double>::infinity();

void sortLargestFirst(const cluster::Cluster& cluster, std::vector<PodId>& pods) {
    std::ranges::stable_sort(pods, std::greater(), [&cluster](PodId pod) {
        const cluster::Amounts& requests = cluster[pod].shape->requests;
        return std::pair(requests[api::names::kCpu], requests[api::names::kMemory]);
    });
}

/// Karpenter's words, and how close the offering came.
std::pair<int, std::string_view> wordsFor(const Ruling& ruling, Obstacle obstacle) {
    using cluster::Cause;
    if (ruling.fits() && obstacle == Obstacle::NodeLimit) return {7, "node limits have been exhausted for nodepool"};
    if (ruling.fits() && obstacle == Obstacle::Limits)
        return {6, "all available instance types exceed limits for nodepool"};
    if (ruling.fits()) return {5, "no instance type has the required offering"};
    switch (ruling.stage()) {
    case cluster::Stage::Devices:
        return {4, "no instance type satisfies both scheduling and dynamic resource requirements"};
    case cluster::Stage::Neighbours: return {3, "unsatisfiable topology constraint"};
    case cluster::Stage::Volumes: return {3, "incompatible volume requirements"};
    case cluster::Stage::Resources: return {2, "no instance type has enough resources"};
    case cluster::Stage::Rules: break;
    }
    if (ruling.cause() == Cause::UntoleratedTaint) return {0, "did not tolerate taint"};
    return {1, "incompatible requirements"};
}

} // namespace

Planner::Planner(const World& world, std::set<Market> unavailable)
    : m_world(world), m_sandbox(world), m_nodes(m_sandbox.cluster().nodeOrder()),
      m_offerings(world, std::move(unavailable)) {
    for (const Offering& offering : m_offerings.all()) m_templates.push_back(makeShowNode(offering));
}

NodeId Planner::makeShowNode(const Offering& offering) {
    const NodeGroup& group = m_world.nodeGroups.at(offering.pool);
    Ordinals& ordinals = m_ordinals.try_emplace(offering.pool, m_world, group).first->second;
    return m_sandbox.addTemplateNode(group, ordinals.take(offering.zone), *offering.terms);
}

LaunchPlan Planner::provision(std::vector<PodId> pods) {
    LaunchPlan result = plan(std::move(pods), m_nodes);
    for (const Draft& draft : std::exchange(m_drafts, {})) {
        PlannedNode& node =
            result.nodes.emplace_back(PlannedNode{m_offerings.all()[draft.offering], {}, draft.isForPreference});
        for (const Guest& guest : draft.guests) node.pods.push_back(guest.pod);
    }
    return result;
}

std::optional<LaunchPlan> Planner::rehouse(const std::vector<NodeId>& nodes, double price) {
    std::vector<PodId> pods;
    // No pod is evicted on the strength of a node that is still launching.
    std::vector<NodeId> others = m_world.cluster.nodeOrder();
    for (const auto& [name, group] : m_world.nodeGroups)
        for (const int ordinal : group.withoutDevices) std::erase(others, group.nodes.at(ordinal));
    for (const NodeId node : nodes) {
        std::ranges::copy(podsToMove(m_world.cluster, m_world.cluster[node]), std::back_inserter(pods));
        std::erase(others, node);
    }
    const auto countAgainstLimits = [&](int sign) {
        for (const NodeId id : nodes)
            m_offerings.countAgainstLimits(m_world.cluster[id].labels().valueOf(api::names::kPool),
                                           *purchaseOf(m_world, m_world.cluster[id]), sign);
    };
    countAgainstLimits(-1);
    cluster::Transaction trial(m_sandbox.cluster());
    m_trial = &trial;
    m_sandbox.vacate(pods, trial);
    LaunchPlan result = plan(std::move(pods), others);
    bool works = result.unserved.empty();
    for (Draft& draft : m_drafts) {
        works = works &&
                (m_offerings.all()[draft.offering].costsLessThan(price) || changeMachine(draft, draft.guests, price));
        result.nodes.push_back({m_offerings.all()[draft.offering]});
        m_offerings.count(result.nodes.back().offering, -1);
    }
    countAgainstLimits(1);
    m_drafts.clear();
    m_trial = nullptr;
    return works ? std::optional(std::move(result)) : std::nullopt;
}

LaunchPlan Planner::plan(std::vector<PodId> pods, std::span<const NodeId> existing) {
    sortLargestFirst(m_sandbox.cluster(), pods);
    m_firstFit = {};
    LaunchPlan result;
    std::map<const std::size_t*, std::string> refusals; ///< By kind of pod.
    for (const PodId pod : pods) {
        const ShapePtr own = m_sandbox.cluster()[pod].shape;
        const std::size_t* kind = &firstOpenFor({pod, own});
        if (!refusals.contains(kind) && std::ranges::any_of(shapesToTry(own), [&](const ShapePtr& shape) {
                return add({pod, shape}, existing, result);
            }))
            continue;
        if (!refusals.contains(kind)) refusals[kind] = m_trial ? "" : explainRefusal(pod);
        result.unserved[pod] = refusals[kind];
        if (m_trial) break;
    }
    return result;
}

const std::vector<Planner::ShapePtr>& Planner::shapesToTry(const ShapePtr& shape) {
    std::vector<ShapePtr>& shapes = m_shapes[shape.get()];
    if (!shapes.empty()) return shapes;
    for (const cluster::PodShape& stricter : withPreferencesRequired(*shape))
        shapes.push_back(m_sandbox.cluster().intern(stricter));
    shapes.push_back(shape);
    return shapes;
}

bool Planner::add(const Guest& guest, std::span<const NodeId> existing, LaunchPlan& plan) {
    std::size_t& firstOpen = firstOpenFor(guest);
    if (const NodeId node = place(guest, existing, &firstOpen)) {
        plan.nominated[guest.pod] = node;
        return true;
    }
    std::vector<Draft*> open;
    for (Draft& draft : m_drafts)
        if (!draft.fullFor.contains(&firstOpen)) open.push_back(&draft);
    std::ranges::stable_sort(open, {}, [](const Draft* draft) { return draft->guests.size(); });
    for (Draft* draft : open) {
        if (addToDraft(guest, *draft)) return true;
        const bool looksAtOthers = !guest.shape->spread.empty() || !guest.shape->affinity.empty();
        if (const Ruling ruling = looksAtOthers ? m_sandbox.judge(guest.pod, draft->node) : Ruling();
            !looksAtOthers || (!ruling.verdict.empty() && lastsAsPodsAreAdded(ruling.verdict.front())))
            draft->fullFor.insert(&firstOpen);
    }
    return openDraft(guest, existing);
}

bool Planner::addToDraft(const Guest& guest, Draft& draft) {
    if (place(guest, {&draft.node, 1})) {
        draft.guests.push_back(guest);
        return true;
    }
    std::vector<Guest> guests = draft.guests;
    guests.push_back(guest);
    return changeMachine(draft, std::move(guests), kAnyPrice);
}

bool Planner::openDraft(const Guest& guest, std::span<const NodeId> existing) {
    bool isForPreference = false;
    if (guest.shape != m_sandbox.cluster()[guest.pod].shape) {
        std::vector<NodeId> others(existing.begin(), existing.end());
        for (const Draft& draft : m_drafts) others.push_back(draft.node);
        isForPreference = static_cast<bool>(m_sandbox.findFirst(guest.pod, others));
    }
    for (const std::size_t index : m_offerings.inOrder()) {
        if (m_offerings.obstacleTo(m_offerings.all()[index]) != Obstacle::None) continue;
        if (m_trial && !m_drafts.empty()) return false;
        if (!place(guest, {&m_templates[index], 1})) continue;
        takeShowNode(m_drafts.emplace_back(Draft{.guests = {guest}, .isForPreference = isForPreference}), index);
        return true;
    }
    return false;
}

/// Moves the draft to the best other offering of its NodePool that holds all of `guests`.
bool Planner::changeMachine(Draft& draft, std::vector<Guest> guests, double priceLimit) {
    const Offering& former = m_offerings.all()[draft.offering];
    std::vector<PodId> placed;
    for (const Guest& guest : draft.guests) placed.push_back(guest.pod);
    const auto holdsThem = [&](NodeId node) {
        cluster::Transaction move(m_sandbox.cluster());
        m_sandbox.vacate(placed, move);
        if (!std::ranges::all_of(guests, [&](const Guest& guest) {
                return static_cast<bool>(place(guest, {&node, 1}, move));
            }))
            return false;
        keep(move);
        return true;
    };

    m_offerings.count(former, -1);
    for (const std::size_t index : m_offerings.inOrder()) {
        const Offering& offering = m_offerings.all()[index];
        const bool losesReservation =
            former.terms->capacity == CapacityType::Reserved && offering.terms->capacity != CapacityType::Reserved;
        if (index == draft.offering || offering.nodePool().key != former.nodePool().key || losesReservation ||
            !offering.costsLessThan(priceLimit) || m_offerings.obstacleTo(offering) != Obstacle::None ||
            !holdsThem(m_templates[index]))
            continue;
        draft.guests = std::move(guests);
        takeShowNode(draft, index);
        return true;
    }
    m_offerings.count(former, 1);
    return false;
}

void Planner::takeShowNode(Draft& draft, std::size_t offering) {
    draft.offering = offering;
    draft.node = m_templates[offering];
    m_offerings.count(m_offerings.all()[offering], 1);
    // A trial has one draft at most, and gives its node back.
    if (!m_trial) m_templates[offering] = makeShowNode(m_offerings.all()[offering]);
}

std::size_t& Planner::firstOpenFor(const Guest& guest) {
    return m_firstFit.firstOpenFor(m_sandbox.cluster(), guest.pod, guest.shape.get());
}

NodeId Planner::place(const Guest& guest, std::span<const NodeId> nodes, cluster::Transaction& within,
                      std::size_t* from) {
    ShapePtr& shape = m_sandbox.cluster().edit(guest.pod).shape;
    if (shape == guest.shape) return m_sandbox.placeOnFirst(guest.pod, nodes, from, &within);
    // Once placed it is itself again, since what it prefers binds no other pod.
    const ShapePtr own = std::exchange(shape, guest.shape);
    const NodeId node = m_sandbox.findFirst(guest.pod, nodes, from);
    shape = own;
    return node ? m_sandbox.placeOnFirst(guest.pod, {&node, 1}, nullptr, &within) : node;
}

NodeId Planner::place(const Guest& guest, std::span<const NodeId> nodes, std::size_t* from) {
    cluster::Transaction transaction(m_sandbox.cluster());
    const NodeId node = place(guest, nodes, transaction, from);
    keep(transaction);
    return node;
}

void Planner::keep(cluster::Transaction& transaction) {
    if (m_trial)
        transaction.commitInto(*m_trial);
    else
        transaction.commit();
}

std::string Planner::explainRefusal(PodId pod) {
    std::vector<std::pair<int, std::string_view>> closest; ///< For each NodePool, in order.
    Name nodePool;
    for (const std::size_t index : m_offerings.inOrder()) {
        const Offering& offering = m_offerings.all()[index];
        const auto words = wordsFor(m_sandbox.judge(pod, m_templates[index]), m_offerings.obstacleTo(offering));
        if (std::exchange(nodePool, offering.nodePool().key.name) != offering.nodePool().key.name)
            closest.push_back(words);
        closest.back() = std::max(closest.back(), words);
    }
    std::vector<std::string_view> texts;
    for (const auto& [closeness, text] : closest) texts.push_back(text);
    if (texts.empty()) return "nodepool requirements filtered out all available instance types";
    return fmt::format("{}", fmt::join(texts, "; "));
}

} // namespace stowage::controllers
