#pragma once

#include "views/charts/stack.hpp"

#include <QColor>
#include <QPixmap>
#include <QWidget>

class QCategoryAxis;
class QChart;
class QGraphicsScene;
class QLineSeries;

namespace stowage::views {

/// Draws a stack, and tells its values under the pointer. This is the only user of Qt Charts, which has a stricter
/// licence than the rest of Qt and is deprecated from 6.10.
class TimeChart : public QWidget {
    Q_OBJECT

public:
    TimeChart();

    void setStack(Stack stack, std::vector<QColor> colours);
    const Stack& stack() const { return m_stack; }
    /// A line at that moment.
    void setPresent(std::optional<Time> time);
    /// Where a moment lies across the widget.
    double xOf(Time time) const;

Q_SIGNALS:
    /// By a click or a drag.
    void timeChosen(stowage::Time time);
    /// By the wheel: in for a `factor` above 1.
    void zoomWanted(double factor, stowage::Time pivot);
    void panWanted(stowage::Duration by);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void redraw();
    void makeBands();
    void labelAxes(double highest);
    Time timeAt(double x) const;
    void paintMarks(QPainter& painter) const;

    QGraphicsScene* m_scene;
    QPixmap m_picture; ///< Of the scene, so that the pointer and the clock can move without drawing it again.
    QChart* m_chart;
    QCategoryAxis* m_time;
    QCategoryAxis* m_amount;
    std::vector<QLineSeries*> m_tops;
    std::vector<QColor> m_colours;
    Stack m_stack;
    std::optional<Time> m_present;
    std::optional<double> m_pointer;
};

} // namespace stowage::views
