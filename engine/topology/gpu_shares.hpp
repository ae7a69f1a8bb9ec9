#pragma once

#include "engine/api/devices.hpp"
#include "engine/topology/card_sharing.hpp"

/// How much of a GPU something asks for, going by names alone. A MIG partition is its sevenths of the compute.
namespace stowage::topology {

/// Of one unit of a resource; 0 if it is no GPU's.
double shareOfResource(Name resource);
/// Of all the pod's shares, on cards like `card`; if that is null, on ones of 24 GiB.
double gpusInShares(const api::PodSpec& pod, const SharingScheme& scheme, const SharedCard* card);
/// Whether that is what measures the resource, since the size of a share is the pod's choice.
bool isOfShares(Name resource, const api::PodSpec& pod);
/// Of one device. A partition whose selectors name no profile counts as the least.
double shareOfOption(const api::DeviceOption& option);

} // namespace stowage::topology
