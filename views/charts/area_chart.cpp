#include "views/charts/area_chart.hpp"

#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QChart>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QStringList>
#include <QVBoxLayout>
#include <cmath>

namespace stowage::views {
namespace {

void setLabels(QCategoryAxis& axis, double end, const std::vector<std::pair<QString, double>>& labels) {
    QStringList names;
    for (const auto& label : labels) names += label.first;
    if (names != axis.categoriesLabels()) {
        for (const QString& old : axis.categoriesLabels()) axis.remove(old);
        // A category ends at its label, and has to begin before it.
        axis.setStartValue(-1);
        for (const auto& [name, value] : labels) axis.append(name, value);
    }
    axis.setRange(0, end);
    axis.setLabelsColor(theme().muted);
    axis.setGridLineColor(theme().border);
}

/// A round stretch of time, of which at most five fit.
std::pair<std::int64_t, const char*> tickFor(double seconds, std::int64_t& count) {
    constexpr std::pair<std::int64_t, const char*> kUnits[] = {{1, "s"}, {60, "min"}, {3600, "h"}, {86400, "d"}};
    for (const auto& unit : kUnits)
        for (const std::int64_t multiple : {1, 2, 5, 10, 15, 30})
            if (count = multiple; seconds <= 4.5 * static_cast<double>(unit.first * multiple)) return unit;
    count = static_cast<std::int64_t>(std::ceil(seconds / 86400 / 400)) * 100;
    return kUnits[3];
}

} // namespace

AreaChart::AreaChart() : m_chart(new QChart), m_time(new QCategoryAxis), m_amount(new QCategoryAxis) {
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({10, 14, 16, 0});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    for (QCategoryAxis* axis : {m_time, m_amount}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setLabelsFont(fontOf(11));
        axis->setTruncateLabels(false);
        axis->setLineVisible(false);
    }
    m_time->setGridLineVisible(false);
    m_chart->addAxis(m_time, Qt::AlignBottom);
    m_chart->addAxis(m_amount, Qt::AlignLeft);

    auto* view = new QChartView(m_chart);
    view->setProperty("bare", true);
    view->setFocusPolicy(Qt::NoFocus);
    view->setMinimumSize(160, 60);
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    makeLayout<QVBoxLayout>(this)->addWidget(view);
}

void AreaChart::makeBands(const std::vector<QColor>& colours) {
    m_chart->removeAllSeries();
    m_colours = colours;
    m_tops.resize(colours.size());
    // Each reaches down to the axis, and the lower ones are drawn over the higher.
    for (std::size_t band = colours.size(); band-- > 0;) {
        auto* area = new QAreaSeries;
        m_tops[band] = new QLineSeries(area);
        area->setUpperSeries(m_tops[band]);
        m_chart->addSeries(area);
        area->setPen(Qt::NoPen);
        area->setBrush(colours[band]);
        area->attachAxis(m_time);
        area->attachAxis(m_amount);
    }
}

void AreaChart::setStack(const Stack& stack, const std::vector<QColor>& colours) {
    if (colours != m_colours) makeBands(colours);
    std::vector<double> heights(stack.times.size());
    double highest = stack.ceiling;
    for (std::size_t band = 0; band < m_tops.size(); ++band) {
        QList<QPointF> points{{0, 0}};
        for (std::size_t i = 0; i < stack.times.size(); ++i) {
            heights[i] += stack.values[i][band];
            highest = std::max(highest, heights[i]);
            points += QPointF(toSeconds(stack.times[i]), points.back().y());
            points += QPointF(toSeconds(stack.times[i]), heights[i]);
        }
        points += QPointF(toSeconds(stack.end), points.back().y());
        m_tops[band]->replace(points);
    }
    labelAxes(stack.end, highest);
}

void AreaChart::labelAxes(Time end, double highest) {
    const double top = std::max(2.0, std::ceil(highest / 2 - 1e-6) * 2);
    std::vector<std::pair<QString, double>> labels;
    for (const double amount : {0.0, top / 2, top}) labels.emplace_back(qstr(spokenNumber(amount)), amount);
    setLabels(*m_amount, top, labels);

    std::int64_t count = 1;
    const auto [unit, name] = tickFor(toSeconds(end), count);
    labels.clear();
    for (std::int64_t tick = 0; static_cast<double>(tick * unit) <= toSeconds(end) * 0.96; tick += count)
        labels.emplace_back(qformat("{} {}", tick, name), static_cast<double>(tick * unit));
    setLabels(*m_time, toSeconds(end), labels);
}

} // namespace stowage::views
