#include "engine/controllers/kube_scheduler/group_preemption.hpp"

#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/defects.hpp"
#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"
#include "engine/placement/victim_units.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::NodeId;
using cluster::PodId;
using cluster::Transaction;
using placement::VictimUnit;

struct Eviction {
    std::vector<PodId> victims;
    std::vector<GroupTrial::Member> members;
};

/// Empties the cluster of all that the group may evict, places the group, and puts back whatever still fits.
class EvictionSearch {
public:
    EvictionSearch(World& world, PodCycle& cycle, cluster::GroupId root)
        : m_world(world), m_cluster(world.cluster), m_cycle(cycle), m_root(root) {}

    /// Fails with the message of the cycle on the emptied cluster.
    Result<Eviction> run(const std::vector<VictimUnit>& units) {
        const std::size_t cursor = m_cycle.cursor();
        Transaction trial(m_cluster);
        for (const VictimUnit& unit : units) lift(trial, unit);
        Result<Eviction> eviction = m_cluster.release().does(api::Trait::GroupPreemptionNominates)
                                        ? spareAroundMembers(trial, units)
                                        : spareByRetrying(trial, units);
        m_cycle.setCursor(cursor);
        return eviction;
    }

private:
    Result<Eviction> place(Transaction& transaction) {
        const GroupTrial trial = tryGroup(m_world, m_cycle, m_root, transaction);
        if (trial.error) return failure(trial.error->message);
        if (trial.placed().empty()) return failure(trial.notes.back().verdict->message());
        if (std::ssize(trial.placed()) < trial.podsWithRoom())
            noticeDefect(m_world, *m_cluster[m_root].object, api::Trait::ClearsRoomForFailedChild);
        return Eviction{{}, trial.placed()};
    }

    /// The members keep the nodes that they found on the emptied cluster.
    Result<Eviction> spareAroundMembers(Transaction& trial, const std::vector<VictimUnit>& units) {
        Result<Eviction> eviction = place(trial);
        if (!eviction) return eviction;
        std::multimap<NodeId, PodId> members;
        bool looksAcrossNodes = false;
        for (const GroupTrial::Member& member : eviction->members) {
            members.emplace(member.node, member.pod);
            const cluster::PodShape& shape = *m_cluster[member.pod].shape;
            looksAcrossNodes |= !shape.antiAffinity.empty() || !shape.spread.empty();
        }
        for (const VictimUnit& unit : units) {
            putBack(trial, unit);
            const bool isSpared = std::ranges::all_of(unit.pods, [&](PodId pod) {
                const bool affectsAll = looksAcrossNodes || !m_cluster[pod].shape->antiAffinity.empty();
                const auto [first, last] =
                    affectsAll ? std::pair(members.begin(), members.end()) : members.equal_range(m_homes[pod]);
                return std::all_of(first, last,
                                   [this](const auto& member) { return stillFits(member.second, member.first); });
            });
            if (!isSpared) condemn(trial, unit, *eviction);
        }
        return eviction;
    }

    /// A victim is spared if the whole cycle still succeeds with it back.
    Result<Eviction> spareByRetrying(Transaction& trial, const std::vector<VictimUnit>& units) {
        const auto rehearse = [this] {
            Transaction rehearsal(m_cluster);
            return place(rehearsal);
        };
        Result<Eviction> eviction = rehearse();
        for (std::size_t i = 0; eviction && i < units.size(); ++i) {
            putBack(trial, units[i]);
            if (Result<Eviction> still = rehearse())
                eviction->members = std::move(still->members);
            else
                condemn(trial, units[i], *eviction);
        }
        return eviction;
    }

    bool stillFits(PodId member, NodeId node) {
        Transaction aside(m_cluster);
        aside.detach(member);
        placement::Attempt attempt(m_cycle.kernel(), m_cluster, member,
                                   *profileFor(m_cluster, m_cluster[member].shape->schedulerName));
        return attempt.refusal() || !attempt.filter(node);
    }

    void lift(Transaction& trial, const VictimUnit& unit) {
        for (const PodId pod : unit.pods) {
            m_homes[pod] = m_cluster[pod].node;
            trial.detach(pod);
        }
    }

    void putBack(Transaction& trial, const VictimUnit& unit) {
        for (const PodId pod : unit.pods) trial.attach(pod, m_homes[pod]);
    }

    void condemn(Transaction& trial, const VictimUnit& unit, Eviction& eviction) {
        lift(trial, unit);
        std::ranges::copy(unit.pods, std::back_inserter(eviction.victims));
    }

    World& m_world;
    cluster::Cluster& m_cluster;
    PodCycle& m_cycle;
    cluster::GroupId m_root;
    std::map<PodId, NodeId> m_homes;
};

