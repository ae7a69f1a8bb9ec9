#include "engine/controllers/kube_scheduler/group_trial.hpp"

#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/kube_scheduler/group_rules.hpp"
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

class Trials {
public:
    Trials(World& world, PodCycle& cycle, TrialRules rules)
        : m_world(world), m_cluster(world.cluster), m_cycle(cycle), m_rules(rules),
          m_counts(m_cluster.release().does(api::Trait::GroupCycleCounts)) {}

    GroupTrial tryGroup(GroupId id, Nodes nodes, Transaction& transaction) {
        if (const Name key = m_cluster[id].object->policy.topologyKey; !key.empty())
            return tryPlacements(id, key, nodes, transaction);
        GroupTrial trial = tryOn(id, nodes, transaction);
        // With that gate on, a group without a key has one placement.
        const bool isPlacement = m_cluster.release().has(api::Gate::TopologyAwareWorkloadScheduling);
        return trial.succeeded || trial.error || !isPlacement ? trial : noPlacementWorks(std::move(trial), 1);
    }

private:
    /// The nodes for each value of the label. If members are bound already, only theirs.
    Result<std::map<Name, std::vector<NodeId>>> placementsOf(GroupId id, Name key, Nodes nodes) const {
        const Name* settled = nullptr;
        for (const PodId member : membersUnder(m_cluster, id)) {
            const cluster::Pod& pod = m_cluster[member];
            if (!pod.node) continue;
            const Name* domain = m_cluster[pod.node].labels().find(key);
            if (!domain) return failure(fmt::format("no topology domain found for pod {}/{}", pod.ns, pod.name));
            if (settled && *settled != *domain)
                return failure(fmt::format("more than 1 domain found for pod group: {}, {}", *settled, *domain));
            settled = domain;
        }
        std::map<Name, std::vector<NodeId>> placements;
        for (const NodeId node : nodes)
            if (const Name* domain = m_cluster[node].labels().find(key); domain && (!settled || *domain == *settled))
                placements[*domain].push_back(node);
        return placements;
    }

