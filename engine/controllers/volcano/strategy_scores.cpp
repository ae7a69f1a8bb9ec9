#include "engine/controllers/volcano/strategy_scores.hpp"

#include <nlohmann/json.hpp>

namespace stowage::controllers::volcano {
namespace {

/// How much of the name a pattern matches, with the whole name above any prefix; 0 for none.
std::size_t lengthMatched(Name pattern, Name resource) {
    if (pattern == resource) return SIZE_MAX;
    const std::string_view prefix = pattern.view().substr(0, pattern.view().size() - 1);
    return pattern.view().ends_with('*') && resource.view().starts_with(prefix) ? prefix.size() : 0;
}

} // namespace

StrategyScores::StrategyScores(World& world, const State& state, const Task& task)
    : m_cluster(world.cluster), m_state(state), m_config(state.policy->strategyFit), m_request(state.requestOf(task)) {
    const std::vector<Strategy> strategies = strategiesOf(world, m_cluster[task.pod]);
    for (int i = 0; i < m_request.size(); ++i) {
        const auto matched = [&](const Strategy& strategy) {
            return lengthMatched(strategy.pattern, state.dimensions.nameOf(i));
        };
        if (const auto best = std::ranges::max_element(strategies, {}, matched);
            m_request[i] > 0 && best != strategies.end() && matched(*best) > 0)
            m_strategyOfDimension.emplace_back(i, *best);
    }
}

std::vector<StrategyScores::Strategy> StrategyScores::strategiesOf(World& world, const cluster::Pod& pod) const {
    static const Name kType("volcano.sh/resource-strategy-scoring-type"),
        kWeights("volcano.sh/resource-strategy-weight");
    const Name type = pod.annotations.valueOf(kType);
    if (type.empty()) return m_config.strategies;
    const auto weights = nlohmann::json::parse(pod.annotations.valueOf(kWeights).view(), nullptr, false);
    const auto isWhole = [](const nlohmann::json& weight) { return weight.is_number_integer(); };
    if ((type != "MostAllocated" && type != "LeastAllocated") || !weights.is_object() ||
        !std::all_of(weights.begin(), weights.end(), isWhole)) {
        world.noticeAbout(pod, Severity::Warning,
                          fmt::format("resource-strategy-fit scores no node for it: {} must be MostAllocated or "
                                      "LeastAllocated, and {} a JSON map of whole numbers",
                                      kType, kWeights));
        return {};
    }
    std::vector<Strategy> own;
    for (const auto& entry : weights.items())
        if (!entry.key().ends_with('*'))
            own.push_back({Name(entry.key()), type == "MostAllocated", entry.value().get<int>()});
    return own;
}

double StrategyScores::byStrategies(cluster::NodeId node) const {
    double sum = 0, weights = 0;
    for (const auto& [i, strategy] : m_strategyOfDimension) {
        const double allocatable = m_state.room.allocatable(node, i), used = m_state.room.used(node, i) + m_request[i];
        weights += strategy.weight;
        if (allocatable == 0 || strategy.weight == 0) continue;
        if (used > allocatable) return 0;
        sum += (strategy.packs ? used : allocatable - used) * strategy.weight / allocatable;
    }
    return (weights > 0 ? sum / weights : sum) * placement::kMostScore * m_config.weight;
}

double StrategyScores::byScarcity(cluster::NodeId node) const {
    double present = 0, weights = 0;
    for (const auto& [resource, weight] : m_config.scarce) {
        weights += weight;
        present += m_cluster[node].allocatable[resource] > 0 ? weight : 0;
    }
    return weights > 0 && m_config.scarceWeight > 0
               ? (1 - present / weights) * placement::kMostScore * m_config.scarceWeight
               : 0;
}

} // namespace stowage::controllers::volcano
