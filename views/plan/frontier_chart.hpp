#pragma once

#include "views/plan/choices.hpp"

#include <QWidget>

class QCategoryAxis;
class QChart;
class QGraphicsScene;
class QLineSeries;

namespace stowage::views {

/// Each design's cost against its longest wait, with the range over the seeds, and a line along the frontier.
class FrontierChart : public QWidget {
    Q_OBJECT

public:
    FrontierChart();

    void setChoices(std::vector<ListedDesign> choices);
    /// -1 for none.
    void mark(int choice);
    QPointF placeOf(int choice) const;

Q_SIGNALS:
    void clicked(int choice);

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void layOut();
    QPointF placeOf(double cost, Duration wait) const;
    int choiceAt(QPointF point) const;
    void paintChoice(QPainter& painter, int index) const;
    void paintReading(QPainter& painter) const;

    QGraphicsScene* m_scene;
    QChart* m_chart;
    QCategoryAxis* m_cost;
    QCategoryAxis* m_wait;
    QLineSeries* m_frontier;
    std::vector<ListedDesign> m_choices;
    int m_marked = -1;
    int m_pointedAt = -1;
};

} // namespace stowage::views