    GroupTrial tryPlacements(GroupId id, Name key, Nodes nodes, Transaction& transaction) {
        const auto found = placementsOf(id, key, nodes);
        if (!found)
            return {.error = {{"cannot determine domain for already scheduled pods: " + found.error(),
                               cluster::InvalidSpec{cluster::InvalidSpec::Fault::SpansDomains, key}}}};
        const std::map<Name, std::vector<NodeId>>& placements = *found;
        if (placements.empty()) return failed(id, untried(id), 0, {"no feasible placements found"});

        struct Candidate {
            Name domain;
            int pods = 0;
            int fullness = 0;
        };
        std::vector<Candidate> candidates;
        std::optional<GroupTrial> closest, quoted;
        const Name quotedDomain = domainToQuote(key, nodes, placements);
        const std::size_t cursor = m_cycle.cursor();
        const auto bound = static_cast<int>(
            std::ranges::count_if(membersUnder(m_cluster, id), [this](PodId pod) { return isBound(m_cluster[pod]); }));
        for (const auto& [domain, inside] : placements) {
            Transaction rehearsal(m_cluster);
            GroupTrial trial = tryOn(id, inside, rehearsal);
            if (trial.error) return trial;
            trial.notes.back().domain = domain;
            if (trial.succeeded && placements.size() == 1) {
                rehearsal.commitInto(transaction);
                return trial;
            }
            m_cycle.setCursor(cursor);
            if (domain == quotedDomain) quoted = trial;
            if (trial.succeeded)
                candidates.push_back({domain, bound + static_cast<int>(trial.placed().size()), fullnessOf(id, inside)});
            else if (!closest || trial.mostWithRoom() > closest->mostWithRoom())
                closest = std::move(trial);
        }
        if (candidates.empty()) return noPlacementWorks(withFiguresOf(*closest, std::move(*quoted)), placements.size());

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

    /// Upstream quotes the placement that it tried first. That is left to chance, and is most often the first node's,
    /// which the first seed gives.
    Name domainToQuote(Name key, Nodes nodes, const std::map<Name, std::vector<NodeId>>& placements) const {
        std::vector<Name> domains;
        for (const NodeId node : nodes)
            if (const auto found = placements.find(m_cluster[node].labels().valueOf(key));
                found != placements.end() && found->second.front() == node)
                domains.push_back(found->first);
        return domains[(m_world.settings.seed - 1) % domains.size()];
    }

    /// Our own words are about the placement that came closest.
    static GroupTrial withFiguresOf(const GroupTrial& closest, GroupTrial quoted) {
        std::vector<GroupTrial::Note> notes = closest.notes;
        for (GroupTrial::Note& note : notes) note.verdict.reset();
        for (GroupTrial::Note& said : quoted.notes) {
            if (const auto note = std::ranges::find(notes, said.group, &GroupTrial::Note::group); note != notes.end())
                note->verdict = std::move(said.verdict);
            else
                notes.insert(notes.end() - 1, std::move(said));
        }
        quoted.notes = std::move(notes);
        quoted.roomElsewhere = closest.mostWithRoom() - quoted.podsWithRoom();
        return quoted;
    }

    GroupTrial noPlacementWorks(GroupTrial trial, std::size_t placements) const {
        GroupVerdict& verdict = *trial.notes.back().verdict;
        verdict = {fmt::format("0/{} placements are available, first placement status: {}", placements,
                               verdict.isLed ? kGroupUnschedulable : verdict.reasons),
                   m_counts};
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
        if (trial.error) return trial;
        if (m_counts && tally.fit < quorum) {
            const bool isUnbegun =
                tally.untried == std::ssize(trial.members) && group.kind != cluster::Group::Kind::Composite;
            return failed(id, std::move(trial), tally.fit,
                          {fmt::format("minCount ({}) cannot be satisfied: {} scheduled, {} remaining", quorum,
                                       tally.fit, tally.untried),
                           isUnbegun});
        }
        if (!m_counts && (tally.fit < quorum || trial.podsWithRoom() == 0))
            return failed(id, std::move(trial), tally.fit, {{}, true});
        own.commitInto(outer);
        trial.succeeded = true;
        trial.notes.push_back({id, tally.fit});
        return trial;
    }

    struct Tally {
        int fit = 0;
        int untried = 0;
    };

    bool isHopeless(const cluster::Group& group, const Tally& tally) const {
        return m_counts && group.isNative() && tally.fit + tally.untried < quorumOf(m_cluster, group);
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
            if (own.error) {
                trial.error = {"composite pod group evaluation failed due to child error: " + own.error->message,
                               own.error->cause};
                trial.members = std::move(own.members);
                break;
            }
            tally.fit += own.succeeded ? 1 : 0;
            trial.roomElsewhere += own.roomElsewhere;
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
            if (member.failure && member.failure->error) {
                trial.error = {"failed to schedule other pod from a pod group: " + member.failure->message(),
                               member.failure->cause()};
                break;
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
        if (!m_rules.membersPreempt || member.failure->error || member.failure->atBinding) return;
        member.preemption = m_cycle.proposePreemption(m_world, member.pod, *member.failure);
        member.node = member.preemption.node;
        if (member.node) transaction.attach(member.pod, member.node);
    }

    GroupTrial untried(GroupId id) const {
        std::vector<PodId> waiting = membersUnder(m_cluster, id);
        std::erase_if(waiting, [this](PodId pod) { return !isQueued(m_world, m_cluster[pod]); });
        std::ranges::sort(waiting, {}, [this](PodId pod) { return SchedulingQueue::positionOf(m_cluster, pod); });
        waiting.resize(std::min(waiting.size(), m_rules.mostMembers));
        GroupTrial trial;
        for (const PodId pod : waiting) trial.members.push_back({pod});
        return trial;
    }

    static GroupTrial failed(GroupId id, GroupTrial trial, int fit, GroupVerdict verdict) {
        for (GroupTrial::Member& member : trial.members) member.isGivenBack = true;
        trial.notes.push_back({id, fit, {}, std::move(verdict)});
        return trial;
    }

    World& m_world;
    cluster::Cluster& m_cluster;
    PodCycle& m_cycle;
    TrialRules m_rules;
    bool m_counts;
};

} // namespace

std::string GroupVerdict::message() const {
    return fmt::format("{}{}{}", isLed ? kGroupUnschedulable : "", isLed && !reasons.empty() ? ", " : "", reasons);
}

int GroupTrial::podsWithRoom() const {
    return static_cast<int>(
        std::ranges::count_if(members, [](const Member& member) { return static_cast<bool>(member.node); }));
}

std::vector<GroupTrial::Member> GroupTrial::placed() const {
    std::vector<Member> found;
    std::ranges::copy_if(members, std::back_inserter(found),
                         [](const Member& member) { return member.node && !member.isGivenBack; });
    return found;
}

GroupTrial tryGroup(World& world, PodCycle& cycle, GroupId group, Transaction& transaction, TrialRules rules) {
    GroupTrial trial = Trials(world, cycle, rules).tryGroup(group, world.cluster.nodeOrder(), transaction);
    // A cycle that places no new pod counts as failed, which lets the pods beyond a quorum preempt.
    if (trial.succeeded && trial.placed().empty()) trial.notes.back().verdict = {{}, true};
    return trial;
}

} // namespace stowage::controllers
