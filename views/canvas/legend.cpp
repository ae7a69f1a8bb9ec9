#include "views/canvas/legend.hpp"

#include "views/theme/paint.hpp"
#include "views/theme/text.hpp"

#include <QPaintEvent>

namespace stowage::views {
namespace {

constexpr int kPixels = 12;
constexpr double kSwatch = 12;
constexpr double kSpacing = 16;

double indentOf(const LegendEntry& entry) {
    return entry.mark == LegendEntry::Mark::None ? 0 : kSwatch + 6;
}

double widthOf(const LegendEntry& entry, double widest) {
    return indentOf(entry) + std::min(widest, textWidth(entry.label, kPixels)) + kSpacing;
}

void paintEntry(QPainter& painter, QRectF& room, const LegendEntry& entry, double widest) {
    const QRectF swatch = middleBand({room.left(), room.top(), kSwatch, room.height()}, kSwatch);
    switch (entry.mark) {
    case LegendEntry::Mark::Solid: paintBox(painter, swatch, entry.colour, {}, 2.5); break;
    case LegendEntry::Mark::Idle: paintIdle(painter, swatch, entry.colour, 2.5); break;
    case LegendEntry::Mark::Dashed: paintDashed(painter, swatch, entry.colour, 2.5); break;
    case LegendEntry::Mark::None: break;
    case LegendEntry::Mark::Failed: paintFailed(painter, swatch, 2.5); break;
    }
    paintText(painter, {room.left() + indentOf(entry), room.top(), widest, room.height()}, entry.label,
              {kPixels, false, theme().muted});
    room.setLeft(room.left() + widthOf(entry, widest));
}

} // namespace

Legend::Legend() {
    setAccessibleName("Legend");
    setFixedHeight(30);
}

void Legend::setEntries(std::vector<LegendEntry> entries, std::size_t alwaysShown) {
    m_entries = std::move(entries);
    m_alwaysShown = std::min(alwaysShown, m_entries.size());
    update();
}

void Legend::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    QRectF room = QRectF(rect()).adjusted(16, 0, kSpacing - 6, 0);
    const std::span<const LegendEntry> marks = std::span(m_entries).last(m_alwaysShown);
    const std::size_t optional = m_entries.size() - marks.size();
    const double widest = m_entries.size() == 1 ? room.width() - kSwatch - 2 * kSpacing : 190;
    double reserved = 0;
    for (const LegendEntry& mark : marks) reserved += widthOf(mark, widest);

    const double counter = textWidth("+100 more", kPixels) + kSpacing;
    std::size_t shown = 0;
    for (; shown < optional; ++shown) {
        if (widthOf(m_entries[shown], widest) + reserved + (shown + 1 < optional ? counter : 0) > room.width()) break;
        paintEntry(painter, room, m_entries[shown], widest);
    }
    if (shown < optional)
        room.setLeft(room.left() + kSpacing +
                     paintText(painter, room, qformat("+{} more", optional - shown), {kPixels, false, theme().muted}));
    for (const LegendEntry& mark : marks) paintEntry(painter, room, mark, widest);
}

} // namespace stowage::views
