#include "views/inspector/sheet_view.hpp"

#include "views/inspector/sheet_rows.hpp"
#include "views/theme/widgets.hpp"

#include <QLayoutItem>
#include <QWidgetList>

namespace stowage::views {

SheetView::SheetView(Session& session) : m_session(session) {
    auto* page = new QWidget;
    setSurface(page, "panel");
    m_layout = makeLayout<QVBoxLayout>(page, {16, 12, 16, 16}, 2);
    m_layout->addStretch(1);
    setWidget(page);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void SheetView::setLines(const std::vector<Sheet::Line>& lines) {
    for (std::size_t i = std::max(lines.size(), m_lines.size()); i-- > 0;) {
        // The map reads the frame, of which its line says nothing.
        const bool stays = i < lines.size() && i < m_lines.size() && lines[i] == m_lines[i] &&
                           (lines[i].kind != Sheet::Line::Kind::Partitions || lines == m_lines);
        if (stays) continue;
        if (i < m_lines.size()) {
            const std::unique_ptr<QLayoutItem> item(m_layout->takeAt(static_cast<int>(i)));
            item->widget()->hide();
            item->widget()->deleteLater();
        }
        if (i >= lines.size()) continue;
        QWidget* row = makeRow(m_session, lines[i]);
        m_layout->insertWidget(static_cast<int>(std::min(i, m_lines.size())), row);
        row->show();
    }
    if (lines == m_lines) return;
    m_lines = lines;
    // Rows are made in any order, and Tab should go down the page.
    QWidget* previous = this;
    for (int i = 0; i < std::ssize(lines); ++i) {
        QWidget* row = m_layout->itemAt(i)->widget();
        const auto depth =
            lines[i].kind == Sheet::Line::Kind::Fixes ? Qt::FindChildrenRecursively : Qt::FindDirectChildrenOnly;
        for (QWidget* stop : QWidgetList{row} + row->findChildren<QWidget*>(depth))
            if (stop->focusPolicy() & Qt::TabFocus) setTabOrder(std::exchange(previous, stop), stop);
    }
}

} // namespace stowage::views
