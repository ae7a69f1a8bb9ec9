#include "views/tenants/use_bar.hpp"

#include "views/theme/paint.hpp"

namespace stowage::views {

void paintTermMark(QPainter& painter, QueueRow::Term term, double x, const QRectF& track) {
    x = std::round(x);
    if (term == QueueRow::Term::Limit)
        return paintBox(painter, {x - 1, track.top() - 3, 3, track.height() + 6}, theme().text, {}, 0);
    // A guarantee holds it up from below, and a share is pointed at from above.
    const double tip = term == QueueRow::Term::Guarantee ? track.bottom() - 3 : track.top() + 3;
    const double base = term == QueueRow::Term::Guarantee ? tip + 7 : tip - 7;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().panel, 1));
    painter.setBrush(term == QueueRow::Term::Guarantee ? theme().good : theme().text);
    painter.drawPolygon(QPolygonF({{x - 5, base}, {x + 5, base}, {x, tip}}));
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void paintUseBar(QPainter& painter, const QRectF& track, const QueueRow& row, const QColor& fill) {
    const auto xOf = [&](double amount) { return track.left() + track.width() * std::min(1.0, amount / row.scale); };
    paintBar(painter, track, row.used / row.scale, fill);
    if (const double from = xOf(row.used - row.borrowed); xOf(row.used) - from >= 1)
        paintIdle(painter, QRectF(QPointF(from, track.top()), QPointF(xOf(row.used), track.bottom())),
                  theme().series[2], 2);
    for (const QueueRow::Term term : {QueueRow::Term::Limit, QueueRow::Term::Guarantee, QueueRow::Term::Deserved})
        if (const std::optional<double> value = row[term].value; value && *value <= row.scale)
            paintTermMark(painter, term, xOf(*value), track);
}

} // namespace stowage::views
