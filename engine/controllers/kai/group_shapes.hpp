#pragma once

#include "engine/controllers/kai/grouper.hpp"

namespace stowage::controllers::kai {

/// The minimum and the subgroups that each kind of owner gets.

/// Fills in the suffix, the subgroup and whether the group is of full size.
void placeInShape(const cluster::Cluster& cluster, const cluster::Pod& pod, Grouping& grouping);
/// `root` has the owner's own constraint.
std::vector<api::kai::SubGroup> treeOf(World& world, const cluster::Pod& pod, const Grouping& grouping,
                                       api::kai::SubGroup root);
api::kai::Placement placementIn(const api::Labels& annotations);

} // namespace stowage::controllers::kai
