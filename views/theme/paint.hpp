#pragma once

#include "views/theme/theme.hpp"

#include <QColor>
#include <QPainter>
#include <QRectF>
#include <QString>

namespace stowage::views {

struct TextStyle {
    int pixels = 13;
    bool bold = false;
    QColor colour = theme().text;
    Qt::Alignment align = Qt::AlignLeft;
};

/// A rounded box on whole pixels. Either colour may be left invalid.
void paintBox(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& border = {}, double radius = 6,
              double borderWidth = 1);
/// One line, shortened to fit, or left out if next to nothing would. Returns the width that it took.
double paintText(QPainter& painter, const QRectF& rect, const QString& text, const TextStyle& style);
double textWidth(const QString& text, int pixels, bool bold = false);
void paintBar(QPainter& painter, const QRectF& rect, double share, const QColor& fill);
void paintPill(QPainter& painter, const QRectF& rect, const QString& text, Tone tone);
/// The mark of a failure: a box with a cross in it, so that it does not rest on colour.
void paintFailed(QPainter& painter, const QRectF& rect, double radius);
/// The mark of hardware that is held but does no work: its holder's colour, in stripes.
void paintIdle(QPainter& painter, const QRectF& rect, const QColor& colour, double radius);

/// The mark of what is not there yet.
void paintDashed(QPainter& painter, const QRectF& rect, const QColor& colour, double radius, double width = 1);
/// A rectangle of that height across the middle of `rect`.
QRectF middleBand(const QRectF& rect, double height);

} // namespace stowage::views
