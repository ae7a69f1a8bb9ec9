#pragma once

#include "engine/api/devices.hpp"

/// How much of a GPU something asks for, going by names alone. A MIG partition is its sevenths of the compute.
namespace stowage::topology {

/// Of one unit of a resource; 0 if it is no GPU's.
double shareOfResource(Name resource);
/// Of one device. A partition whose selectors name no profile counts as the least.
double shareOfOption(const api::DeviceOption& option);

} // namespace stowage::topology
