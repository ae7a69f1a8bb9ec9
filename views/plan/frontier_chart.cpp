#include "views/plan/frontier_chart.hpp"

#include "engine/analysis/planner/wording.hpp"
#include "views/charts/plain_chart.hpp"
#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QMouseEvent>

#include <algorithm>
#include <cmath>

namespace stowage::views {
namespace {

using namespace std::chrono_literals;

constexpr double kReach = 14;
constexpr double kRadius = 5;
/// Room above the highest tick, for designs that are off the scale.
constexpr double kAttic = 0.45;

/// Logarithmic, but from 0.
double heightOf(Duration wait) {
    return std::log10(1 + toSeconds(wait) / 60);
}

bool isOffScale(const planner::Design& design) {
    return design.isHopeless || design.wait().most >= kNever;
}

/// 1, 2 or 5 times a power of ten.
double roundStep(double atLeast) {
    const double power = std::pow(10, std::floor(std::log10(atLeast)));
    return power * (atLeast <= power ? 1 : atLeast <= 2 * power ? 2 : atLeast <= 5 * power ? 5 : 10);
}

/// A disc meets the targets, a ring misses them, and a diamond needs a policy.
void paintMark(QPainter& painter, QPointF at, Tone tone) {
    const QColor ink = theme().ink(tone);
    painter.setPen(QPen(ink, 1.8));
    painter.setBrush(tone == Tone::Warning ? theme().panel : ink);
    if (tone != Tone::Accent) return painter.drawEllipse(at, kRadius - 1, kRadius - 1);
    painter.drawPolygon(QPolygonF(
        {at + QPointF(0, -kRadius), at + QPointF(kRadius, 0), at + QPointF(0, kRadius), at + QPointF(-kRadius, 0)}));
}

void paintLegend(QPainter& painter, QRectF room) {
    for (const auto& [tone, text] :
         {std::pair(Tone::Accent, "with a policy"), {Tone::Warning, "misses"}, {Tone::Good, "meets the targets"}}) {
        room.setRight(room.right() - paintText(painter, room, text, {11, false, theme().muted, Qt::AlignRight}) - 10);
        paintMark(painter, {room.right(), room.center().y()}, tone);
        room.setRight(room.right() - 18);
    }
    paintText(painter, room, "Worst p95 wait against cost an hour", {12, true});
}

} // namespace

FrontierChart::FrontierChart()
    : m_scene(new QGraphicsScene(this)), m_chart(new QChart), m_cost(new QCategoryAxis), m_wait(new QCategoryAxis),
      m_frontier(new QLineSeries) {
    setAccessibleName("Worst p95 wait against cost, for each design in the list");
    setMouseTracking(true);
    setMinimumSize(240, 150);
    makePlain(*m_chart, m_cost, m_wait);
    m_chart->setMargins({12, 34, 20, 2});
    m_chart->addSeries(m_frontier);
    for (QCategoryAxis* axis : {m_cost, m_wait}) m_frontier->attachAxis(axis);
    m_scene->addItem(m_chart);
    connect(m_scene, &QGraphicsScene::changed, this, [this] { update(); });
    layOut();
}

void FrontierChart::setChoices(std::vector<ListedDesign> choices) {
    m_choices = std::move(choices);
    m_pointedAt = m_marked = -1;
    layOut();
}

void FrontierChart::mark(int choice) {
    m_marked = choice;
    update();
}

void FrontierChart::layOut() {
    Duration longest = 1h;
    QList<QPointF> frontier;
    for (const ListedDesign& choice : m_choices) {
        if (isOffScale(choice.design)) continue;
        longest = std::max(longest, choice.design.wait().most);
        if (choice.isOnFrontier) frontier += QPointF(choice.design.costPerHour, heightOf(choice.design.wait().most));
    }
    const double top = heightOf(longest) + kAttic;
    Ticks waits;
    for (const Duration tick : std::initializer_list<Duration>{0s, 1min, 10min, 1h, 6h, 24h, 168h, 720h})
        if (heightOf(tick) < top - kAttic / 2)
            waits.emplace_back(tick == 0s ? "0" : qstr(spokenRound(tick)), heightOf(tick));
    setTicks(*m_wait, -0.12, top, waits);

    const double least = m_choices.empty() ? 0 : m_choices.front().design.costPerHour;
    const double most = m_choices.empty() ? 0 : m_choices.back().design.costPerHour;
    const double margin = std::max({(most - least) * 0.08, most * 0.03, 1.0});
    const double left = least - margin, right = most + margin, step = roundStep((right - left) / 6);
    Ticks costs;
    for (double tick = std::ceil(std::max(0.0, left) / step); !m_choices.empty() && tick * step < right; ++tick)
        costs.emplace_back(qstr(spokenMoney(tick * step)), tick * step);
    setTicks(*m_cost, left, right, costs);

    m_frontier->setPen(QPen(mixed(theme().muted, theme().panel, 0.35), 1.5));
    m_frontier->replace(frontier);
    update();
}

QPointF FrontierChart::placeOf(double cost, Duration wait) const {
    const QRectF plot = m_chart->plotArea();
    const double height = std::min(heightOf(wait), m_wait->max() - kAttic / 4);
    return {plot.left() + plot.width() * (cost - m_cost->min()) / (m_cost->max() - m_cost->min()),
            plot.bottom() - plot.height() * (height - m_wait->min()) / (m_wait->max() - m_wait->min())};
}

QPointF FrontierChart::placeOf(int choice) const {
    const planner::Design& design = m_choices[choice].design;
    return placeOf(design.costPerHour, isOffScale(design) ? kNever : design.wait().most);
}

int FrontierChart::choiceAt(QPointF point) const {
    int nearest = -1;
    double reach = kReach;
    for (int i = 0; i < std::ssize(m_choices); ++i) {
        const double distance = QLineF(point, placeOf(i)).length();
        if (distance >= reach) continue;
        reach = distance;
        nearest = i;
    }
    return nearest;
}

void FrontierChart::paintChoice(QPainter& painter, int index) const {
    const ListedDesign& choice = m_choices[index];
    const QPointF at = placeOf(index);
    const QColor ink = theme().ink(choice.tone());
    painter.setPen(QPen(mixed(ink, theme().panel, 0.55), 3, Qt::SolidLine, Qt::RoundCap));
    if (isOffScale(choice.design)) {
        painter.setPen(QPen(ink, 1.5));
        painter.drawPolyline(QPolygonF({at + QPointF(-4, -8), at + QPointF(0, -12), at + QPointF(4, -8)}));
    } else {
        painter.drawLine(at, placeOf(choice.design.costPerHour, choice.design.wait().least));
    }
    paintMark(painter, at, choice.tone());
    if (index == m_marked || index == m_pointedAt) {
        painter.setPen(QPen(theme().text, 1.2));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(at, kRadius + 3.5, kRadius + 3.5);
    }
    if (!choice.isAnswer) return;
    const double length = textWidth("Answer", 11, true) + 4;
    paintText(painter, {std::min(at.x() - length / 2, width() - length), at.y() - 27, length, 16}, "Answer",
              {11, true, ink});
}

void FrontierChart::paintReading(QPainter& painter) const {
    constexpr double kLine = 16;
    const ListedDesign& choice = m_choices[m_pointedAt];
    const QStringList lines{qstr(choice.title()), qstr(spokenRate(choice.design.costPerHour)),
                            qstr(verdictOf(choice.design)), "Click to open it"};
    double widest = 0;
    for (const QString& line : lines) widest = std::max(widest, textWidth(line, 11, true));
    QRectF box(placeOf(m_pointedAt) + QPointF(14, 8), QSizeF(std::min(widest + 18, width() - 8.0), 4 * kLine + 8));
    box.moveRight(std::min(box.right(), width() - 4.0));
    if (box.bottom() > height()) box.moveBottom(placeOf(m_pointedAt).y() - 12);
    paintBox(painter, box, theme().panel, theme().border);
    for (int i = 0; i < lines.size(); ++i)
        paintText(painter, {box.left() + 8, box.top() + 4 + i * kLine, box.width() - 16, kLine}, lines[i],
                  {11, i == 0, i == 3 ? theme().accent : theme().text});
}

void FrontierChart::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().panel);
    painter.setRenderHint(QPainter::Antialiasing);
    m_scene->render(&painter, rect(), rect());
    paintLegend(painter, QRectF(16, 6, width() - 36, 18));
    for (int i = 0; i < std::ssize(m_choices); ++i) paintChoice(painter, i);
    if (m_pointedAt >= 0) paintReading(painter);
}

void FrontierChart::mouseMoveEvent(QMouseEvent* event) {
    m_pointedAt = choiceAt(event->position());
    setCursor(m_pointedAt >= 0 ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

void FrontierChart::mousePressEvent(QMouseEvent* event) {
    if (const int choice = choiceAt(event->position()); choice >= 0 && event->button() == Qt::LeftButton)
        Q_EMIT clicked(choice);
}

void FrontierChart::leaveEvent(QEvent*) {
    m_pointedAt = -1;
    update();
}

void FrontierChart::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) layOut();
}

void FrontierChart::resizeEvent(QResizeEvent*) {
    m_scene->setSceneRect(rect());
    m_chart->resize(size());
}

} // namespace stowage::views
