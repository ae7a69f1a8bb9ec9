#pragma once

#include "views/charts/chart_words.hpp"

class QCategoryAxis;
class QChart;

namespace stowage::views {

/// Gives the chart its two axes, and takes away all but their labels and the level lines of the grid.
void makePlain(QChart& chart, QCategoryAxis* across, QCategoryAxis* up);
/// Also brings the axis's colours up to the theme.
void setTicks(QCategoryAxis& axis, double start, double end, const Ticks& ticks);

} // namespace stowage::views
