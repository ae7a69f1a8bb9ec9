#pragma once

#include "engine/topology/span.hpp"

#include <map>

namespace stowage::topology {

/// The GPUs that a workload holds in one server, through all its pods.
struct HeldGpus {
    const ServerLayout* layout = nullptr;
    std::vector<int> parts;
};

/// Sets the span's narrowest link and its speed, if they are known. `held` is by server.
void findNarrowestLink(const Site& site, const std::map<int, HeldGpus>& held, const Catalogue& catalogue, Span& span);

} // namespace stowage::topology
