#include "views/timebar/scrubber.hpp"

#include "views/lists/event_words.hpp"
#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"

#include <QHelpEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPolygonF>
#include <QToolTip>

#include <cmath>

namespace stowage::views {
namespace {

constexpr double kMargin = 10;
constexpr double kTrackY = 25;
constexpr double kMarkerWidth = 9;

bool isNotable(cluster::EventType type) {
    using enum cluster::EventType;
    const EventWords words = wordsFor(type);
    return type == WorkloadSubmitted || type == WorkloadSucceeded || type == WorkloadFailed || type == PodPreempted ||
           type == ScaledUpGroup || type == FailedToScaleUpGroup || type == ScaleUpFailed || type == ScaleUpTimedOut ||
           type == SpotReclaimed || (words.topic == EventWords::Topic::Hardware && words.tone != Tone::Muted);
}

/// A failure is a cross, so that it does not rest on colour.
void paintMarker(QPainter& painter, double x, Tone tone) {
    const QColor ink = theme().ink(tone);
    painter.setPen(tone == Tone::Bad ? QPen(ink, 2, Qt::SolidLine, Qt::RoundCap) : QPen(Qt::NoPen));
    painter.setBrush(ink);
    if (tone != Tone::Bad) return painter.drawPolygon(QPolygonF({{x - 4, 8}, {x + 4, 8}, {x, 15}}));
    painter.drawLine(QLineF(x - 3, 8, x + 3, 14));
    painter.drawLine(QLineF(x + 3, 8, x - 3, 14));
}

} // namespace

Scrubber::Scrubber(Session& session) : m_session(session) {
    setAccessibleName("Simulated time");
    setFocusPolicy(Qt::TabFocus);
    setMinimumSize(160, 44);
    connect(&session, &Session::frameChanged, this, &Scrubber::widen);
    connect(&session, &Session::outlookChanged, this, &Scrubber::followOutlook);
    connect(&session, &Session::opened, this, [this] {
        m_horizon = Time(1);
        m_markers.clear();
        widen();
    });
}

std::vector<Scrubber::Marker> Scrubber::markersOf(const cluster::History& history, Time end) {
    // Finer than any screen, so a long run costs the window no more than a short one.
    const Duration grain = end / 4000 + Duration(1);
    std::vector<Marker> markers;
    for (const cluster::Event& event : history.events) {
        if (!isNotable(event.type)) continue;
        const EventWords words = wordsFor(event.type);
        const bool crowded = !markers.empty() && event.time - markers.back().time < grain;
        if (crowded && words.tone <= markers.back().tone) continue;
        if (crowded) markers.pop_back();
        markers.push_back({event.time, words.tone, dotted({clockTime(event.time), event.name.view(), words.label})});
    }
    return markers;
}

void Scrubber::followOutlook() {
    widen();
    m_session.ask(
        this, [outlook = m_session.outlook()](const Engine&) { return markersOf(outlook.history, outlook.end); },
        [this](const std::vector<Marker>& markers) {
            m_markers = markers;
            update();
        });
}

void Scrubber::widen() {
    // It grows in leaps, so that markers stand still while the run plays.
    const Time reached = std::max(m_session.frame()->time, m_session.outlook().end);
    if (!m_grabbed && (reached >= m_horizon || m_horizon == Time(1)))
        m_horizon = std::max<Time>(reached * 3 / 2, std::chrono::hours(1));
    setAccessibleDescription(qstr(clockTime(m_session.frame()->time)));
    update();
}

double Scrubber::xOf(Time time) const {
    return kMargin + (width() - 2 * kMargin) * toSeconds(time) / toSeconds(m_horizon);
}

Time Scrubber::timeAt(double x) const {
    const double share = std::clamp((x - kMargin) / (width() - 2 * kMargin), 0.0, 1.0);
    return std::chrono::seconds(std::llround(share * toSeconds(m_horizon)));
}

std::vector<const Scrubber::Marker*> Scrubber::visibleMarkers() const {
    std::vector<const Marker*> visible;
    for (const Marker& marker : m_markers) {
        if (visible.empty() || xOf(marker.time) - xOf(visible.back()->time) >= kMarkerWidth)
            visible.push_back(&marker);
        else if (marker.tone > visible.back()->tone)
            visible.back() = &marker;
    }
    return visible;
}

const Scrubber::Marker* Scrubber::markerAt(QPointF point) const {
    for (const Marker* marker : visibleMarkers())
        if (point.y() < kTrackY - 7 && std::abs(xOf(marker->time) - point.x()) <= kMarkerWidth / 2) return marker;
    return nullptr;
}

bool Scrubber::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Marker* marker = markerAt(help->pos());
    QToolTip::showText(help->globalPos(), plainTip(marker ? marker->text : qstr(clockTime(timeAt(help->x())))), this);
    return true;
}

void Scrubber::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const double x = xOf(m_grabbed.value_or(m_session.frame()->time));
    paintBox(painter, {kMargin, kTrackY - 2, width() - 2 * kMargin, 4}, theme().border, {}, 2);
    paintBox(painter, {kMargin, kTrackY - 2, x - kMargin, 4}, theme().accent, {}, 2);
    paintText(painter, {0, kTrackY + 5, width() - kMargin, 13}, qstr(spoken(m_horizon)),
              {10, false, theme().muted, Qt::AlignRight});

    painter.setRenderHint(QPainter::Antialiasing);
    for (const Marker* marker : visibleMarkers()) paintMarker(painter, xOf(marker->time), marker->tone);
    painter.setPen(QPen(theme().accent, 2));
    painter.setBrush(hasFocus() ? theme().accent : theme().panel);
    painter.drawEllipse(QPointF(x, kTrackY), 7, 7);
}

void Scrubber::grab(Time time) {
    m_grabbed = time;
    m_session.seek(time);
    update();
}

void Scrubber::mousePressEvent(QMouseEvent* event) {
    const Marker* marker = markerAt(event->position());
    grab(marker ? marker->time : timeAt(event->position().x()));
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
    grab(timeAt(event->position().x()));
}

void Scrubber::mouseReleaseEvent(QMouseEvent*) {
    m_grabbed.reset();
    widen();
}

void Scrubber::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right) return QWidget::keyPressEvent(event);
    m_session.seek(timeAt(xOf(m_session.frame()->time) + (event->key() == Qt::Key_Left ? -10 : 10)));
}

} // namespace stowage::views
