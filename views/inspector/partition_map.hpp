#pragma once

#include "views/session/selection.hpp"

#include <QPainter>
#include <QRectF>
#include <QWidget>

namespace stowage::views {

/// Every partition that a GPU offers: a row for each profile, across its memory slices. Pointing at one, or reaching
/// it with the arrow keys, greys out those that it overlaps.
class PartitionMap : public QWidget {
public:
    PartitionMap(FramePtr frame, const Selection& gpu);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Partition {
        int row = 0;
        int first = 0;
        int count = 0;
        bool held = false;
        Name tenant;

        bool overlaps(const Partition& other) const {
            return first < other.first + other.count && other.first < first + count;
        }
    };

    std::vector<QRectF> rects() const;
    void paintPartition(QPainter& painter, const Partition& partition, const QRectF& rect) const;
    void pointAt(int partition);

    FramePtr m_frame;
    int m_slices = 1;
    std::vector<Name> m_profiles;
    std::vector<Partition> m_partitions;
    int m_pointed = -1;
};

} // namespace stowage::views
