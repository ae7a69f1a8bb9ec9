#include "engine/controllers/volcano/own_rules.hpp"

#include "engine/api/names.hpp"
#include "engine/controllers/volcano/state.hpp"

namespace stowage::controllers::volcano {
namespace {

const Name kNodeGroupLabel("volcano.sh/nodegroup-name");

bool rulesOut(const api::VolcanoConfig& config, const api::VolcanoConfig::Entry& entry) {
    return !entry.silenced[static_cast<std::size_t>(Hook::Predicate)] &&
           (entry.plugin == Plugin::NodeGroup ||
            (entry.plugin == Plugin::StrategyFit && !config.strategyFit.proportions.empty()));
}

bool isAmong(const std::vector<Name>& groups, Name group) {
    return std::ranges::count(groups, group) > 0;
}

} // namespace

OwnRules::OwnRules(const api::VolcanoConfig& config, const cluster::Cluster& cluster, const cluster::Pod& pod)
    : m_config(config), m_cluster(cluster), m_pod(pod), m_queueName(pod.group ? cluster[pod.group].queue : Name()) {
    // A pod that is only imagined has no PodGroup.
    if (m_queueName.empty()) m_queueName = api::queueMeantBy(pod.labels.valueOf(Name("volcano.sh/queue-name")), pod.ns);
    m_queue = cluster.objects().find<api::VolcanoQueue>(m_queueName);
    constexpr int kMostAncestors = 10;
    const api::VolcanoQueue* up = m_queue ? m_queue : cluster.objects().find<api::VolcanoQueue>(api::kRootQueue);
    for (int level = 0; up && !up->nodeGroups && level < kMostAncestors; ++level)
        up = cluster.objects().find<api::VolcanoQueue>(up->parent);
    if (up && up->nodeGroups && (up == m_queue || config.nodeGroups.inherits)) m_affinity = &*up->nodeGroups;
}

bool OwnRules::exist(const api::VolcanoConfig& config) {
    return std::ranges::any_of(config.plugins, [&config](const auto& entry) { return rulesOut(config, entry); });
}

cluster::Verdict OwnRules::checkAlone(const placement::Question& question, const cluster::Node& node) {
    return OwnRules(configOf(question.cluster), question.cluster, question.pod).check(node);
}

cluster::Verdict OwnRules::check(const cluster::Node& node) {
    for (const api::VolcanoConfig::Entry& entry : m_config.plugins)
        if (rulesOut(m_config, entry))
            if (cluster::Verdict verdict = checkBy(entry.plugin, node); !verdict.empty()) return verdict;
    return {};
}

cluster::Verdict OwnRules::checkBy(Plugin plugin, const cluster::Node& node) {
    return plugin == Plugin::NodeGroup ? checkGroup(node) : checkProportions(node);
}

cluster::Verdict OwnRules::checkGroup(const cluster::Node& node) {
    using cluster::Cause;
    if (m_queue && !m_queue->nodeGroupLimits) return {{Cause::NodeGroupLimitsInvalid, m_queueName}};
    const bool namesNone = !m_affinity || m_affinity->empty();
    const Name* group = node.labels().find(kNodeGroupLabel);
    if (!group)
        return namesNone && !m_config.nodeGroups.isStrict ? cluster::Verdict()
                                                          : cluster::Verdict{{Cause::NodeGroupMissing}};
    if (namesNone) return {{Cause::NodeGroupsUnnamed, m_queueName}};
    // A group that the queue would rather avoid is open to it for being named at all.
    const bool isWanted = isAmong(m_affinity->required, *group) || isAmong(m_affinity->preferred, *group);
    if (!isAmong(m_affinity->disliked, *group) && (!isWanted || isAmong(m_affinity->barred, *group)))
        return {{Cause::NodeGroupBarred, m_queueName}};
    if (!m_queue || !m_queue->nodeGroupLimits->contains(*group)) return {};
    const api::ResourceList& limits = m_queue->nodeGroupLimits->at(*group);
    const cluster::Amounts most(limits), &held = heldIn(*group);
    for (const auto& [resource, limit] : limits)
        if (held[resource] + (resource == api::names::kPods ? 1 : m_pod.shape->requests[resource]) > most[resource])
            return {{Cause::NodeGroupFull, *group}};
    return {};
}

const cluster::Amounts& OwnRules::heldIn(Name group) {
    const auto [held, isNew] = m_held.try_emplace(group);
    if (!isNew) return held->second;
    for (const cluster::NodeId node : m_cluster.nodeOrder()) {
        if (m_cluster[node].labels().valueOf(kNodeGroupLabel) != group) continue;
        for (const cluster::PodId id : m_cluster[node].pods)
            if (const cluster::Pod& pod = m_cluster[id];
                pod.group && !pod.terminating && m_cluster[pod.group].queue == m_queueName) {
                held->second.add(pod.shape->requests, 1);
                held->second.add(api::names::kPods, 1);
            }
    }
    return held->second;
}

cluster::Verdict OwnRules::checkProportions(const cluster::Node& node) const {
    const auto& proportions = m_config.strategyFit.proportions;
    const cluster::Amounts& requests = m_pod.shape->requests;
    if (std::ranges::any_of(proportions, [&](const auto& kept) { return requests[kept.resource] > 0; })) return {};
    const auto left = [&](Name resource) {
        return static_cast<double>(node.allocatable[resource] - node.requested[resource] - requests[resource]);
    };
    for (const auto& [resource, cpus, gigabytes] : proportions)
        if (left(resource) > 0 && (left(api::names::kCpu) < left(resource) * cpus * 1e3 ||
                                   left(api::names::kMemory) < left(resource) * gigabytes * 1e9))
            return {{cluster::Cause::OutOfProportion, resource}};
    return {};
}

double OwnRules::scoreOfGroup(const cluster::Node& node) const {
    const Name* group = node.labels().find(kNodeGroupLabel);
    if (!group || !m_affinity) return 0;
    if (isAmong(m_affinity->disliked, *group)) return -1;
    const std::vector<Name>& preferred = m_affinity->preferred;
    const auto fromEnd = static_cast<double>(preferred.end() - std::ranges::find(preferred, *group));
    const double liking = fromEnd > 0 && m_config.nodeGroups.ranksPreferred
                              ? fromEnd / static_cast<double>(preferred.size())
                              : std::min(fromEnd, 1.0);
    return placement::kMostScore * ((isAmong(m_affinity->required, *group) ? 1 : 0) + liking / 2);
}

} // namespace stowage::controllers::volcano
