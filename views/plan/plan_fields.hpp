#pragma once

#include "views/plan/draft_form.hpp"

namespace stowage::views {

/// The form of a Plan. `catalogue` gives the machines of the open document.
std::vector<FormPage> planPages(std::function<const topology::Catalogue&()> catalogue);

/// A Plan to start from, whose candidates are the document's pools of GPU machines.
manifest::Value firstPlanFor(const manifest::Document& document, const topology::Catalogue& catalogue);

} // namespace stowage::views
