#pragma once

#include "views/session/session.hpp"
#include "views/theme/theme.hpp"

#include <QWidget>

namespace stowage::views {

/// The run from its start to a little past its end, with a marker at each notable event.
class Scrubber : public QWidget {
public:
    explicit Scrubber(Session& session);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Marker {
        Time time;
        Tone tone;
        QString text;
    };

    static std::vector<Marker> markersOf(const cluster::History& history, Time end);
    void followOutlook();
    void widen();
    double xOf(Time time) const;
    Time timeAt(double x) const;
    /// Of those that lie within a few pixels of each other, only the gravest.
    std::vector<const Marker*> visibleMarkers() const;
    const Marker* markerAt(QPointF point) const;
    void grab(Time time);

    Session& m_session;
    Time m_horizon{1};
    std::vector<Marker> m_markers;
    std::optional<Time> m_grabbed; ///< The handle follows the pointer, however far behind the engine is.
};

} // namespace stowage::views
