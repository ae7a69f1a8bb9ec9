#pragma once

#include "views/compare/other_document.hpp"

namespace stowage::views {

/// Takes a new snapshot of the cluster that the open one is of, and puts it in its place with the user's edits, as one
/// step of Undo. It returns at once. `done` is given the document as it was, unless nothing came of it.
void refreshSnapshot(QWidget* window, Session& session, std::function<void(const DocumentPtr&)> done);

} // namespace stowage::views
