#pragma once

#include "engine/manifest/syntax/value.hpp"

#include <string>

namespace stowage::manifest {

/// One block-style YAML document, with no `---`, that reads back equal to `value`.
std::string toYaml(const Value& value);
/// The same in flow style, on one line with no newline.
std::string toFlowYaml(const Value& value);

} // namespace stowage::manifest
