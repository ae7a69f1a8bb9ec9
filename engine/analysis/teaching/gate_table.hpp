#pragma once

#include "engine/api/release.hpp"

#include <string>

namespace stowage::analysis {

/// How a feature gate stands in one release.
struct GateRow {
    api::Gate gate;
    std::string_view name;
    std::string_view governs;
    std::string_view stage; ///< `alpha`, `beta` or `GA`; `not yet` or `gone` if the release does not have it.
    bool isOffered = false;
    bool isOnByDefault = false;
    bool isOn = false;
    bool isLocked = false;
};

/// Every gate that is modelled.
std::vector<GateRow> gateTable(const api::Release& release);

} // namespace stowage::analysis
