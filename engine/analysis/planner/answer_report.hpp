#pragma once

#include "engine/analysis/planner/answer.hpp"

namespace stowage::analysis::planner {

std::string textReport(const Answer& answer);
std::string jsonReport(const Answer& answer);

} // namespace stowage::analysis::planner
