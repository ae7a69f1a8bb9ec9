#pragma once

#include "engine/controllers/volcano/state.hpp"

/// What `network-topology-aware` and `group-topology-affinity` say of HyperNodes.
namespace stowage::controllers::volcano {

/// The HyperNodes that one job may be tried in, and which of them it likes best.
class TopologyRules {
public:
    /// A list for each tier, the lowest first.
    using Tiers = std::vector<std::vector<int>>;

    TopologyRules(const State& state, const cluster::Cluster& cluster, const Job& job);

    /// Whether it is placed by trying HyperNodes, and not simply pod by pod.
    static bool applyTo(const State& state, const Job& job);

    Tiers forJob() const;
    Tiers forSubJob(const SubJob& subJob, int within) const;
    /// For each of the HyperNodes that the subjob fits in.
    std::vector<double> score(const SubJob& subJob, std::span<const int> branches) const;
    /// The part of its preferred anti-affinity.
    double preferenceFor(int branch) const;
    /// In plain words, for a job that does not fit.
    cluster::NoDomainFits limit() const;

private:
    struct Avoidance {
        std::optional<int> tier;
        int weight = 0;
        std::vector<bool> touchesPeer; ///< By branch: it is, holds or lies within one of that tier where a peer is.
    };

    std::optional<int> limitOf(const std::optional<api::NetworkTopology>& topology) const;
    Tiers gather(int within, int limit, int anchor, const Resources& least) const;

    const State& m_state;
    const topology::HyperTree& m_tree;
    const Job& m_job;
    std::vector<Avoidance> m_avoidances;
};

/// The HyperNode of the lowest tier that holds the node; -1 if none does.
int leafOf(const Fabric& fabric, cluster::NodeId node);
std::vector<double> scoreByNetwork(const State& state, const Job& job, const Task& task, int anchor,
                                   std::span<const cluster::NodeId> nodes);

} // namespace stowage::controllers::volcano
