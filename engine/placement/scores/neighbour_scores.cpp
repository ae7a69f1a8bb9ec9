#include "engine/placement/scores/neighbour_scores.hpp"

#include "engine/api/names.hpp"
#include "engine/placement/filters/pod_affinity.hpp"
#include "engine/placement/filters/topology_spread.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::placement {
namespace {

/// A pod weighs more in a topology of many domains, so that no one constraint drowns the others.
double weightOfPod(const SpreadRules& spread, const SpreadRules::Rule& rule, std::span<const cluster::NodeId> nodes) {
    // Nodes without the label make one more domain.
    std::vector<bool> seen(rule.pods.counts().size() + 1);
    const bool isHostname = rule.constraint.topologyKey == api::names::kHostname;
    int domains = 0;
    for (const cluster::NodeId node : nodes) {
        if (!spread.hasLabels(node)) continue;
        domains += isHostname || !seen[rule.pods.domainOf(node) + 1] ? 1 : 0;
        seen[rule.pods.domainOf(node) + 1] = true;
    }
    return std::log(domains + 2.0);
}

void addTermsOfPlacedPods(const Question& question, TalliesByKey& weights) {
    // A pod with preferences of its own has every node looked at.
    const ListedNodes* listed = weights.empty() ? question.listed : nullptr;
    for (const cluster::PodId id : question.cluster.podsWithAffinity()) {
        const cluster::Pod& other = question.cluster[id];
        if (listed && !listed->withAffinity.contains(other.node)) continue;
        const auto add = [&](const api::PodAffinityTerm& term, int weight) {
            if (weight != 0 && selects(question.cluster, term, other.ns, question.pod))
                weights[term.topologyKey].add(other.node, weight);
        };
        for (const api::PodAffinityTerm& term : other.shape->affinity)
            add(term, term.required() ? question.profile.hardPodAffinityWeight : term.weight);
        for (const api::PodAffinityTerm& term : other.shape->antiAffinity) add(term, -term.weight);
    }
}

} // namespace

std::vector<int> scoreTopologySpread(const Question& question, Census& census, std::span<const cluster::NodeId> nodes) {
    const SpreadRules spread(question, census, false);
    if (spread.rules().empty()) return {};
    std::vector<double> crowding(nodes.size());
    for (const SpreadRules::Rule& rule : spread.rules()) {
        const double weight = weightOfPod(spread, rule, nodes);
        for (std::size_t i = 0; i < nodes.size(); ++i)
            if (rule.pods.covers(nodes[i]))
                crowding[i] += static_cast<double>(rule.pods.at(nodes[i])) * weight + (rule.constraint.maxSkew - 1);
    }

    std::int64_t least = std::numeric_limits<std::int64_t>::max(), most = 0;
    std::vector<std::int64_t> rounded(nodes.size(), -1);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!spread.hasLabels(nodes[i])) continue;
        rounded[i] = std::llround(crowding[i]);
        least = std::min(least, rounded[i]);
        most = std::max(most, rounded[i]);
    }
    std::vector<int> scores(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i)
        if (rounded[i] >= 0)
            scores[i] = most == 0 ? kMostScore : static_cast<int>(kMostScore * (most + least - rounded[i]) / most);
    return scores;
}

std::vector<int> scorePodAffinity(const Question& question, Census& census, std::span<const cluster::NodeId> nodes) {
    TalliesByKey weights(question.cluster, census);
    for (const auto& [terms, sign] :
         {std::pair(&question.shape().affinity, 1), std::pair(&question.shape().antiAffinity, -1)}) {
        for (const api::PodAffinityTerm& term : *terms) {
            if (term.required()) continue;
            PodQuery query;
            query.add(term, question.pod.ns);
            weights.addMatches(query, term.topologyKey, std::int64_t{sign} * term.weight);
        }
    }
    if (!weights.empty() || !question.profile.ignorePreferredTermsOfExistingPods)
        addTermsOfPlacedPods(question, weights);
    if (weights.empty()) return {};

    std::vector<std::int64_t> sums(nodes.size());
    for (const auto& [key, tally] : weights)
        for (std::size_t i = 0; i < nodes.size(); ++i) sums[i] += tally.at(nodes[i]);
    const auto [least, most] = std::ranges::minmax(sums);
    std::vector<int> scores(nodes.size());
    for (std::size_t i = 0; i < nodes.size() && most > least; ++i)
        scores[i] =
            static_cast<int>(kMostScore * (static_cast<double>(sums[i] - least) / static_cast<double>(most - least)));
    return scores;
}

} // namespace stowage::placement
