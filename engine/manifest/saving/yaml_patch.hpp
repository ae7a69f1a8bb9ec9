#pragma once

#include "engine/manifest/saving/text_edits.hpp"
#include "engine/manifest/syntax/value.hpp"

namespace stowage::manifest {

/// What makes a document that reads as `before` read as `after`. Comments, quotes, order and layout stay wherever the
/// value does. An alias is written out if its anchor changes.
TextEdits patchYaml(std::string_view text, const Value& before, const Value& after);

} // namespace stowage::manifest
