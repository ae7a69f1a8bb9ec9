#pragma once

#include "views/canvas/legend.hpp"
#include "views/charts/area_chart.hpp"
#include "views/session/session.hpp"

#include <QTabBar>

namespace stowage::views {

/// The run so far: GPUs by tenant, GPU time, jobs and the queue.
class ChartsPanel : public QWidget {
public:
    explicit ChartsPanel(Session& session);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    Session& m_session;
    QTabBar* m_tabs = new QTabBar;
    AreaChart* m_chart = new AreaChart;
    Legend* m_legend = new Legend;
};

} // namespace stowage::views
