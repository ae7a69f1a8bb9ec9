#pragma once

#include "views/canvas/legend.hpp"
#include "views/charts/series.hpp"
#include "views/charts/time_chart.hpp"
#include "views/session/session.hpp"

#include <QComboBox>
#include <QTabBar>

namespace stowage::views {

/// The run so far: its GPUs, its work and its pools.
class ChartsPanel : public QWidget {
public:
    explicit ChartsPanel(Session& session);

    Plot plot() const { return m_plot; }
    void setPlot(Plot plot);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    Session& m_session;
    QTabBar* m_tabs = new QTabBar;
    QComboBox* m_variants = new QComboBox;
    Plot m_plot = Plot::Tenants;
    TimeChart* m_chart = new TimeChart;
    Legend* m_legend = new Legend;
};

} // namespace stowage::views
