#pragma once

#include "views/canvas/canvas.hpp"

namespace stowage::views {

/// A frame of another run, drawn as a canvas draws its own. While the two have the same servers, it looks where the
/// canvas looks.
class SitePicture : public QWidget {
public:
    SitePicture(Session& session, Canvas& canvas);

    void setFrame(FramePtr frame);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    /// Its own, or the canvas's.
    const Viewport& viewport() const;
    void restyle();

    Session& m_session;
    Canvas& m_canvas;
    Scene m_scene;
    Viewport m_viewport;
};

} // namespace stowage::views
