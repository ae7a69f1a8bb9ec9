#pragma once

#include "engine/core/id.hpp"

namespace stowage::cluster {

using NodeId = Id<struct Node>;
using PodId = Id<struct Pod>;
using ClaimId = Id<struct Claim>;
using DeviceId = Id<struct Device>;
using PoolId = Id<struct Pool>;
using HostId = Id<struct Host>;
using WorkloadId = Id<struct Workload>;
using GroupId = Id<struct Group>;

} // namespace stowage::cluster
