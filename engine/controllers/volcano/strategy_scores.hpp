#pragma once

#include "engine/controllers/volcano/state.hpp"

namespace stowage::controllers::volcano {

/// The scores of `resource-strategy-fit` for one task.
class StrategyScores {
public:
    StrategyScores(World& world, const State& state, const Task& task);

    double of(cluster::NodeId node) const { return byStrategies(node) + byScarcity(node); }

private:
    using Strategy = api::VolcanoConfig::StrategyFit::Strategy;

    std::vector<Strategy> strategiesOf(World& world, const cluster::Pod& pod) const;
    double byStrategies(cluster::NodeId node) const;
    /// Nodes that lack the scarce resources come first.
    double byScarcity(cluster::NodeId node) const;

    const cluster::Cluster& m_cluster;
    const State& m_state;
    const api::VolcanoConfig::StrategyFit& m_config;
    const Resources& m_request;
    std::vector<std::pair<int, Strategy>> m_strategyOfDimension;
};

} // namespace stowage::controllers::volcano
