#pragma once

#include "engine/api/volcano.hpp"
#include "engine/controllers/volcano/policy.hpp"
#include "engine/placement/question.hpp"

namespace stowage::controllers::volcano {

/// What `nodegroup` and the proportions of `resource-strategy-fit` say of the nodes for one pod. It reads only the
/// cluster, so that whoever asks outside a session gets the same answer.
class OwnRules {
public:
    OwnRules(const api::VolcanoConfig& config, const cluster::Cluster& cluster, const cluster::Pod& pod);

    static bool exist(const api::VolcanoConfig& config);
    static cluster::Verdict checkAlone(const placement::Question& question, const cluster::Node& node);

    /// By the first plugin that objects.
    cluster::Verdict check(const cluster::Node& node);
    cluster::Verdict checkBy(Plugin plugin, const cluster::Node& node);
    double scoreOfGroup(const cluster::Node& node) const;

private:
    cluster::Verdict checkGroup(const cluster::Node& node);
    cluster::Verdict checkProportions(const cluster::Node& node) const;
    const cluster::Amounts& heldIn(Name group);

    const api::VolcanoConfig& m_config;
    const cluster::Cluster& m_cluster;
    const cluster::Pod& m_pod;
    Name m_queueName;
    const api::VolcanoQueue* m_queue = nullptr;
    const api::NodeGroupAffinity* m_affinity = nullptr; ///< Its queue's, or the nearest ancestor's.
    std::map<Name, cluster::Amounts> m_held;
};

} // namespace stowage::controllers::volcano
