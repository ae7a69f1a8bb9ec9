#include "engine/placement/ranking.hpp"

#include "engine/placement/scores/neighbour_scores.hpp"

#include <algorithm>
#include <numeric>

namespace stowage::placement {
namespace {

using api::Plugin;

constexpr std::size_t kLeadersKept = 5;

/// The weighted scores of a set of nodes. Three plugins score a node by itself and are summed as the nodes are read.
/// The others scale a node against the rest, and get a column only when some node gives them something to say.
class ScoreSheet {
public:
    ScoreSheet(Attempt& attempt, std::span<const cluster::NodeId> nodes)
        : m_attempt(attempt), m_nodes(nodes), m_weights(weightsFor(attempt)), m_totals(nodes.size()) {
        const int fit = m_weights[Plugin::NodeResourcesFit],
                  balance = m_weights[Plugin::NodeResourcesBalancedAllocation],
                  images = m_weights[Plugin::ImageLocality], noTaints = kMostScore * m_weights[Plugin::TaintToleration];
        const int settled = attempt.claims().settledPreference();
        int anyToScale = settled;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const NodeMemo& memo = attempt.scores(nodes[i]);
            m_totals[i] =
                fit * memo.scores.resourcesFit + balance * memo.scores.balance + images * memo.scores.images + noTaints;
            anyToScale |= memo.scores.untoleratedTaints | memo.scores.affinity | memo.preference;
        }
        if (anyToScale != 0) {
            addScaled(Plugin::TaintToleration, -1, [](const NodeMemo& memo) { return memo.scores.untoleratedTaints; });
            addScaled(Plugin::NodeAffinity, 1, [](const NodeMemo& memo) { return memo.scores.affinity; });
            addScaled(Plugin::DynamicResources, 1,
                      [settled](const NodeMemo& memo) { return settled + memo.preference; });
        }
        Census& census = attempt.kernel().census();
        if (m_weights[Plugin::PodTopologySpread] > 0)
            add(Plugin::PodTopologySpread, scoreTopologySpread(attempt.question(), census, nodes));
        if (m_weights[Plugin::InterPodAffinity] > 0)
            add(Plugin::InterPodAffinity, scorePodAffinity(attempt.question(), census, nodes));
    }

    const std::vector<int>& totals() const { return m_totals; }

    /// Gives the exact totals, and keeps them rounded for the leaders.
    std::vector<double> addExtra(std::span<const double> extra) {
        std::vector<double> exact(extra.begin(), extra.end());
        for (std::size_t i = 0; i < exact.size(); ++i) m_totals[i] = static_cast<int>(exact[i] += m_totals[i]);
        return exact;
    }

    cluster::Scores leaders(std::size_t chosen) const {
        std::vector<std::size_t> order(m_nodes.size());
        std::iota(order.begin(), order.end(), 0);
        const std::size_t kept = std::min(kLeadersKept, order.size());
        std::ranges::partial_sort(order, order.begin() + static_cast<std::ptrdiff_t>(kept), {},
                                  [&](std::size_t i) { return std::tuple(i != chosen, -m_totals[i], i); });
        cluster::Scores scores{.feasible = static_cast<int>(m_nodes.size())};
        for (const std::size_t i : std::span(order).first(kept)) {
            cluster::Scores::Row& row = scores.leaders.emplace_back(cluster::Scores::Row{m_nodes[i], {}, m_totals[i]});
            const auto note = [&](Plugin plugin, int score) {
                scores.scored[plugin] = m_weights[plugin] > 0;
                row.weighted[plugin] += m_weights[plugin] * score;
            };
            const NodeScores own = m_attempt.scores(m_nodes[i]).scores;
            note(Plugin::NodeResourcesFit, own.resourcesFit);
            note(Plugin::NodeResourcesBalancedAllocation, own.balance);
            note(Plugin::ImageLocality, own.images);
            note(Plugin::TaintToleration, kMostScore);
            for (const auto& [plugin, column] : m_columns) note(plugin, column[i]);
        }
        return scores;
    }

    void add(Plugin plugin, std::vector<int> column) {
        if (column.empty()) return;
        for (std::size_t i = 0; i < column.size(); ++i) m_totals[i] += m_weights[plugin] * column[i];
        m_columns.emplace_back(plugin, std::move(column));
    }

private:
    static api::PerPlugin<int> weightsFor(const Attempt& attempt) {
        const Question& question = attempt.question();
        api::PerPlugin<int> weights = question.profile.weights;
        if (!earnsBalanceScore(question)) weights[Plugin::NodeResourcesBalancedAllocation] = 0;
        if (!question.scorersDo(api::Trait::ScoresDevices)) weights[Plugin::DynamicResources] = 0;
        return weights;
    }

    /// Scales so that the highest is 100. Taints count against a node, so theirs is taken off the full score.
    void addScaled(Plugin plugin, int sign, const auto& raw) {
        std::vector<int> column;
        for (const cluster::NodeId node : m_nodes) column.push_back(raw(m_attempt.scores(node)));
        const int highest = std::ranges::max(column);
        if (highest == 0) return;
        for (int& score : column) score = sign * static_cast<int>(std::int64_t{kMostScore} * score / highest);
        add(plugin, std::move(column));
    }

    Attempt& m_attempt;
    std::span<const cluster::NodeId> m_nodes;
    api::PerPlugin<int> m_weights;
    std::vector<int> m_totals;
    std::vector<std::pair<Plugin, std::vector<int>>> m_columns;
};

template <typename Total>
std::size_t bestOf(const std::vector<Total>& totals, std::uint64_t tieBreak) {
    Total top = totals.front();
    for (const Total total : totals) top = std::max(top, total);
    auto toSkip = tieBreak % static_cast<std::uint64_t>(std::ranges::count(totals, top));
    std::size_t at = 0;
    for (++toSkip; (toSkip -= totals[at] == top ? 1 : 0) > 0;) ++at;
    return at;
}

} // namespace

std::uint64_t luckOf(std::uint64_t seed, const cluster::Cluster& cluster, const cluster::Pod& pod) {
    if (pod.root && cluster[pod.root].object->createdAt != 0)
        return mixHash(seed, static_cast<std::uint64_t>(pod.id.index));
    return mixHash(seed, pod.ns.hash() * 31 + pod.name.hash());
}

std::vector<double> totalScores(Attempt& attempt, std::span<const cluster::NodeId> nodes,
                                std::span<const double> extra) {
    return ScoreSheet(attempt, nodes).addExtra(extra);
}

Ranking rankNodes(Attempt& attempt, std::span<const cluster::NodeId> nodes, std::uint64_t tieBreak, bool keepScores,
                  std::span<const double> extra, std::vector<int> packing) {
    if (nodes.size() == 1)
        return {nodes[0],
                keepScores ? std::make_shared<cluster::Scores>(cluster::Scores{.leaders = {{nodes[0]}}, .feasible = 1})
                           : nullptr};
    ScoreSheet sheet(attempt, nodes);
    sheet.add(Plugin::WhatIfGpuPacking, std::move(packing));
    const std::size_t chosen =
        extra.empty() ? bestOf(sheet.totals(), tieBreak) : bestOf(sheet.addExtra(extra), tieBreak);
    return {nodes[chosen], keepScores ? std::make_shared<cluster::Scores>(sheet.leaders(chosen)) : nullptr};
}

} // namespace stowage::placement
