#include "engine/controllers/kube_scheduler/sleepers.hpp"

#include "engine/api/names.hpp"
#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"
#include "engine/placement/filters/node_fit.hpp"

namespace stowage::controllers {
namespace {

using cluster::NodeId;
using cluster::PodId;

/// In any release, by itself or with its group.
bool couldBeVictim(const cluster::Cluster& cluster, const cluster::Pod& pod, int priority) {
    for (cluster::GroupId group = pod.group; group; group = cluster[group].parent)
        if (cluster[group].object && cluster[group].object->policy.priority.value_or(priority) < priority) return true;
    return pod.shape->priority < priority;
}

/// Set for a pod that is tied to some.
std::optional<std::vector<NodeId>> onlyNodesFor(const placement::Question& question, placement::Kernel& kernel) {
    if (!question.runs(api::Plugin::NodeAffinity)) return std::nullopt;
    if (const auto names = placement::namedNodes(question.shape())) {
        std::vector<NodeId> nodes;
        for (const Name name : *names)
            if (const NodeId node = question.cluster.findNode(name)) nodes.push_back(node);
        return nodes;
    }
    const Name* hostname = question.shape().nodeSelector.find(api::names::kHostname);
    const NodeId host = hostname ? kernel.onlyHost(question.cluster, *hostname) : NodeId();
    return host ? std::optional(std::vector{host}) : std::nullopt;
}

} // namespace

bool Sleepers::Family::hasRoomFor(placement::Size size) const {
    std::size_t domain = 0;
    std::int64_t pods = 0;
    for (const auto& [place, room] : rooms) {
        if (std::exchange(domain, place.first) != place.first) pods = 0;
        if (pods += room.podsOf(size); pods >= kind.pods) return true;
    }
    return false;
}

void Sleepers::Family::setRoom(std::size_t slot, std::size_t domain, placement::Room room) {
    if (const auto former = domainOfSlot.extract(slot)) rooms.erase({former.mapped(), slot});
    if (room.pods == 0) return;
    domainOfSlot[slot] = domain;
    rooms[{domain, slot}] = room;
}

void Sleepers::setRival(cluster::GroupId gang) {
    if (!gang && !m_rival) return;
    m_rival = gang;
    m_hasNewRival = true;
}

void Sleepers::follow(const cluster::Cluster& cluster) {
    const cluster::NodeRoll& roll = cluster.roll();
    m_stamps.resize(roll.slots());
    roll.visitChanged(m_bookmark, [&](std::size_t slot) {
        if (std::exchange(m_stamps[slot], roll.stampIn(slot)) == roll.stampIn(slot)) return;
        m_changes.push_back(slot);
        for (auto at = m_awaiting.lower_bound({slot, kFrontOfQueue}); at != m_awaiting.end() && at->first == slot; ++at)
            m_stirred.push_back(at->second);
    });
    // A pod that is bound elsewhere than it was nominated frees room.
    if (std::exchange(m_nominations, cluster.nominations()) != cluster.nominations()) reconsider();
    bool bearsOnAll = std::exchange(m_commonStamp, cluster.commonStamp()) != cluster.commonStamp();
    if (std::exchange(m_hasNewRival, false)) {
        std::ranges::copy(std::exchange(m_slotsOfRival, {}), std::back_inserter(m_changes));
        for (const PodId pod : m_rival ? membersUnder(cluster, m_rival) : std::vector<PodId>())
            if (cluster[pod].node) m_slotsOfRival.push_back(roll.slotOf(cluster[pod].node));
        std::ranges::copy(m_slotsOfRival, std::back_inserter(m_changes));
        bearsOnAll = bearsOnAll || !cluster.sharedPools().empty();
        reconsider();
    }
    if (!bearsOnAll && m_changes.size() <= 2 * roll.slots()) return;
    m_changes.clear();
    for (auto& [id, family] : m_families) family.changesSeen.reset();
}

void Sleepers::measure(Means means, Family& family, PodId sample) {
    const cluster::Cluster& cluster = means.cluster;
    if (family.changesSeen == m_changes.size()) return;
    const Need::Kind& kind = family.kind;
    const cluster::Pod& pod = cluster[sample ? sample : m_beds.at(family.members.some()).sample];
    const cluster::Pod probe{.shape = family.shape,
                             .claims = kind.judgesDevices ? pod.claims : std::vector<cluster::ClaimId>(),
                             .extendedClaim = pod.extendedClaim};
    const placement::Question question{cluster, probe, *profileFor(cluster, family.shape->schedulerName)};
    const placement::RoomGauge gauge(question, means.kernel.allocator(), kind.pods > 1);
    const bool hasVictims = kind.preemptsBelow && cluster.hasPlacedPodBelow(*kind.preemptsBelow);
    const cluster::GroupId rival = kind.mayLoseRace ? m_rival : cluster::GroupId();

    std::vector<PodId> gone;
    const auto measureSlot = [&](std::size_t slot) {
        const NodeId id = cluster.roll().nodeIn(slot);
        const Name* domain = !id                        ? nullptr
                             : kind.topologyKey.empty() ? &kind.topologyKey
                                                        : cluster[id].labels().find(kind.topologyKey);
        if (!domain) return family.setRoom(slot, 0, {});
        const cluster::Node& node = cluster[id];
        bool freesDevices = rival && !cluster.sharedPools().empty();
        gone.clear();
        for (const PodId each : hasVictims || rival ? std::span(node.pods) : std::span<const PodId>()) {
            const cluster::Pod& other = cluster.pods().peek(each);
            const bool isRival = rival && other.group && rootOf(cluster, other.group) == rival;
            freesDevices = freesDevices || isRival;
            if (isRival || (hasVictims && couldBeVictim(cluster, other, *kind.preemptsBelow))) gone.push_back(each);
        }
        family.setRoom(slot, domain->hash(), gauge.measure(node, gone, kind.judgesDevices && !freesDevices));
    };

    const std::optional<std::size_t> seen = std::exchange(family.changesSeen, m_changes.size());
    const std::optional<std::vector<NodeId>> only = onlyNodesFor(question, means.kernel);
    if (seen && !only) return void(std::ranges::for_each(std::span(m_changes).subspan(*seen), measureSlot));
    family.rooms.clear();
    family.domainOfSlot.clear();
    for (const NodeId node : only ? *only : cluster.nodeOrder()) measureSlot(cluster.roll().slotOf(node));
}

int Sleepers::familyOf(cluster::Cluster& cluster, const Need& need) {
    const auto shape = cluster.intern(placement::withoutSize(*need.kind.shape));
    Need::Kind kind = need.kind;
    kind.shape = shape.get();
    const auto [entry, isNew] = m_familyOfKind.try_emplace(kind, m_familiesMade);
    if (isNew) m_families.emplace(m_familiesMade++, Family{std::move(kind), shape});
    return entry->second;
}

bool Sleepers::add(Means means, std::span<const QueuePosition> positions, const Need& need) {
    follow(means.cluster);
    const Bed bed{familyOf(means.cluster, need), placement::Size::of(*need.kind.shape), need.sample,
                  need.awaited ? means.cluster.roll().slotOf(need.awaited) : 0};
    Family& family = m_families.at(bed.family);
    measure(means, family, need.sample);
    if (family.hasRoomFor(bed.size)) return false;
    for (const QueuePosition& position : positions) {
        m_beds.emplace(position, bed);
        family.members.add(position, bed.size);
        if (need.awaited) m_awaiting.emplace(bed.awaitedSlot, position);
    }
    return true;
}

bool Sleepers::remove(const QueuePosition& position) {
    const auto bed = m_beds.extract(position);
    if (!bed) return false;
    m_families.at(bed.mapped().family).members.remove(position);
    if (bed.mapped().awaitedSlot > 0) m_awaiting.erase({bed.mapped().awaitedSlot, position});
    return true;
}

std::vector<QueuePosition> Sleepers::takeAll() {
    std::vector<QueuePosition> positions;
    for (const auto& [position, bed] : std::exchange(m_beds, {})) positions.push_back(position);
    m_families.clear();
    m_familyOfKind.clear();
    m_firsts.clear();
    m_awaiting.clear();
    return positions;
}

std::vector<QueuePosition> Sleepers::takeStirred(const cluster::Cluster& cluster) {
    if (empty()) return {};
    follow(cluster);
    std::vector<QueuePosition> stirred = std::exchange(m_stirred, {});
    std::erase_if(stirred, [this](const QueuePosition& position) { return !remove(position); });
    return stirred;
}

void Sleepers::findFirstOf(Means means, int id, const QueuePosition& from) {
    Family& family = m_families.at(id);
    if (family.members.empty()) return;
    measure(means, family);
    if (family.rooms.empty()) return;
    if (const QueuePosition* first =
            family.members.findFirst(from, [&family](placement::Size size) { return family.hasRoomFor(size); }))
        m_firsts.emplace(*first, id);
}

std::optional<QueuePosition> Sleepers::takeFirst(Means means, const QueuePosition& from, const QueuePosition* limit) {
    if (m_families.empty()) return std::nullopt;
    follow(means.cluster);
    if (!std::exchange(m_areFirstsKnown, true)) {
        m_firsts.clear();
        std::erase_if(m_families, [this](const auto& entry) {
            return entry.second.members.empty() && m_familyOfKind.erase(entry.second.kind) > 0;
        });
        for (auto& [id, family] : m_families) {
            findFirstOf(means, id, from);
            family.changesSeen = 0;
        }
        m_changes.clear();
    }
    while (!m_firsts.empty() && (!limit || m_firsts.begin()->first < *limit)) {
        // Others may have taken its room since.
        const std::pair<QueuePosition, int> first = m_firsts.extract(m_firsts.begin()).value();
        findFirstOf(means, first.second, std::max(from, first.first));
        if (m_firsts.contains(first) && remove(first.first)) return first.first;
    }
    return std::nullopt;
}

std::vector<PodId> Sleepers::withoutRoom(Means means, const QueuePosition* only) {
    std::vector<PodId> pods;
    if (empty()) return pods;
    follow(means.cluster);
    for (auto at = only ? m_beds.find(*only) : m_beds.begin(); at != m_beds.end(); at = only ? m_beds.end() : ++at) {
        Family& family = m_families.at(at->second.family);
        measure(means, family);
        if (!family.hasRoomFor(at->second.size)) pods.push_back(std::get<PodId>(at->first));
    }
    return pods;
}

} // namespace stowage::controllers
