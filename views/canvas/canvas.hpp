#pragma once

#include "engine/analysis/questions/devices.hpp"
#include "views/canvas/scene.hpp"
#include "views/canvas/viewport.hpp"
#include "views/session/manifest_source.hpp"

#include <QImage>
#include <QTimer>
#include <QWidget>

namespace stowage::views {

/// The cluster, from the fleet to a slice. It turns input into moves of its viewport, selections and edits.
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(Session& session);

    Viewport& viewport() { return m_viewport; }
    const Scene& scene() const { return m_scene; }
    ColourBy colourBy() const { return m_colourBy; }
    void setColourBy(ColourBy mode);
    /// Lights up these devices and dims the rest. Null puts an end to that.
    void setMatches(const analysis::DeviceMatches* found);
    /// Whether something is being dragged over it.
    bool awaitsDrop() const { return m_drag.has_value(); }

    void enterSelection();
    /// From the top, it clears the selection.
    void goUp();
    void zoomAtCentre(double factor) { m_viewport.zoom(factor, QRectF(rect()).center()); }

Q_SIGNALS:
    void coloursChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

    // In canvas_drops.cpp.
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Drag {
        ManifestSource source;
        QPointF pointer;
        QString summary;
    };

    void paintPicture();
    void showFrame();
    void showSelection();
    void revealSelection();
    void recolour();
    void hover(const Located& what);
    Selection selectionAt(QPointF point) const;
    void askForPreview();
    void aimDrop(QPointF pointer);
    void endDrag();

    Session& m_session;
    Scene m_scene;
    Viewport m_viewport;
    ColourBy m_colourBy = ColourBy::Tenant;
    QTimer m_fading;
    QImage m_picture;
    std::optional<QPointF> m_grip; ///< Where the held button last was.
    bool m_panned = false;
    std::optional<Drag> m_drag;
};

} // namespace stowage::views
