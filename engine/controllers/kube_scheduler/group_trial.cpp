#include "engine/controllers/kube_scheduler/group_trial.hpp"

#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"
#include "engine/controllers/kube_scheduler/queue.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::GroupId;
using cluster::NodeId;
using cluster::PodId;
using cluster::Transaction;
using Nodes = std::span<const NodeId>;

bool isBound(const cluster::Pod& pod) {
    return pod.phase == api::Phase::Running;
}

bool isWaiting(const cluster::Pod& pod) {
    return pod.phase == api::Phase::Pending && !pod.node && pod.spec->schedulingGates.empty() && hasAllItsClaims(pod);
}

class Trials {
public:
    Trials(World& world, PodCycle& cycle, bool membersPreempt)
        : m_world(world), m_cluster(world.cluster), m_cycle(cycle), m_membersPreempt(membersPreempt) {}

    GroupTrial tryGroup(GroupId id, Nodes nodes, Transaction& transaction) {
        const Name key = m_cluster[id].object->policy.topologyKey;
        return key.empty() ? tryOn(id, nodes, transaction) : tryPlacements(id, key, nodes, transaction);
    }

private:
    /// The nodes for each value of the label. If members are bound already, only theirs.
    std::map<Name, std::vector<NodeId>> placementsOf(GroupId id, Name key, Nodes nodes) const {
        const Name* settled = nullptr;
        for (const PodId member : membersUnder(m_cluster, id))
            if (const NodeId node = m_cluster[member].node; node && !settled)
                settled = m_cluster[node].labels().find(key);
        std::map<Name, std::vector<NodeId>> placements;
        for (const NodeId node : nodes)
            if (const Name* domain = m_cluster[node].labels().find(key); domain && (!settled || *domain == *settled))
                placements[*domain].push_back(node);
        return placements;
    }

    GroupTrial tryPlacements(GroupId id, Name key, Nodes nodes, Transaction& transaction) {
        const std::map<Name, std::vector<NodeId>> placements = placementsOf(id, key, nodes);
        if (placements.empty()) return failed(id, untried(id), 0, "no feasible placements found");

        struct Candidate {
            Name domain;
            int pods = 0;
            int fullness = 0;
        };
        std::vector<Candidate> candidates;
        std::optional<GroupTrial> closest;
        const std::size_t cursor = m_cycle.cursor();
        const auto bound = static_cast<int>(
            std::ranges::count_if(membersUnder(m_cluster, id), [this](PodId pod) { return isBound(m_cluster[pod]); }));
        for (const auto& [domain, inside] : placements) {
            Transaction rehearsal(m_cluster);
            GroupTrial trial = tryOn(id, inside, rehearsal);
            trial.notes.back().domain = domain;
            if (trial.succeeded && placements.size() == 1) {
                rehearsal.commitInto(transaction);
                return trial;
            }
            m_cycle.setCursor(cursor);
            if (trial.succeeded)
                candidates.push_back({domain, bound + static_cast<int>(trial.placed().size()), fullnessOf(id, inside)});
            else if (!closest || trial.podsWithRoom() > closest->podsWithRoom())
                closest = std::move(trial);
        }
        if (candidates.empty()) return noPlacementWorks(id, std::move(*closest), placements.size());

        const int mostPods = std::max(1, std::ranges::max(candidates, {}, &Candidate::pods).pods);
        // As for a pod, a snapshot's ties must not hang on names that redaction changes.
        const bool isRecorded = m_cluster[id].object->createdAt != 0;
        const Name best =
            std::ranges::max(candidates, {}, [&](const Candidate& candidate) {
                return std::pair(
                    placement::kMostScore * candidate.pods / mostPods + candidate.fullness,
                    isRecorded ? mixHash(m_world.settings.seed + static_cast<std::uint64_t>(id.index),
                                         static_cast<std::uint64_t>(placements.at(candidate.domain).front().index))
                               : mixHash(m_world.settings.seed + m_cluster[id].name.hash(), candidate.domain.hash()));
            }).domain;
        GroupTrial trial = tryOn(id, placements.at(best), transaction);
        trial.notes.back().domain = best;
        return trial;
    }

