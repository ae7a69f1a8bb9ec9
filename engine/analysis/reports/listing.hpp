#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::analysis {

// What a report lists, in the order in which it lists it: by namespace and name, and then oldest first.

std::vector<const cluster::Pod*> listPods(const cluster::Cluster& cluster);
std::vector<const cluster::Node*> listNodes(const cluster::Cluster& cluster);
std::vector<const cluster::Claim*> listClaims(const cluster::Cluster& cluster);
std::vector<const cluster::Group*> listGroups(const cluster::Cluster& cluster);
/// The outermost ones. A bare pod is among them only if it was refused, since it is then not among the pods.
std::vector<const cluster::Workload*> listWorkloads(const cluster::Cluster& cluster);

} // namespace stowage::analysis