std::vector<VictimUnit> unitsBelow(const cluster::Cluster& cluster, cluster::GroupId root) {
    const int priority = *cluster[root].object->policy.priority;
    if (!cluster.hasPlacedPodBelow(priority)) return {};
    std::vector<PodId> placed;
    for (const NodeId node : cluster.nodeOrder()) std::ranges::copy(cluster[node].pods, std::back_inserter(placed));
    cluster::DisruptionAllowances allowances(cluster);
    return placement::victimUnits(cluster, placed, priority, true, allowances);
}

/// Leaves the cluster as it was, stamps included: a search that comes to what was promised already must not count as a
/// change, or the group would be tried again for ever.
Result<Eviction> findEviction(World& world, PodCycle& cycle, cluster::GroupId root, const GroupTrial& failed,
                              const std::vector<VictimUnit>& units) {
    cluster::Cluster& cluster = world.cluster;
    if (units.empty()) return failure("No preemption victims found for incoming preemptor");

    const Transaction unnoticed(cluster);
    std::vector<std::pair<PodId, NodeId>> former;
    for (const GroupTrial::Member& member : failed.members) {
        former.emplace_back(member.pod, cluster[member.pod].nominated);
        cluster.nominate(member.pod, {});
    }
    Result<Eviction> eviction = EvictionSearch(world, cycle, root).run(units);
    for (const auto& [pod, node] : former) cluster.nominate(pod, node);
    return eviction;
}

enum class Outcome : std::uint8_t { NotEligible, Ongoing, NoVictims, NoPlacement, Found };

std::pair<Outcome, std::string> preempt(World& world, PodCycle& cycle, cluster::GroupId root,
                                        const GroupTrial& failed) {
    cluster::Cluster& cluster = world.cluster;
    const bool nominates = cluster.release().does(api::Trait::GroupPreemptionNominates);
    if (std::ranges::any_of(failed.members, [&cluster](const GroupTrial::Member& member) {
            return !cluster[member.pod].shape->mayPreempt;
        }))
        return {Outcome::NotEligible, std::string(kNeverPreempts)};
    if (nominates && std::ranges::any_of(failed.members, [&cluster](const GroupTrial::Member& member) {
            return hasVictimsLeaving(cluster, cluster[member.pod]);
        }))
        return {Outcome::Ongoing, "ongoing preemption on nominated nodes"};

    const std::vector<VictimUnit> units = unitsBelow(cluster, root);
    const Result<Eviction> eviction = findEviction(world, cycle, root, failed, units);
    if (!eviction) {
        for (const GroupTrial::Member& member : failed.members) cluster.nominate(member.pod, {});
        return {units.empty() ? Outcome::NoVictims : Outcome::NoPlacement, eviction.error()};
    }

    const bool isTree = cluster[root].kind == cluster::Group::Kind::Composite;
    preemptVictims(world, eviction->members[0].pod, eviction->victims, isTree ? "compositepodgroup" : "podgroup");
    std::map<PodId, NodeId> promised;
    // Otherwise only the members that fit beside the victims are promised their nodes.
    for (const GroupTrial::Member& member : nominates ? eviction->members : failed.members)
        promised[member.pod] = member.node;
    for (const GroupTrial::Member& member : failed.members) promiseNode(world, member.pod, promised[member.pod]);
    return {Outcome::Found,
            fmt::format("found a placement for podgroup, preempting {} victims", eviction->victims.size())};
}

} // namespace

GroupPreemption preemptForGroup(World& world, PodCycle& cycle, cluster::GroupId root, const GroupTrial& failed) {
    const cluster::Group& group = world.cluster[root];
    const bool hasTopology = !group.object->policy.topologyKey.empty();
    const bool isEarlyForm = !world.cluster.release().does(api::Trait::GroupPreemptionNominates);
    if (isEarlyForm && hasTopology)
        return {false, "workload aware preemption is not supported for pod groups with scheduling constraints"};
    const auto [outcome, verdict] = preempt(world, cycle, root, failed);
    const bool isUnderWay = outcome == Outcome::Found || outcome == Outcome::Ongoing;
    if (isEarlyForm) return {isUnderWay, isUnderWay ? "" : verdict};
    const bool isFinal = outcome == Outcome::NotEligible || outcome == Outcome::NoPlacement;
    const bool claimsSpeak = isFinal && !hasTopology && group.kind != cluster::Group::Kind::Composite;
    return {isUnderWay,
            fmt::format("{}pod group preemption: {}",
                        claimsSpeak ? "deallocation and deletion of ResourceClaims completed, " : "", verdict)};
}

} // namespace stowage::controllers
