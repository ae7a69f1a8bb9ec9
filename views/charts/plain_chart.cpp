#include "views/charts/plain_chart.hpp"

#include "views/theme/paint.hpp"
#include "views/theme/theme.hpp"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>

#include <algorithm>

namespace stowage::views {

void makePlain(QChart& chart, QCategoryAxis* across, QCategoryAxis* up) {
    chart.legend()->hide();
    chart.setBackgroundVisible(false);
    chart.layout()->setContentsMargins(0, 0, 0, 0);
    for (QCategoryAxis* axis : {across, up}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setLabelsFont(fontOf(11));
        axis->setTruncateLabels(false);
        axis->setLineVisible(false);
    }
    across->setGridLineVisible(false);
    chart.addAxis(across, Qt::AlignBottom);
    chart.addAxis(up, Qt::AlignLeft);
}

void setTicks(QCategoryAxis& axis, double start, double end, const Ticks& ticks) {
    QStringList names;
    for (const auto& tick : ticks) names += tick.first;
    if (names != axis.categoriesLabels()) {
        for (const QString& old : axis.categoriesLabels()) axis.remove(old);
        // A category ends at its label, and has to begin before it.
        axis.setStartValue(std::min(start, 0.0) - 1);
        for (const auto& [name, value] : ticks) axis.append(name, value);
    }
    axis.setRange(start, end);
    axis.setLabelsColor(theme().muted);
    axis.setGridLineColor(theme().border);
}

} // namespace stowage::views
