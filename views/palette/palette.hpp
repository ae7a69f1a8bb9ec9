#pragma once

#include "views/session/session.hpp"

#include <QListWidget>

namespace stowage::views {

/// Workloads to drag onto the canvas. Enter or a double-click adds one and leaves the choice to the scheduler.
class Palette : public QListWidget {
public:
    explicit Palette(Session& session);
    QSize sizeHint() const override;

protected:
    void startDrag(Qt::DropActions actions) override;
};

} // namespace stowage::views
