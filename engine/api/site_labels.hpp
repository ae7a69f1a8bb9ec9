#pragma once

#include "engine/api/object.hpp"

namespace stowage::api {

/// The node labels that the user has picked. For one that is empty, the providers' are looked for.
struct SiteLabels : Object {
    Name block;
    Name rack;
    Name nvLinkDomain;
    Name pool;
    Name machineType;
};

/// On a NodePool: the recorded pool whose nodes it stands in for, as `POOL` or `POOL/MACHINE-TYPE`.
inline const Name kReplacesAnnotation{"stowage/replaces"};
/// On a NodePool, in the same form: the nodes of the input that are its own, and that an autoscaler may remove.
inline const Name kAdoptsAnnotation{"stowage/adopts"};
/// On a NodePool: further labels, with commas between, that name its nodes' racks and blocks.
inline const Name kRackLabelsAnnotation{"stowage/rack-labels"}, kBlockLabelsAnnotation{"stowage/block-labels"};

} // namespace stowage::api
