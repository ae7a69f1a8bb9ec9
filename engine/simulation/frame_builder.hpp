#pragma once

#include "engine/simulation/frame.hpp"
#include "engine/simulation/simulation.hpp"

namespace stowage::simulation {

/// The nodes that exist, in the order in which frames and sites number their servers.
std::vector<const cluster::Node*> serversOf(const cluster::Cluster& cluster);
topology::Site siteOf(const cluster::Cluster& cluster, const std::vector<const cluster::Node*>& servers);

/// `previous` may be null. Its site is used again if the servers are the same.
std::shared_ptr<const Frame> buildFrame(const Simulation& simulation, const Frame* previous);

} // namespace stowage::simulation
