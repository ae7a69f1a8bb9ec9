#pragma once

#include "views/canvas/canvas.hpp"

#include <QAction>
#include <QHBoxLayout>

namespace stowage::views {

class SelectorBox;

/// The canvas with its breadcrumb, controls and legend.
class CanvasPanel : public QWidget {
public:
    /// `lead` goes at the left of its top row.
    CanvasPanel(Session& session, QWidget* lead);

    Canvas& canvas() { return *m_canvas; }
    /// Shows and hides the CEL box.
    QAction* selectorAction() { return m_selectorAction; }
    /// Puts the expression into that box, and leaves the keys with the canvas. An empty one hides the box.
    void lightUp(const QString& expression);

private:
    /// Between the switch and the buttons, or beneath them where that leaves it too little room. Gives its width.
    int placeBreadcrumb();
    void showBreadcrumb();
    void addCrumb(const QString& name, const Selection& target, int widest);

    Session& m_session;
    Canvas* m_canvas;
    QAction* m_selectorAction = new QAction("&Match Devices with CEL", this);
    SelectorBox* m_selector;
    QHBoxLayout* m_breadcrumb = nullptr;
    std::vector<Selection> m_trail;
};

} // namespace stowage::views