    /// Upstream quotes whichever placement it tried first. That order is arbitrary, so this quotes the closest.
    GroupTrial noPlacementWorks(GroupId id, GroupTrial closest, std::size_t placements) const {
        const GroupTrial::Note note = closest.notes.back();
        closest.notes.pop_back();
        const std::string lead = m_cluster.release().minor() >= 37 ? fmt::format("{}, ", kGroupUnschedulable) : "";
        GroupTrial trial = failed(id, std::move(closest), note.fit,
                                  fmt::format("{}0/{} placements are available, first placement status: {}", lead,
                                              placements, *note.verdict));
        trial.notes.back().domain = note.domain;
        return trial;
    }

    /// NodeResourcesFit as it scores a placement: MostAllocated, over the sums for its nodes.
    int fullnessOf(GroupId id, Nodes nodes) const {
        const std::vector<PodId> members = membersUnder(m_cluster, id);
        const api::SchedulerProfile* profile =
            members.empty() ? nullptr : profileFor(m_cluster, m_cluster[members[0]].shape->schedulerName);
        int sum = 0, weights = 0;
        for (const auto& [resource, weight] :
             profile ? profile->fitScoring.resources : std::vector<api::WeightedResource>()) {
            double requested = 0, allocatable = 0;
            for (const NodeId node : nodes) {
                requested += static_cast<double>(m_cluster[node].scoringRequested[resource]);
                allocatable += static_cast<double>(m_cluster[node].allocatable[resource]);
            }
            if (allocatable <= 0) continue;
            sum += weight * static_cast<int>(placement::kMostScore * std::min(requested, allocatable) / allocatable);
            weights += weight;
        }
        return weights == 0 ? 0 : sum / weights;
    }

    GroupTrial tryOn(GroupId id, Nodes nodes, Transaction& outer) {
        Transaction own(m_cluster);
        GroupTrial trial;
        const cluster::Group& group = m_cluster[id];
        const int quorum = quorumOf(m_cluster, group);
        const Tally tally = group.kind == cluster::Group::Kind::Composite ? tryChildren(group, nodes, own, trial)
                                                                          : tryMembers(group, nodes, own, trial);
        if (tally.fit < quorum) {
            const bool namesCounts = m_cluster.release().minor() >= 37 && group.object->policy.gang;
            return failed(id, std::move(trial), tally.fit,
                          namesCounts ? fmt::format("minCount ({}) cannot be satisfied: {} scheduled, {} remaining",
                                                    quorum, tally.fit, tally.untried)
                                      : std::string(kGroupUnschedulable));
        }
        own.commitInto(outer);
        trial.succeeded = true;
        trial.notes.push_back({id, tally.fit});
        return trial;
    }

    struct Tally {
        int fit = 0;
        int untried = 0;
    };

    /// 1.37 stops as soon as the quorum is out of reach.
    bool isHopeless(const cluster::Group& group, const Tally& tally) const {
        return m_cluster.release().minor() >= 37 && group.kind != cluster::Group::Kind::Coscheduling &&
               tally.fit + tally.untried < quorumOf(m_cluster, group);
    }

    Tally tryChildren(const cluster::Group& group, Nodes nodes, Transaction& transaction, GroupTrial& trial) {
        std::vector<GroupId> children = group.children;
        std::erase_if(children, [this](GroupId child) { return !m_cluster[child].object; });
        std::ranges::sort(children, {}, [this](GroupId id) {
            const cluster::Group& child = m_cluster[id];
            return std::tuple(child.createdAt, child.object->createdAt, child.name);
        });
        Tally tally{0, static_cast<int>(children.size())};
        for (const GroupId child : children) {
            const bool isTried = !isHopeless(group, tally);
            GroupTrial own = isTried ? tryGroup(child, nodes, transaction) : untried(child);
            tally.fit += own.succeeded ? 1 : 0;
            tally.untried -= isTried ? 1 : 0;
            std::ranges::move(own.members, std::back_inserter(trial.members));
            std::ranges::move(own.notes, std::back_inserter(trial.notes));
        }
        return tally;
    }

