#pragma once

#include "views/plan/draft_form.hpp"

namespace stowage::views {

/// The form of a Demand.
std::vector<FormPage> demandPages();
/// One to start from.
manifest::Value firstDemand();

} // namespace stowage::views
