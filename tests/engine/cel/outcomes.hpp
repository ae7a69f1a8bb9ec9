#pragma once

#include "engine/cel/selector.hpp"

#include <initializer_list>
#include <string>

namespace stowage::cel::test {

/// An H100 of the driver `gpu.example.com`, with one attribute in `example.com` too.
const DeviceFacts& sampleGpu();

/// `true`, `false`, the text of a runtime error, or `refused at LINE:COLUMN: MESSAGE`. In the expression, `$gpu` and
/// `$capacity` stand for the driver's attributes and capacities.
std::string outcomeOf(std::string expression, const DeviceFacts& device = sampleGpu());

/// `taken`, or the message of the refusal.
std::string refusalOf(std::string expression, Dialect dialect);

struct Case {
    std::string name;
    std::string expression;
    std::string want = "true";
};

void checkOutcomes(std::initializer_list<Case> cases);

} // namespace stowage::cel::test
