#pragma once

#include "engine/manifest/document/document.hpp"

/// Two sets of edits to one thing, put together.
namespace stowage::manifest {

/// `theirs`, with the change that led from `base` to `mine`. Where both changed one field, mine counts, and the
/// field's path joins `conflicts`.
Value mergeValues(const Value& base, const Value& mine, const Value& theirs, std::vector<std::string>& conflicts);

struct Merged {
    Document document;
    std::vector<std::string> conflicts; ///< `NodePool/h100: spec.replicas`
};
/// The same for documents. `base` and `mine` may leave out the objects that they share.
Merged mergeDocuments(const Document& base, const Document& mine, const Document& theirs);

/// The objects of `document` that `other` does not share.
Document unshared(const Document& document, const Document& other);
/// Whether they hold the same objects, however those are written.
bool haveSameObjects(const Document& one, const Document& other);

} // namespace stowage::manifest
