#pragma once

#include "engine/api/expectation.hpp"
#include "engine/manifest/decode/field.hpp"
#include "engine/manifest/document/document.hpp"

namespace stowage::manifest {

/// A list such as a Scenario's `expect`. An entry gives one expectation for each figure that it names.
std::vector<api::Expectation> decodeExpectations(const Field& list);
/// Those of its Scenario.
std::vector<api::Expectation> expectationsOf(const Document& document);

} // namespace stowage::manifest
