#pragma once

#include "views/charts/stack.hpp"

#include <QString>

namespace stowage::views {

/// The labels of an axis, each at its value.
using Ticks = std::vector<std::pair<QString, double>>;

/// At round moments, in seconds.
Ticks timeTicks(Time start, Time end);
/// Zero, the middle and the top, which is at least `highest`.
Ticks amountTicks(double highest, Stack::Unit unit);
QString spokenAmount(double amount, Stack::Unit unit);

} // namespace stowage::views
