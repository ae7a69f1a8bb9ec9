#pragma once

#include "engine/core/notice.hpp"
#include "views/forms/form.hpp"

namespace stowage::views {

/// What the reader finds, and then what a pool's machine cannot be.
Notices faultsOf(const Objects& objects, const topology::Catalogue& catalogue);
/// The same, each with its line in the text.
Notices faultsOfYaml(std::string yaml, const topology::Catalogue& catalogue);

/// The innermost of the fields that holds what the fault is about, or -1.
int fieldAtFault(const Notice& fault, const std::vector<FormField>& fields, const Objects& objects);

} // namespace stowage::views
