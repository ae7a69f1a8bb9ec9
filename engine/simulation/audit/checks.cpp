#include "engine/simulation/audit/checks.hpp"

#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/scaling/retirements.hpp"

#include <algorithm>

namespace stowage::simulation {

using cluster::NodeId;
using cluster::PodId;
using cluster::WorkloadId;

WorkloadId subjectOf(const cluster::Cluster& cluster, WorkloadId root) {
    const std::vector<PodId>& pods = cluster[root].pods;
    if (pods.empty() || !cluster[pods.front()].group) return root;
    const cluster::Group& gang = cluster[rootOf(cluster, cluster[pods.front()].group)];
    return cluster[gang.members.empty() ? membersUnder(cluster, gang.id).front() : gang.members.front()].root;
}

std::string_view autoscalerOf(const controllers::World& world) {
    return world.settings.autoscaling.model == api::Autoscaling::Model::Karpenter ? "Karpenter"
                                                                                  : "The Cluster Autoscaler";
}

static Audit::Holding holdingIn(const controllers::NodeGroup& group, const controllers::Billing& billing, int ordinal) {
    return {&group, group.purchases.at(ordinal).get(), priceOf(group.factory->pool(), billing.of(ordinal))};
}

const std::map<NodeId, Audit::Holding>& Audit::holdings() const {
    if (!m_holdings.empty()) return m_holdings;
    for (const auto& [name, group] : world.nodeGroups)
        for (const controllers::Billing billing(group); const auto& [ordinal, node] : group.nodes)
            m_holdings[node] = holdingIn(group, billing, ordinal);
    return m_holdings;
}

std::optional<Audit::Holding> Audit::holdingOf(NodeId node) const {
    for (const auto& [name, group] : world.nodeGroups)
        for (const auto& [ordinal, each] : group.nodes)
            if (each == node) return holdingIn(group, controllers::Billing(group), ordinal);
    return std::nullopt;
}

bool Audit::wasBoughtFor(const Holding& holding, WorkloadId subject) const {
    return std::ranges::any_of(holding.terms->boughtFor,
                               [&](WorkloadId root) { return subjectOf(cluster, root) == subject; });
}

std::vector<NodeId> Audit::nodesBoughtFor(WorkloadId subject) const {
    std::vector<NodeId> nodes;
    for (const auto& [node, holding] : holdings())
        if (wasBoughtFor(holding, subject)) nodes.push_back(node);
    return nodes;
}

bool Audit::empties(NodeId node) {
    std::vector<NodeId> others = cluster.nodeOrder();
    std::erase_if(others, [this](NodeId other) { return m_emptied.contains(other); });
    const cluster::Cluster& copy = truth().cluster();
    return truth().moveElsewhere(controllers::podsToMove(copy, copy[node]), node, others) &&
           m_emptied.insert(node).second;
}

double Audit::priceOfIdle(const std::vector<NodeId>& nodes) const {
    const auto works = [this](PodId pod) {
        return cluster[pod].progress.working && !controllers::belongsToNode(cluster, cluster[pod]);
    };
    double price = 0;
    for (const NodeId node : nodes)
        if (const auto holding = holdingOf(node);
            holding && holding->spareNodes() > 0 && std::ranges::none_of(cluster[node].pods, works))
            price += holding->price;
    return price;
}

} // namespace stowage::simulation
