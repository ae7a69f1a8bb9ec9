#include "views/compare/headlines.hpp"

#include "views/theme/paint.hpp"

#include <QStringList>

#include <algorithm>

namespace stowage::views {

Headlines::Headlines() {
    setFixedHeight(68);
    setAccessibleName("The main differences");
}

void Headlines::setLines(std::vector<FigureLine> lines) {
    m_lines = std::move(lines);
    QStringList spoken;
    for (const FigureLine& line : m_lines)
        spoken += line.label + ": " + line.cells[0] + " in A, " + line.cells[1] + " in B";
    setAccessibleDescription(spoken.join(". "));
    update();
}

void Headlines::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(0, height() - 1, width(), 1, theme().border);
    QRectF tile(16, 6, (width() - 16.0) / static_cast<double>(std::max<std::size_t>(1, m_lines.size())) - 10, 16);
    for (const FigureLine& line : m_lines) {
        const bool isSame = line.cells[0] == line.cells[1] && line.cells[2].isEmpty();
        const QString change = isSame                    ? "the same"
                               : line.cells[2].isEmpty() ? "differs"
                                                         : line.cells[2] + markOf(line.tone);
        paintText(painter, tile, line.label, {11, false, theme().muted});
        paintText(painter, tile.adjusted(0, 16, 0, 22), change,
                  {16, true, theme().ink(isSame ? Tone::Muted : line.tone)});
        paintText(painter, tile.translated(0, 38), isSame ? line.cells[0] : line.cells[0] + " → " + line.cells[1],
                  {12});
        tile.translate(tile.width() + 10, 0);
    }
}

} // namespace stowage::views
