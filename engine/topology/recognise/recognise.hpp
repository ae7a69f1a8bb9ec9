#pragma once

#include "engine/topology/catalogue.hpp"
#include "engine/topology/server_layout.hpp"

/// The two sources of a ServerLayout. Each appends parts and units; `machine` is null when it is not known.
namespace stowage::topology {

void addDraDevices(std::span<const api::ResourceSlice* const> slices, const api::Machine* machine,
                   const Catalogue& catalogue, ServerLayout& layout);
void addPluginGpus(const api::Node& node, const api::Machine* machine, const Catalogue& catalogue,
                   ServerLayout& layout);

} // namespace stowage::topology
