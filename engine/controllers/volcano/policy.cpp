#include "engine/controllers/volcano/policy.hpp"

namespace stowage::controllers::volcano {
namespace {

std::vector<Hook> hooksOf(const api::VolcanoConfig& config, Plugin plugin) {
    using enum api::VolcanoConfig::Hook;
    switch (plugin) {
    case Plugin::Priority: return {JobOrder, TaskOrder, SubJobOrder, Preemptable, JobStarving};
    case Plugin::Gang:
        return {JobOrder,        SubJobOrder, JobReady,    SubJobReady, JobPipelined,
                SubJobPipelined, JobStarving, Preemptable, Reclaimable};
    case Plugin::Pdb:
    case Plugin::Conformance: return {Preemptable, Reclaimable};
    case Plugin::ResourceQuota:
    case Plugin::Overcommit: return {JobEnqueued};
    case Plugin::Drf:
        if (config.hierarchicalDrf) return {JobOrder, Preemptable, QueueOrder, Reclaimable};
        return {JobOrder, Preemptable};
    case Plugin::NodeGroup: return {Predicate, NodeOrder};
    case Plugin::StrategyFit:
        if (config.strategyFit.proportions.empty()) return {NodeOrder};
        return {Predicate, NodeOrder};
    case Plugin::Sla: return {JobOrder, JobEnqueued, JobPipelined};
    case Plugin::Predicates: return {Predicate};
    case Plugin::NodeOrder:
    case Plugin::Binpack: return {NodeOrder};
    case Plugin::Proportion: return {QueueOrder, JobEnqueued, Allocatable, Overused, Preemptive, Reclaimable};
    case Plugin::Capacity: return {QueueOrder, JobEnqueued, Allocatable, Preemptive, Reclaimable};
    case Plugin::FairShare: return {JobOrder, JobEnqueued};
    case Plugin::NetworkTopology: return {NodeOrder, HyperNodeOrder, HyperNodeGradient};
    case Plugin::GroupAffinity: return {HyperNodeOrder, HyperNodeGradient};
    }
    return {};
}

} // namespace

Policy::Policy(std::shared_ptr<const api::VolcanoConfig> config) : m_config(std::move(config)) {
    for (const api::VolcanoConfig::Entry& entry : m_config->plugins) {
        m_plugins[static_cast<std::size_t>(entry.plugin)] = true;
        for (const Hook hook : hooksOf(*m_config, entry.plugin))
            if (const auto index = static_cast<std::size_t>(hook); !entry.silenced[index])
                m_voters[index].push_back(entry);
    }
}

bool Policy::preemptsOnlyByPriority() const {
    const Voters& all = voters(Hook::Preemptable);
    return std::ranges::all_of(all, [&all](const auto& entry) {
        return std::ranges::any_of(
            all, [&entry](const auto& other) { return other.tier == entry.tier && other.plugin == Plugin::Priority; });
    });
}

} // namespace stowage::controllers::volcano
