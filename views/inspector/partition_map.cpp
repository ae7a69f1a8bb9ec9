#include "views/inspector/partition_map.hpp"

#include "engine/core/text.hpp"
#include "views/canvas/colouring.hpp"
#include "views/canvas/site_layout.hpp"
#include "views/session/frame_queries.hpp"
#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>

namespace stowage::views {
namespace {

constexpr double kLabelWidth = 84;
constexpr double kPartitionRowHeight = 18;

} // namespace

PartitionMap::PartitionMap(FramePtr frame, const Selection& gpu) : m_frame(std::move(frame)) {
    setAccessibleName("Partitions of this GPU");
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    const Located at = locate(*m_frame, gpu);
    if (at.part < 0) return;

    const simulation::ServerView& server = m_frame->servers[at.server];
    const std::vector<topology::Unit>& units = server.layout->units;
    m_slices = server.layout->parts[at.part].slices;
    for (const topology::Unit& unit : units)
        if (unit.part == at.part && std::ranges::count(m_profiles, unit.profile) == 0)
            m_profiles.push_back(unit.profile);
    std::ranges::sort(m_profiles,
                      [](Name a, Name b) { return !a.empty() && (b.empty() || naturalLess(a.view(), b.view())); });

    for (int index = 0; index < std::ssize(units); ++index) {
        const topology::Unit& unit = units[index];
        if (unit.part != at.part) continue;
        const auto hold = std::ranges::find(server.holds, index, &simulation::HoldView::unit);
        const bool held = hold != server.holds.end();
        m_partitions.push_back({indexWhere(m_profiles, [&](Name profile) { return profile == unit.profile; }),
                                unit.firstSlice, unit.profile.empty() ? m_slices : unit.sliceCount, held,
                                held && hold->pod >= 0 ? m_frame->pods[hold->pod].ns : Name()});
    }
    setFixedHeight(static_cast<int>(kPartitionRowHeight * static_cast<double>(m_profiles.size() + 2)));
}

std::vector<QRectF> PartitionMap::rects() const {
    const double pitch = (width() - kLabelWidth) / m_slices;
    std::vector<QRectF> all;
    for (const Partition& partition : m_partitions)
        all.emplace_back(kLabelWidth + partition.first * pitch, (partition.row + 1) * kPartitionRowHeight,
                         partition.count * pitch - 2, kPartitionRowHeight - 3);
    return all;
}

void PartitionMap::paintPartition(QPainter& painter, const Partition& partition, const QRectF& rect) const {
    const Partition* pointed = m_pointed < 0 ? nullptr : &m_partitions[m_pointed];
    const bool blocked = std::ranges::any_of(
        m_partitions, [&](const Partition& other) { return other.held && other.overlaps(partition); });
    if (pointed == &partition)
        paintBox(painter, rect, theme().accent, {}, 3);
    else if (pointed && pointed->overlaps(partition))
        paintBox(painter, rect, mixed(theme().free, theme().muted, 0.45), {}, 3);
    else if (partition.held)
        paintBox(painter, rect, tenantColour(*m_frame, partition.tenant), {}, 3);
    else if (blocked)
        paintBox(painter, rect, {}, theme().border, 3);
    else
        paintBox(painter, rect, theme().wash(Tone::Good), theme().good, 3);
}

void PartitionMap::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const double pitch = (width() - kLabelWidth) / m_slices;
    const TextStyle faint{11, false, theme().muted};
    paintText(painter, {0, 0, kLabelWidth, kPartitionRowHeight}, "slice", faint);
    for (int slice = 0; slice < m_slices; ++slice)
        paintText(painter, {kLabelWidth + slice * pitch, 0, pitch - 2, kPartitionRowHeight}, QString::number(slice),
                  {11, false, theme().muted, Qt::AlignHCenter});
    QRectF label(0, kPartitionRowHeight - 1, kLabelWidth - 4, kPartitionRowHeight);
    for (const Name profile : m_profiles) {
        paintText(painter, label, profile.empty() ? "whole GPU" : qstr(profile), {12});
        label.translate(0, kPartitionRowHeight);
    }

    const std::vector<QRectF> boxes = rects();
    for (std::size_t i = 0; i < boxes.size(); ++i) paintPartition(painter, m_partitions[i], boxes[i]);
    label.setWidth(width());
    paintText(painter, label.translated(0, 2),
              m_pointed < 0 ? "Filled: held. Green: its slices are free." : "Grey: shares a slice with it.", faint);
}

void PartitionMap::pointAt(int partition) {
    if (std::exchange(m_pointed, partition) != partition) update();
}

void PartitionMap::mouseMoveEvent(QMouseEvent* event) {
    pointAt(indexWhere(rects(),
                       [&](const QRectF& rect) { return rect.adjusted(-1, -2, 1, 2).contains(event->position()); }));
}

void PartitionMap::leaveEvent(QEvent*) {
    pointAt(-1);
}

void PartitionMap::keyPressEvent(QKeyEvent* event) {
    const QPointF direction = directionOfKey(event->key());
    if (direction.isNull() || m_partitions.empty()) return QWidget::keyPressEvent(event);
    const std::vector<QRectF> boxes = rects();
    const int next = m_pointed < 0 ? 0 : neighbourOf(boxes[m_pointed], direction, boxes);
    if (next >= 0) pointAt(next);
}

} // namespace stowage::views
