#include "views/charts/time_chart.hpp"

#include "views/charts/chart_words.hpp"
#include "views/charts/plain_chart.hpp"
#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QMouseEvent>
#include <QWheelEvent>

#include <cmath>

namespace stowage::views {
namespace {

/// The values at one moment, beside the pointer: the topmost band first, as many as there is room for.
void paintReading(QPainter& painter, const QRectF& room, double x, Time time, const Stack& stack,
                  const std::vector<QColor>& colours) {
    constexpr double kLine = 15;
    const auto after = std::ranges::upper_bound(stack.times, time);
    if (after == stack.times.begin()) return;
    const std::vector<double>& values = stack.values[after - stack.times.begin() - 1];
    std::vector<std::size_t> bands;
    for (std::size_t band = values.size(); band-- > 0;)
        if (values[band] > 1e-6) bands.push_back(band);
    const auto most = static_cast<std::size_t>(std::max(1.0, (room.height() - 8) / kLine - 1));
    if (stack.asLines || bands.size() > most)
        std::ranges::stable_sort(bands, std::greater(), [&](std::size_t band) { return values[band]; });
    bands.resize(std::min(bands.size(), most));

    double width = textWidth(qstr(clockTime(time)), 11, true);
    for (const std::size_t band : bands)
        width = std::max(width, 24 + std::min(110.0, textWidth(qstr(stack.bands[band]), 11)) +
                                    textWidth(spokenAmount(values[band], stack.unit), 11, true));
    QRectF box(x + 10, room.top(), width + 16, kLine * static_cast<double>(bands.size() + 1) + 8);
    if (box.right() > room.right()) box.moveRight(std::max(x - 10, room.left() + box.width()));
    paintBox(painter, box, theme().panel, theme().border);
    QRectF line(box.left() + 8, box.top() + 4, width, kLine);
    paintText(painter, line, qstr(clockTime(time)), {11, true, theme().muted});
    for (const std::size_t band : bands) {
        line.translate(0, kLine);
        paintBox(painter, middleBand({line.topLeft(), QSizeF(8, kLine)}, 8), colours[band], {}, 2);
        const double taken =
            paintText(painter, line, spokenAmount(values[band], stack.unit), {11, true, theme().text, Qt::AlignRight});
        paintText(painter, line.adjusted(13, 0, -taken - 6, 0), qstr(stack.bands[band]), {11});
    }
}

} // namespace

TimeChart::TimeChart()
    : m_scene(new QGraphicsScene(this)), m_chart(new QChart), m_time(new QCategoryAxis), m_amount(new QCategoryAxis) {
    setMouseTracking(true);
    setMinimumSize(160, 60);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    makePlain(*m_chart, m_time, m_amount);
    m_chart->setMargins({10, 14, 16, 0});
    m_scene->addItem(m_chart);
    connect(m_scene, &QGraphicsScene::changed, this, &TimeChart::redraw);
}

void TimeChart::makeBands() {
    m_chart->removeAllSeries();
    m_tops.resize(m_colours.size());
    // Each reaches down to the axis, and the lower ones are drawn over the higher.
    for (std::size_t band = m_colours.size(); band-- > 0;) {
        auto* area = m_stack.asLines ? nullptr : new QAreaSeries;
        m_tops[band] = new QLineSeries(area);
        if (area) area->setUpperSeries(m_tops[band]);
        QAbstractSeries* series = area ? static_cast<QAbstractSeries*>(area) : m_tops[band];
        m_chart->addSeries(series);
        series->attachAxis(m_time);
        series->attachAxis(m_amount);
        if (!area) {
            m_tops[band]->setPen(QPen(m_colours[band], m_colours.size() > 4 ? 1 : 1.8));
            continue;
        }
        area->setPen(Qt::NoPen);
        area->setBrush(m_colours[band]);
    }
}

void TimeChart::setStack(Stack stack, std::vector<QColor> colours) {
    const bool otherBands = colours != m_colours || stack.asLines != m_stack.asLines;
    m_stack = std::move(stack);
    m_colours = std::move(colours);
    if (otherBands) makeBands();

    std::vector<double> heights(m_stack.times.size());
    double highest = m_stack.ceiling;
    for (std::size_t band = 0; band < m_tops.size(); ++band) {
        QList<QPointF> points{{toSeconds(m_stack.start), 0}};
        for (std::size_t i = 0; i < m_stack.times.size(); ++i) {
            heights[i] = m_stack.values[i][band] + (m_stack.asLines ? 0 : heights[i]);
            highest = std::max(highest, heights[i]);
            if (!m_stack.asLines && heights[i] == points.back().y()) continue;
            if (!m_stack.asLines) points += QPointF(toSeconds(m_stack.times[i]), points.back().y());
            points += QPointF(toSeconds(m_stack.times[i]), heights[i]);
        }
        points += QPointF(toSeconds(m_stack.end), points.back().y());
        m_tops[band]->replace(points);
    }
    labelAxes(highest);
    redraw();
}

void TimeChart::labelAxes(double highest) {
    const Ticks amounts = amountTicks(highest, m_stack.unit);
    setTicks(*m_amount, 0, amounts.back().second, amounts);
    setTicks(*m_time, toSeconds(m_stack.start), toSeconds(m_stack.end), timeTicks(m_stack.start, m_stack.end));
}

void TimeChart::setPresent(std::optional<Time> time) {
    if (std::exchange(m_present, time) != time) update();
}

double TimeChart::xOf(Time time) const {
    const QRectF plot = m_chart->plotArea();
    return plot.left() +
           plot.width() * toSeconds(time - m_stack.start) / std::max(1e-3, toSeconds(m_stack.end - m_stack.start));
}

Time TimeChart::timeAt(double x) const {
    const QRectF plot = m_chart->plotArea();
    const double share = std::clamp((x - plot.left()) / std::max(1.0, plot.width()), 0.0, 1.0);
    return std::chrono::seconds(std::llround(std::lerp(toSeconds(m_stack.start), toSeconds(m_stack.end), share)));
}

void TimeChart::paintMarks(QPainter& painter) const {
    const QRectF plot = m_chart->plotArea();
    if (m_present && *m_present >= m_stack.start && *m_present <= m_stack.end) {
        // What is still to come is paled.
        const double x = xOf(*m_present);
        QColor veil = theme().panel;
        veil.setAlphaF(0.55F);
        paintBox(painter, QRectF(QPointF(x, plot.top() - 1), plot.bottomRight() + QPointF(1, 0)), veil, {}, 0);
        paintBox(painter, {x - 1, plot.top() - 4, 2, plot.height() + 4}, theme().accent, {}, 0);
    }
    if (!m_pointer || *m_pointer < plot.left() || *m_pointer > plot.right()) return;
    paintBox(painter, {*m_pointer, plot.top(), 1, plot.height()}, theme().text, {}, 0);
    paintReading(painter, QRectF(rect()).adjusted(2, 2, -2, -2), *m_pointer, timeAt(*m_pointer), m_stack, m_colours);
}

void TimeChart::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void TimeChart::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = event->position().x();
    update();
    if (event->buttons() & Qt::LeftButton) Q_EMIT timeChosen(timeAt(*m_pointer));
}

