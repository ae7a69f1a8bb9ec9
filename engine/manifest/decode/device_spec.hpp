#pragma once

#include "engine/api/devices.hpp"
#include "engine/manifest/decode/field.hpp"

namespace stowage::manifest {

/// Null if it has a fault.
api::SelectorPtr decodeSelector(const Field& field);
std::vector<api::SelectorPtr> decodeSelectors(const Field& field);
api::Taint decodeDeviceTaint(const Field& field);
/// All of a slice's `spec` but its pool and the nodes that reach it.
std::shared_ptr<api::ResourceSlice> decodeSliceContents(const Field& spec);
/// Records a fault if the list is longer than the API server allows.
const Field& atMost(const Field& list, std::size_t most);

} // namespace stowage::manifest
