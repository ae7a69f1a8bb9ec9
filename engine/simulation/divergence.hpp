#pragma once

#include "engine/manifest/document/document.hpp"

namespace stowage::simulation {

/// The runs of two documents are the same before this time. It is 0 unless they differ only in timeline and `until`.
Time firstDifference(const manifest::Document& before, const manifest::Document& after);

} // namespace stowage::simulation