    Tally tryMembers(const cluster::Group& group, Nodes nodes, Transaction& transaction, GroupTrial& trial) {
        trial = untried(group.id);
        Tally tally{
            countTowardsQuorum(m_cluster, group, [](const cluster::Pod& pod) { return isBound(pod) || pod.node; }),
            static_cast<int>(trial.members.size())};
        const GroupTrial::Member* previous = nullptr;
        for (GroupTrial::Member& member : trial.members) {
            if (isHopeless(group, tally)) break;
            --tally.untried;
            if (previous && !previous->node && isTwin(m_cluster[previous->pod], m_cluster[member.pod])) {
                member.failure = previous->failure;
                member.preemption = previous->preemption;
            } else {
                tryMember(member, nodes, transaction);
            }
            tally.fit += member.node ? 1 : 0;
            previous = &member;
        }
        return tally;
    }

    /// Whether the second is sure to fail as the first just did.
    bool isTwin(const cluster::Pod& first, const cluster::Pod& second) const {
        const bool labelsMatter =
            !first.shape->affinity.empty() || !first.shape->spread.empty() || !m_cluster.podsWithAffinity().empty();
        return !m_world.settings.plain && first.spec == second.spec && first.shape == second.shape &&
               first.spec->volumes.empty() && !labelsMatter && m_cluster.nominations() == 0;
    }

    void tryMember(GroupTrial::Member& member, Nodes nodes, Transaction& transaction) {
        Result<NodeId, placement::Diagnosis> node = m_cycle.place(m_world, member.pod, nodes, transaction);
        if (node) {
            member.node = *node;
            return;
        }
        member.failure = std::make_shared<const placement::Diagnosis>(std::move(node.error()));
        if (!m_membersPreempt || member.failure->error) return;
        member.preemption = m_cycle.proposePreemption(m_world, member.pod, *member.failure);
        member.node = member.preemption.node;
        if (member.node) transaction.attach(member.pod, member.node);
    }

    GroupTrial untried(GroupId id) const {
        std::vector<PodId> waiting = membersUnder(m_cluster, id);
        std::erase_if(waiting, [this](PodId pod) { return !isWaiting(m_cluster[pod]); });
        std::ranges::sort(waiting, {}, [this](PodId pod) { return SchedulingQueue::positionOf(m_cluster, pod); });
        GroupTrial trial;
        for (const PodId pod : waiting) trial.members.push_back({pod});
        return trial;
    }

    static GroupTrial failed(GroupId id, GroupTrial trial, int fit, std::string text) {
        const auto verdict = std::make_shared<const std::string>(std::move(text));
        trial.succeeded = false;
        for (GroupTrial::Member& member : trial.members) member.verdict = verdict;
        for (GroupTrial::Note& note : trial.notes)
            if (!note.verdict) note.verdict = verdict;
        trial.notes.push_back({id, fit, {}, verdict});
        return trial;
    }

    World& m_world;
    cluster::Cluster& m_cluster;
    PodCycle& m_cycle;
    bool m_membersPreempt;
};

} // namespace

int GroupTrial::podsWithRoom() const {
    return static_cast<int>(
        std::ranges::count_if(members, [](const Member& member) { return static_cast<bool>(member.node); }));
}

std::vector<GroupTrial::Member> GroupTrial::placed() const {
    std::vector<Member> found;
    std::ranges::copy_if(members, std::back_inserter(found),
                         [](const Member& member) { return member.node && !member.verdict; });
    return found;
}

GroupTrial tryGroup(World& world, PodCycle& cycle, GroupId group, Transaction& transaction, bool membersPreempt) {
    return Trials(world, cycle, membersPreempt).tryGroup(group, world.cluster.nodeOrder(), transaction);
}

} // namespace stowage::controllers
