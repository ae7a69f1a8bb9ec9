#pragma once

#include "engine/controllers/world.hpp"

#include <algorithm>

namespace stowage::controllers {

/// For what upstream takes in the order of a Go map. The seed says where to start and which way to go, so that the
/// first six give all the orders of three.
template <typename T>
void drawLots(const World& world, std::vector<T>& items) {
    if (items.empty()) return;
    const std::uint64_t lot = world.settings.seed - 1;
    std::rotate(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(lot % items.size()), items.end());
    if (lot / std::min<std::size_t>(items.size(), 3) % 2 == 1 && items.size() > 2) std::ranges::reverse(items);
}

} // namespace stowage::controllers