void TimeChart::wheelEvent(QWheelEvent* event) {
    constexpr double kPerNotch = 1.4;
    const QPoint turn = event->angleDelta();
    const int sideways = event->modifiers() & Qt::ShiftModifier ? turn.x() + turn.y() : turn.x();
    if (sideways != 0)
        Q_EMIT panWanted((m_stack.start - m_stack.end) * sideways / 960);
    else
        Q_EMIT zoomWanted(std::pow(kPerNotch, turn.y() / 120.0), timeAt(event->position().x()));
}

void TimeChart::leaveEvent(QEvent*) {
    m_pointer.reset();
    update();
}

void TimeChart::resizeEvent(QResizeEvent*) {
    m_scene->setSceneRect(rect());
    m_chart->resize(size());
    redraw();
}

void TimeChart::redraw() {
    m_picture = {};
    update();
}

void TimeChart::paintEvent(QPaintEvent*) {
    if (m_picture.isNull() || m_picture.devicePixelRatio() != devicePixelRatioF()) {
        m_picture = QPixmap(size() * devicePixelRatioF());
        m_picture.setDevicePixelRatio(devicePixelRatioF());
        m_picture.fill(theme().panel);
        QPainter painter(&m_picture);
        painter.setRenderHint(QPainter::Antialiasing, m_stack.asLines);
        m_scene->render(&painter, rect(), rect());
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    paintMarks(painter);
}

} // namespace stowage::views
