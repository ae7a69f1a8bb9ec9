#include "engine/controllers/volcano/topology_rules.hpp"

#include "engine/controllers/volcano/node_choice.hpp"

#include <cmath>

namespace stowage::controllers::volcano {
namespace {

using cluster::NodeId;
using placement::kMostScore;
using topology::HyperTree;

/// Upstream does not follow what the session has given out since it opened.
bool couldHold(const State& state, int branch, const Resources& least) {
    for (int i = least.size() - 1; i >= 0; --i) {
        double future = 0;
        if (least[i] <= 0) continue;
        for (const NodeId node : state.fabric->nodesOfBranch[branch]) future += state.room.futureAtOpening(node, i);
        if (least[i] > future) return false;
    }
    return true;
}

double shareOfTasksIn(const State& state, const Job& job, const SubJob& subJob, int branch) {
    const Fabric& fabric = *state.fabric;
    const auto inside = std::ranges::count_if(subJob.tasks, [&](int index) {
        const NodeId node = job.tasks[index].node;
        return node && branch >= 0 && fabric.tree.isWithin(fabric.branchOfNode[node.index], branch);
    });
    return static_cast<double>(inside) / static_cast<double>(subJob.tasks.size());
}

/// Where several share the top score, each of them also gets the share of the subjob's tasks that are there already.
void breakTie(const State& state, const Job& job, const SubJob& subJob, std::span<const int> branches,
              std::vector<double>& scores) {
    const double top = std::ranges::max(scores);
    if (std::ranges::count(scores, top) < 2) return;
    std::map<int, double> shares;
    for (std::size_t i = 0; i < scores.size(); ++i) {
        if (scores[i] != top) continue;
        const auto [share, isNew] = shares.try_emplace(branches[i]);
        if (isNew) share->second = shareOfTasksIn(state, job, subJob, branches[i]);
        scores[i] += share->second;
    }
}

std::vector<double> scoreByNearness(const State& state, const Job& job, const Task& task, int anchor,
                                    std::span<const NodeId> nodes) {
    const HyperTree& tree = state.fabric->tree;
    const double highest = tree[HyperTree::kTop].tier;
    std::vector<double> scores;
    std::vector<int> leaves;
    for (const NodeId node : nodes) {
        const int leaf = leaves.emplace_back(leafOf(*state.fabric, node));
        scores.push_back(leaf < 0         ? 0
                         : leaf == anchor ? 1
                                          : (highest - tree[tree.commonAncestor(leaf, anchor)].tier) /
                                                (highest - tree.lowestTier()));
    }
    breakTie(state, job, job.subJobs[task.subJob], leaves, scores);
    return scores;
}

/// A tier in which the node has no HyperNode counts as full.
std::vector<double> scoreByFullness(const State& state, const Task& task, std::span<const NodeId> nodes) {
    const Fabric& fabric = *state.fabric;
    const auto weightOf = [&](int tier) { return std::pow(state.policy->tierFading, std::max(0, tier - 1)); };
    double weights = 0;
    for (int tier = fabric.tree.lowestTier(); tier <= fabric.tree[HyperTree::kTop].tier; ++tier)
        weights += weightOf(tier);
    std::vector<double> scores(nodes.size(), 1), lacks(fabric.nodesOfBranch.size(), -1);
    for (std::size_t i = 0; i < nodes.size() && weights > 0; ++i)
        for (int branch = fabric.branchOfNode[nodes[i].index]; branch >= 0; branch = fabric.tree[branch].parent) {
            if (lacks[branch] < 0)
                lacks[branch] = weightOf(fabric.tree[branch].tier) *
                                (1 - fullnessOf(state, state.policy->hyperNodePacking, fabric.nodesOfBranch[branch],
                                                state.requestOf(task)));
            scores[i] -= lacks[branch] / weights;
        }
    return scores;
}

std::vector<bool> branchesNearPeers(const State& state, const cluster::Cluster& cluster, const Job& job,
                                    const api::GroupAntiAffinityTerm& term, int tier) {
    const HyperTree& tree = state.fabric->tree;
    std::set<int> occupied;
    for (const Job& peer : state.jobs) {
        if (!peer.account.isBooked || peer.id == job.id || peer.tally.placed() == 0 ||
            !term.groups.matches(peer.spec->labels))
            continue;
        const Name ns = peer.spec->key.ns;
        if (term.namespaces ? !term.namespaces->matches(cluster.namespaceLabels(ns)) : ns != job.spec->key.ns) continue;
        for (const Task& task : peer.tasks)
            if (task.takesRoom() && task.node)
                occupied.insert(tree.ancestorUpTo(state.fabric->branchOfNode[task.node.index], tier));
    }
    occupied.erase(-1);
    std::vector<bool> touches;
    for (int branch = 0; branch < tree.size(); ++branch)
        touches.push_back(occupied.contains(tree.ancestorUpTo(branch, tier)));
    for (int branch : occupied)
        for (; branch >= 0; branch = tree[branch].parent) touches[branch] = true;
    return touches;
}

} // namespace

int leafOf(const Fabric& fabric, NodeId node) {
    const int branch = fabric.branchOfNode[node.index];
    return fabric.tree[branch].tier == fabric.tree.lowestTier() ? branch : -1;
}

std::vector<double> scoreByNetwork(const State& state, const Job& job, const Task& task, int anchor,
                                   std::span<const NodeId> nodes) {
    const bool hasTopology = job.topologyOf(job.subJobs[task.subJob]).has_value();
    if (nodes.size() < 2 || state.fabric->tree.size() == 1 ||
        (hasTopology ? anchor < 0 : !state.policy->packsOrdinaryPods))
        return std::vector<double>(nodes.size());
    std::vector<double> scores =
        hasTopology ? scoreByNearness(state, job, task, anchor, nodes) : scoreByFullness(state, task, nodes);
    for (double& score : scores) score *= kMostScore * state.policy->hyperNodePacking.weight;
    return scores;
}

TopologyRules::TopologyRules(const State& state, const cluster::Cluster& cluster, const Job& job)
    : m_state(state), m_tree(state.fabric->tree), m_job(job) {
    if (!state.policy.has(Plugin::GroupAffinity)) return;
    for (const api::GroupAntiAffinityTerm& term : job.spec->antiAffinity) {
        if (!state.policy.asks(term.weight == 0 ? Hook::HyperNodeGradient : Hook::HyperNodeOrder,
                               Plugin::GroupAffinity))
            continue;
        const std::optional<int> tier = term.tier ? term.tier : m_tree.tierNamed(term.tierName);
        m_avoidances.push_back({tier, term.weight, branchesNearPeers(state, cluster, job, term, tier.value_or(-1))});
    }
}

bool TopologyRules::applyTo(const State& state, const Job& job) {
    return !job.spec->subGroups.empty() ||
           (job.spec->topology && state.policy.asks(Hook::HyperNodeGradient, Plugin::NetworkTopology)) ||
           (!job.spec->antiAffinity.empty() && state.policy.has(Plugin::GroupAffinity));
}

std::optional<int> TopologyRules::limitOf(const std::optional<api::NetworkTopology>& topology) const {
    if (!topology || !m_state.policy.asks(Hook::HyperNodeGradient, Plugin::NetworkTopology)) return std::nullopt;
    if (topology->isSoft) return m_tree[HyperTree::kTop].tier;
    return topology->highestTier ? topology->highestTier : m_tree.tierNamed(topology->highestTierName);
}

TopologyRules::Tiers TopologyRules::gather(int within, int limit, int anchor, const Resources& least) const {
    if (anchor >= 0) {
        const int around = m_tree.ancestorUpTo(anchor, limit);
        if (around < 0 || (!m_tree.isWithin(around, within) && !m_tree.isWithin(within, around))) return {};
        if (m_tree.isWithin(around, within)) within = around;
    }
    Tiers tiers;
    // The top is the first branch, but the highest.
    for (int at = 1; at <= m_tree.size(); ++at) {
        const int branch = at % m_tree.size();
        if (m_tree[branch].tier > limit || !m_tree.isWithin(branch, within) ||
            (anchor < 0 && !couldHold(m_state, branch, least)))
            continue;
        if (tiers.empty() || m_tree[tiers.back().front()].tier != m_tree[branch].tier) tiers.emplace_back();
        tiers.back().push_back(branch);
    }
    return tiers;
}

TopologyRules::Tiers TopologyRules::forJob() const {
    std::optional<int> limit = limitOf(m_job.spec->topology);
    for (const Avoidance& avoidance : m_avoidances)
        limit = std::min(limit.value_or(m_tree[HyperTree::kTop].tier),
                         avoidance.weight == 0 ? avoidance.tier.value_or(-1) : m_tree[HyperTree::kTop].tier);
    if (!limit) return {{HyperTree::kTop}};
    Tiers tiers = gather(HyperTree::kTop, *limit, m_job.anchor, m_job.minResources);
    for (const Avoidance& avoidance : m_avoidances)
        for (std::vector<int>& tier : tiers)
            std::erase_if(tier, [&](int branch) { return avoidance.weight == 0 && avoidance.touchesPeer[branch]; });
    return tiers;
}

TopologyRules::Tiers TopologyRules::forSubJob(const SubJob& subJob, int within) const {
    const std::optional<int> limit = limitOf(m_job.topologyOf(subJob));
    if (!limit) return {{within}};
    Resources pending;
    for (const int index : subJob.tasks)
        if (m_job.tasks[index].status == Status::Pending) pending.add(m_state.requestOf(m_job.tasks[index]));
    return gather(within, *limit, subJob.anchor, pending);
}

std::vector<double> TopologyRules::score(const SubJob& subJob, std::span<const int> branches) const {
    std::vector<double> scores(branches.size());
    if (!m_state.policy.asks(Hook::HyperNodeOrder, Plugin::NetworkTopology)) return scores;
    const api::VolcanoConfig::Packing& packing = m_state.policy->hyperNodePacking;
    Resources all;
    for (const int index : subJob.tasks) all.add(m_state.requestOf(m_job.tasks[index]));
    for (std::size_t i = 0; i < branches.size(); ++i)
        scores[i] = fullnessOf(m_state, packing, m_state.fabric->nodesOfBranch[branches[i]], all);
    breakTie(m_state, m_job, subJob, branches, scores);
    for (double& score : scores) score *= kMostScore * packing.weight;
    return scores;
}

double TopologyRules::preferenceFor(int branch) const {
    int score = kMostScore;
    for (const Avoidance& avoidance : m_avoidances) score -= avoidance.touchesPeer[branch] ? avoidance.weight : 0;
    return static_cast<double>(m_state.policy->antiAffinityWeight) * std::max(0, score);
}

cluster::NoDomainFits TopologyRules::limit() const {
    using Limit = cluster::NoDomainFits::Limit;
    const auto nameOf = [this](int tier) {
        const auto named = std::ranges::find(m_tree.branches, tier, &HyperTree::Branch::tier);
        return named == m_tree.branches.end() || named->tierName.empty()
                   ? Name(fmt::format("HyperNode of tier {}", tier))
                   : named->tierName;
    };
    for (const Avoidance& avoidance : m_avoidances)
        if (avoidance.weight == 0)
            return {avoidance.tier ? Limit::Avoidance : Limit::UnknownTier,
                    avoidance.tier ? nameOf(*avoidance.tier) : Name()};
    if (const std::optional<int> tier = limitOf(m_job.spec->topology); tier && *tier < m_tree[HyperTree::kTop].tier)
        return {m_job.anchor >= 0 ? Limit::OwnDomain : Limit::Tier, nameOf(*tier)};
    return {m_job.spec->subGroups.empty() ? Limit::Cluster : Limit::SubGroups};
}

} // namespace stowage::controllers::volcano
