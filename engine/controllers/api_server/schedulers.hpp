#pragma once

#include "engine/cluster/cluster.hpp"

/// What kube-scheduler and Volcano must agree on.
namespace stowage::controllers {

/// It names Volcano, and no profile of kube-scheduler has taken that name.
bool isForVolcano(const cluster::Cluster& cluster, const cluster::Pod& pod);
cluster::ExplanationPtr explainSchedulingGates(const cluster::Pod& pod);

} // namespace stowage::controllers
