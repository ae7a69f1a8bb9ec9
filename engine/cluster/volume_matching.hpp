#pragma once

#include "engine/api/node.hpp"
#include "engine/api/storage.hpp"
#include "engine/cluster/registry.hpp"

namespace stowage::cluster {

/// The class that the claim names, or else the default one. Null if there is none.
const api::StorageClass* storageClassOf(const Registry& objects, const api::PersistentVolumeClaim& claim);

/// The smallest free volume that suits the claim, or else one that its class would make, already marked as the
/// claim's. With a `node`, that node must reach it. Null if there is neither.
std::shared_ptr<api::PersistentVolume> volumeFor(const Registry& objects, const api::PersistentVolumeClaim& claim,
                                                 const api::Node* node, const std::vector<Name>& taken = {});

api::ObjectPtr boundTo(const api::PersistentVolumeClaim& claim, const api::PersistentVolume& volume);

} // namespace stowage::cluster
