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

Audit::Audit(const controllers::World& audited, AuditNotes& kept)
    : world(audited), cluster(audited.cluster), notes(kept) {
    for (const auto& [name, group] : world.nodeGroups)
        for (const auto& [ordinal, capacity] : billingOf(group))
            m_holdings[group.nodes.at(ordinal)] = {&group, group.purchases.at(ordinal).get(),
                                                   priceOf(group.factory->pool(), capacity)};
}

std::vector<NodeId> Audit::nodesBoughtFor(WorkloadId subject) const {
    std::vector<NodeId> nodes;
    for (const auto& [node, holding] : m_holdings)
        if (std::ranges::any_of(holding.terms->boughtFor,
                                [&](WorkloadId root) { return subjectOf(cluster, root) == subject; }))
            nodes.push_back(node);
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
        if (const auto holding = m_holdings.find(node); holding != m_holdings.end() &&
                                                        holding->second.spareNodes() > 0 &&
                                                        std::ranges::none_of(cluster[node].pods, works))
            price += holding->second.price;
    return price;
}

} // namespace stowage::simulation
