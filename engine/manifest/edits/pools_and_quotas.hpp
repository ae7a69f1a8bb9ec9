#pragma once

#include "engine/manifest/document/document.hpp"

namespace stowage::manifest {

/// The document's pools, machines, quotas and queues as they are written by that time, less what a cluster adds to
/// the objects that it stores.
Document poolsAndQuotas(const Document& document, Time at);

} // namespace stowage::manifest
