#pragma once

#include "engine/manifest/value.hpp"

#include <functional>
#include <string>

namespace stowage::manifest {

class Document;

/// Document::toYaml, a part at a time, with the share of it that is done. False if `take` said to stop.
bool printYaml(const Document& document, const std::function<bool(std::string_view, double)>& take);

/// One block-style YAML document, with no `---`, that reads back equal to `value`.
std::string toYaml(const Value& value);

} // namespace stowage::manifest
