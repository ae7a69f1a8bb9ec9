#pragma once

#include "engine/core/name.hpp"

/// Labels, resources and taints that Kubernetes or Stowage gives a meaning to.
namespace stowage::api::names {

inline const Name kCpu{"cpu"};
inline const Name kMemory{"memory"};
inline const Name kEphemeralStorage{"ephemeral-storage"};
inline const Name kPods{"pods"};

inline const Name kHostname{"kubernetes.io/hostname"};
inline const Name kRegion{"topology.kubernetes.io/region"};
inline const Name kZone{"topology.kubernetes.io/zone"};
inline const Name kInstanceType{"node.kubernetes.io/instance-type"};
inline const Name kPool{"stowage/pool"};
inline const Name kBlock{"stowage/block"};
inline const Name kRack{"stowage/rack"};

inline const Name kNotReadyTaint{"node.kubernetes.io/not-ready"};
inline const Name kUnreachableTaint{"node.kubernetes.io/unreachable"};
inline const Name kUnschedulableTaint{"node.kubernetes.io/unschedulable"};
inline const Name kUnhealthyTaint{"stowage/unhealthy"};

inline const Name kDefaultNamespace{"default"};
inline const Name kDefaultScheduler{"default-scheduler"};
inline const Name kVolcanoScheduler{"volcano"};
inline const Name kRestartAllFeature("RestartAllContainersOnContainerExits");
inline const Name kHostNetworkFeature("UserNamespacesHostNetworkSupport");

} // namespace stowage::api::names
