#include "engine/placement/scores/neighbour_scores.hpp"

#include "engine/api/names.hpp"
#include "engine/placement/filters/pod_affinity.hpp"
#include "engine/placement/filters/topology_spread.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::placement {
namespace {

/// A pod weighs more in a topology of many domains, so that no one constraint drowns the others.
double weightOfPod(const SpreadRules::Rule& rule, std::span<const cluster::NodeId> labelled) {
    if (rule.constraint.topologyKey == api::names::kHostname) return std::log(static_cast<double>(labelled.size()) + 2);
    // Nodes without the label make one more domain.
    std::vector<char> seen(rule.pods.counts().size() + 1);
    for (const cluster::NodeId node : labelled) seen[rule.pods.domainOf(node) + 1] = 1;
    return std::log(static_cast<double>(std::ranges::count(seen, 1)) + 2);
}

void addTermsOfPlacedPods(const Question& question, const Census& census, TalliesByKey& weights) {
    // A pod with preferences of its own has every node looked at.
    const ListedNodes* listed = weights.empty() ? question.listed : nullptr;
    for (const cluster::PodId id : census.concernedWith(question.cluster, question.pod)) {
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
    std::vector<cluster::NodeId> some;
    const auto hasLabels = [&spread](cluster::NodeId node) { return spread.hasLabels(node); };
    const bool allHaveLabels = spread.allHaveLabels() || std::ranges::all_of(nodes, hasLabels);
    if (!allHaveLabels) std::ranges::copy_if(nodes, std::back_inserter(some), hasLabels);
    const std::span<const cluster::NodeId> labelled = allHaveLabels ? nodes : some;

    std::vector<double> crowding(labelled.size());
    for (const SpreadRules::Rule& rule : spread.rules()) {
        const double weight = weightOfPod(rule, labelled), slack = rule.constraint.maxSkew - 1;
        for (std::size_t i = 0; i < labelled.size(); ++i)
            if (const int domain = rule.pods.domainOf(labelled[i]); domain != Domains::kNone)
                crowding[i] += static_cast<double>(rule.pods.counts()[domain]) * weight + slack;
    }
    std::vector<int> scores(nodes.size());
    if (labelled.empty()) return scores;

    const auto [lowest, highest] = std::ranges::minmax(crowding);
    const std::int64_t least = std::llround(lowest), most = std::llround(highest);
    const auto scoreOf = [&](double own) {
        return most == 0 ? kMostScore : static_cast<int>(kMostScore * (most + least - std::llround(own)) / most);
    };
    // Nearly all nodes are as crowded as the least, and rounding and dividing would be most of the work.
    const int best = scoreOf(lowest);
    for (std::size_t i = 0, next = 0; next < labelled.size(); ++i) {
        if (nodes[i] != labelled[next]) continue;
        scores[i] = crowding[next] == lowest ? best : scoreOf(crowding[next]);
        ++next;
    }
    return scores;
}

std::vector<std::int64_t> weighPodAffinity(const Question& question, Census& census,
                                           std::span<const cluster::NodeId> nodes) {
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
        addTermsOfPlacedPods(question, census, weights);
    if (weights.empty()) return {};

    std::vector<std::int64_t> sums(nodes.size());
    for (const auto& [key, tally] : weights)
        for (std::size_t i = 0; i < nodes.size(); ++i) sums[i] += tally.at(nodes[i]);
    return sums;
}

std::vector<int> scorePodAffinity(const Question& question, Census& census, std::span<const cluster::NodeId> nodes) {
    const std::vector<std::int64_t> sums = weighPodAffinity(question, census, nodes);
    if (sums.empty()) return {};
    const auto [least, most] = std::ranges::minmax(sums);
    std::vector<int> scores(nodes.size());
    for (std::size_t i = 0; i < nodes.size() && most > least; ++i)
        scores[i] =
            static_cast<int>(kMostScore * (static_cast<double>(sums[i] - least) / static_cast<double>(most - least)));
    return scores;
}

} // namespace stowage::placement
