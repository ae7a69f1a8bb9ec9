#pragma once

#include "engine/manifest/document/document.hpp"

namespace stowage::simulation {

/// The runs of two documents are the same before this time. Empty unless they differ only in timeline and `until`.
std::optional<Time> firstDifference(const manifest::Document& before, const manifest::Document& after);

} // namespace stowage::simulation
