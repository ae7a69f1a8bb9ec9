#pragma once

#include "views/inspector/sheet.hpp"

#include <QScrollArea>
#include <QVBoxLayout>
#include <QWidget>

namespace stowage::views {

/// Shows a sheet's lines, keeping the widgets of those that have not changed.
class SheetView : public QScrollArea {
public:
    explicit SheetView(Session& session);
    void setLines(const std::vector<Sheet::Line>& lines);

private:
    Session& m_session;
    QVBoxLayout* m_layout;
    std::vector<Sheet::Line> m_lines;
};

} // namespace stowage::views
