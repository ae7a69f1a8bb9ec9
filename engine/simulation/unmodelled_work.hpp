#pragma once

#include "engine/manifest/document/document.hpp"

namespace stowage::simulation {

/// The document's notices, given what its objects say of one another. A workload of a kind that is not modelled leaves
/// nothing out if the input has what its operator made. An autoscaler of pods does, if it would add some at once.
Notices noticesOf(const manifest::Document& document);

} // namespace stowage::simulation
