#pragma once

#include "engine/manifest/syntax/value.hpp"

#include <functional>

namespace stowage::live {

/// Renames all that the user has named in a snapshot's objects, each a line of JSON, so that a run comes out the same.
/// `finish` makes the line of a renamed object.
void redact(std::vector<std::string>& objects, const std::function<std::string(manifest::Value)>& finish);

} // namespace stowage::live
