#pragma once

#include "views/session/selection.hpp"

#include <QString>

namespace stowage::views {

struct SearchHit {
    QString text;
    Selection target;
};

/// Workloads, pools, domains, servers and pods by name, and servers by label (`key=value`), whatever the case. Exact
/// names come first.
std::vector<SearchHit> search(const Frame& frame, std::string_view text, std::size_t most);

} // namespace stowage::views
