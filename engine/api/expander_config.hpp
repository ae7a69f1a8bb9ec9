#pragma once

#include "engine/api/object.hpp"

#include <map>

namespace stowage::api {

/// The ConfigMap `cluster-autoscaler-priority-expander`.
struct ExpanderPriorities : Object {
    std::map<std::int64_t, std::vector<std::string>> patterns; ///< Regular expressions over a group's name.
};

} // namespace stowage::api
