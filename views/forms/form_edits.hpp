#pragma once

#include "engine/manifest/document/reader.hpp"
#include "views/forms/form.hpp"

namespace stowage::views {

// How a change in a form reaches the document.

/// With no namespace if its kind has none.
api::ObjectKey keyOf(const manifest::Value& object);
/// A manifest that holds only an identity.
manifest::Value blankObject(const api::ObjectKey& key, Name apiVersion);

/// Whether a change to them is made where they were written, rather than at the time on the clock.
bool changesWhereWritten(const Objects& objects);
/// Puts `after` in place of `before`, as the form of their kind says. What the document lacks is added.
manifest::Read<manifest::Document> withChanged(manifest::Document document, Time at, const Objects& before,
                                               const Objects& after);

} // namespace stowage::views
