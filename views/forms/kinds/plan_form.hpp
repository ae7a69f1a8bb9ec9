#pragma once

#include "engine/manifest/document/document.hpp"
#include "engine/topology/catalogue.hpp"

namespace stowage::views {

/// A Plan to start from, whose candidates are the document's pools of GPU machines.
manifest::Value firstPlanFor(const manifest::Document& document, const topology::Catalogue& catalogue);

} // namespace stowage::views
