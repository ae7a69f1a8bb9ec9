#pragma once

#include "engine/manifest/document.hpp"

namespace stowage::manifest {

/// What edits have made of a document.
struct Difference {
    std::vector<api::ObjectKey> removed; ///< Or moved to the end, and then among the others too.
    Document put;
};

/// An object counts as changed unless both documents share it.
Difference differenceOf(const Document& before, const Document& after);
Document withDifference(const Document& before, const Difference& difference);

} // namespace stowage::manifest
