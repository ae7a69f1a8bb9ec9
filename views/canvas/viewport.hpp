#pragma once

#include "views/canvas/camera.hpp"
#include "views/canvas/interior_layout.hpp"
#include "views/canvas/site_layout.hpp"

#include <QAbstractAnimation>
#include <QObject>
#include <QVariantAnimation>

namespace stowage::views {

/// What part of the cluster is in sight, and where things are on the screen: either the site through a camera, or the
/// inside of one server.
class Viewport : public QObject {
    Q_OBJECT

public:
    explicit Viewport(FramePtr frame);

    void setFrame(FramePtr frame);
    void setSize(QSizeF size);

    /// Lays the site out afresh, and shows all of it.
    void fit(bool animated = true);
    /// Fills the view with a domain, or with the inside of a server.
    void enter(const Located& what, bool animated = true);
    void goUp();
    /// Moves as little as it takes to have it in sight, and large enough to see.
    void bringIntoSight(const Located& what);
    /// Zooming on past a server's largest size enters it.
    void zoom(double factor, QPointF pivot);
    void pan(QPointF by);

    /// The server whose inside is on show, or -1.
    int inside() const { return m_inside; }
    /// The innermost domain that fills the view, or that holds the server on show.
    int domainInSight() const;
    Located at(QPointF point) const;
    /// Of a domain, a server, a part or an outline.
    QRectF rectOf(const Located& what) const;
    /// The next thing of its kind in that direction.
    Located neighbour(const Located& from, QPointF direction) const;

    const SiteLayout& site() const { return m_site; }
    const InteriorLayout& interior() const { return m_interior; }
    const Camera& camera() const { return m_camera; }
    /// From 0 to 1, while a server opens.
    double opening() const;
    bool atRest() const { return m_glide.state() != QAbstractAnimation::Running; }
    /// Whether things are large enough to aim at.
    bool isClose() const;
    bool showsAll() const { return m_fitted && m_inside < 0; }

Q_SIGNALS:
    void changed();

private:
    QRectF room() const;
    /// Of a server or an outline among the site's places; for a pool, its first.
    int placeOf(const Located& what) const;
    Camera fitting(const QRectF& world) const;
    void glideTo(const Camera& goal, bool animated);
    void setInside(int server);
    void layOut(bool afresh);

    FramePtr m_frame;
    QSizeF m_size{900, 500};
    SiteLayout m_site;
    InteriorLayout m_interior;
    int m_inside = -1;
    Camera m_camera;
    Camera m_start;
    Camera m_goal;
    /// The whole site is in sight, and stays so as the window or the site changes.
    bool m_fitted = true;
    QVariantAnimation m_glide;
};

} // namespace stowage::views
