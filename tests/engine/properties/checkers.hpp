#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::test {

// Each checker starts from the objects as they were written and from who holds what. None reads the engine's own
// totals, or calls the code that decides whether something fits. They give one line for each fault.

using Faults = std::vector<std::string>;

/// More of a node's resource, a device, a capacity or a counter is held than there is.
Faults overAllocations(const cluster::Cluster& cluster);
/// Two held devices cover one memory slice of a GPU, going by NVIDIA's names for them and not by counters.
Faults overlappingPartitions(const cluster::Cluster& cluster);
/// A running pod lacks devices that it asked for, or has those of another node.
Faults unmetClaims(const cluster::Cluster& cluster);
/// A pod that started at `now` did so with too few of its gang, going by the labels of generated scenarios.
Faults partialGangs(const cluster::Cluster& cluster, Time now);

/// All that a transaction can change, written out. This one does read the engine's totals.
std::string fingerprint(const cluster::Cluster& cluster);

} // namespace stowage::test
