#include "engine/placement/ranking.hpp"

#include "engine/placement/scores/neighbour_scores.hpp"

#include <algorithm>
#include <numeric>

namespace stowage::placement {
namespace {

using api::Plugin;

constexpr std::size_t kLeadersKept = 5;

/// Each plugin's score for each node, 0 to 100. A plugin with no say has an empty column.
using Columns = api::PerPlugin<std::vector<int>>;

void scaleToBest(std::vector<int>& column) {
    const int best = column.empty() ? 0 : std::ranges::max(column);
    if (best == 0) return;
    for (int& score : column) score = static_cast<int>(std::int64_t{kMostScore} * score / best);
}

Columns scoreAll(Attempt& attempt, std::span<const cluster::NodeId> nodes) {
    const Question& question = attempt.question();
    Columns columns;
    const auto open = [&](Plugin plugin, bool hasSay) {
        if (hasSay && question.profile.weights[plugin] > 0) columns[plugin].resize(nodes.size());
        return columns[plugin].empty() ? nullptr : columns[plugin].data();
    };
    int* const fit = open(Plugin::NodeResourcesFit, true);
    int* const balance = open(Plugin::NodeResourcesBalancedAllocation, earnsBalanceScore(question));
    int* const images = open(Plugin::ImageLocality, true);
    int* const taints = open(Plugin::TaintToleration, true);
    int* const affinity = open(Plugin::NodeAffinity, !question.shape().nodeAffinity.preferred.empty() ||
                                                         !question.profile.addedAffinity.preferred.empty());
    int* const devices =
        open(Plugin::DynamicResources, attempt.claims().allocates() && question.cluster.release().minor() >= 35);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const NodeMemo& memo = attempt.scores(nodes[i]);
        if (fit) fit[i] = memo.scores.resourcesFit;
        if (balance) balance[i] = memo.scores.balance;
        if (images) images[i] = memo.scores.images;
        if (taints) taints[i] = memo.scores.untoleratedTaints;
        if (affinity) affinity[i] = memo.scores.affinity;
        if (devices) devices[i] = memo.preference;
    }
    for (const Plugin plugin : {Plugin::TaintToleration, Plugin::NodeAffinity, Plugin::DynamicResources})
        scaleToBest(columns[plugin]);
    for (int& score : columns[Plugin::TaintToleration]) score = kMostScore - score;

    Census& census = attempt.kernel().census();
    if (question.profile.weights[Plugin::PodTopologySpread] > 0)
        columns[Plugin::PodTopologySpread] = scoreTopologySpread(question, census, nodes);
    if (question.profile.weights[Plugin::InterPodAffinity] > 0)
        columns[Plugin::InterPodAffinity] = scorePodAffinity(question, census, nodes);
    return columns;
}

std::size_t pickBest(const std::vector<int>& totals, std::uint64_t tieBreak) {
    const int best = std::ranges::max(totals);
    auto toSkip = tieBreak % static_cast<std::uint64_t>(std::ranges::count(totals, best));
    return static_cast<std::size_t>(
        std::ranges::find_if(totals, [&](int total) { return total == best && toSkip-- == 0; }) - totals.begin());
}

cluster::Scores leadersOf(const Columns& columns, const api::SchedulerProfile& profile,
                          std::span<const cluster::NodeId> nodes, const std::vector<int>& totals, std::size_t chosen) {
    std::vector<std::size_t> order(nodes.size());
    std::iota(order.begin(), order.end(), 0);
    const auto kept = static_cast<std::ptrdiff_t>(std::min(kLeadersKept, order.size()));
    std::ranges::partial_sort(order, order.begin() + kept, {},
                              [&](std::size_t i) { return std::tuple(i != chosen, -totals[i], i); });
    order.resize(static_cast<std::size_t>(kept));

    cluster::Scores scores{.feasible = static_cast<int>(nodes.size())};
    for (const std::size_t i : order) {
        cluster::Scores::Row& row = scores.leaders.emplace_back(cluster::Scores::Row{nodes[i], {}, totals[i]});
        for (std::size_t plugin = 0; plugin < columns.values.size(); ++plugin) {
            scores.scored.values[plugin] = !columns.values[plugin].empty();
            if (scores.scored.values[plugin])
                row.weighted.values[plugin] = columns.values[plugin][i] * profile.weights.values[plugin];
        }
    }
    return scores;
}

} // namespace

Ranking rankNodes(Attempt& attempt, std::span<const cluster::NodeId> nodes, std::uint64_t tieBreak, bool keepScores) {
    const api::SchedulerProfile& profile = attempt.question().profile;
    const Columns columns = nodes.size() > 1 ? scoreAll(attempt, nodes) : Columns();
    std::vector<int> totals(nodes.size());
    for (std::size_t plugin = 0; plugin < columns.values.size(); ++plugin) {
        const int weight = profile.weights.values[plugin];
        std::ranges::transform(columns.values[plugin], totals, totals.begin(),
                               [weight](int score, int total) { return total + weight * score; });
    }
    const std::size_t chosen = pickBest(totals, tieBreak);
    if (!keepScores) return {nodes[chosen]};
    return {nodes[chosen], std::make_shared<const cluster::Scores>(leadersOf(columns, profile, nodes, totals, chosen))};
}

} // namespace stowage::placement
