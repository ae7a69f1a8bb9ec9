#pragma once

#include "views/charts/series.hpp"

#include <QColor>
#include <QWidget>

class QCategoryAxis;
class QChart;
class QLineSeries;

namespace stowage::views {

/// Draws a stack. This is the only user of Qt Charts, which has a stricter licence than the rest of Qt and is
/// deprecated from 6.10.
class AreaChart : public QWidget {
public:
    AreaChart();
    void setStack(const Stack& stack, const std::vector<QColor>& colours);

private:
    void makeBands(const std::vector<QColor>& colours);
    void labelAxes(Time end, double highest);

    QChart* m_chart;
    QCategoryAxis* m_time;
    QCategoryAxis* m_amount;
    std::vector<QLineSeries*> m_tops;
    std::vector<QColor> m_colours;
};

} // namespace stowage::views
