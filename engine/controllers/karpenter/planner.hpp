#pragma once

#include "engine/controllers/scaling/sandbox.hpp"

namespace stowage::controllers {

/// One machine in one zone.
struct Offering {
    Name pool;
    std::size_t zone = 0;
    double price = 0; ///< Next to nothing while the pool's reservation has room.
};

/// A node to launch, and the pods that it is for.
struct PlannedNode {
    Offering offering;
    std::vector<cluster::PodId> pods;
};

struct LaunchPlan {
    std::vector<PlannedNode> nodes;
    std::vector<cluster::PodId> unserved;
};

/// Packs first and prices afterwards: a planned node takes pods for as long as some machine could hold them all, and
/// then becomes the cheapest that can. The pods may be placed already, since only their twins are tried.
LaunchPlan planNodes(const World& world, Sandbox sandbox, std::vector<cluster::PodId> pods,
                     const std::set<Name>& unavailable);

/// By CPU, then memory, largest first.
void sortLargestFirst(const cluster::Cluster& cluster, std::vector<cluster::PodId>& pods);
/// What the pool's `position`th node adds to the bill.
double priceOfNode(const api::NodePool& pool, int position);

} // namespace stowage::controllers
