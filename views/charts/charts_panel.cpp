#include "views/charts/charts_panel.hpp"

#include "views/session/throttle.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QEvent>
#include <QHBoxLayout>
#include <QVBoxLayout>

namespace stowage::views {
namespace {

std::vector<QColor> coloursOf(const Frame& frame, Plot plot, const Stack& stack) {
    const auto& series = theme().series;
    if (plot == Plot::GpuTime) return {series[1], series[2], theme().bad, theme().free};
    if (plot == Plot::Jobs) return {series[1], series[2], theme().bad, series[6]};
    if (plot == Plot::Queue) return {series[2]};
    std::vector<QColor> colours;
    for (std::size_t band = 0; band < stack.bands.size(); ++band)
        colours.push_back(tenantColour(frame, frame.tenants[band].name));
    return colours;
}

/// The legend carries the figures that sum the chart up.
QString captionOf(const Frame& frame, Plot plot, const Stack& stack, std::size_t band) {
    const simulation::Figures& figures = frame.figures;
    if (plot == Plot::Queue)
        return qformat("waits: median {}, worst {}", spoken(figures.medianWait), spoken(figures.worstWait));
    const std::array hours{figures.workingGpuHours, figures.idleGpuHours, figures.failedGpuHours, figures.freeGpuHours};
    const double all = hours[0] + hours[1] + hours[2] + hours[3];
    if (plot != Plot::GpuTime || all <= 0) return qstr(stack.bands[band]);
    const double percent = hours.at(band) / all * 100;
    return qformat("{} {:.{}f}%", stack.bands[band], percent, percent > 0 && percent < 1 ? 1 : 0);
}

} // namespace

ChartsPanel::ChartsPanel(Session& session) : m_session(session) {
    setSurface(this, "panel");
    m_tabs->setAccessibleName("Charts");
    m_tabs->setExpanding(false);
    for (const auto& [name, meaning] : {std::pair("Tenants", "GPUs held by each namespace"),
                                        {"GPU time", "GPUs working, held but idle, failed and free"},
                                        {"Jobs", "Workloads running, waiting and stuck, and pods preempted"},
                                        {"Queue", "Workloads waiting"}})
        m_tabs->setTabToolTip(m_tabs->addTab(name), meaning);

    auto* strip = new QWidget;
    setSurface(strip, "panel", "bottom");
    makeLayout<QHBoxLayout>(strip, {8, 0, 0, 0})->addWidget(m_tabs);
    m_legend->setFixedHeight(24);
    auto* layout = makeLayout<QVBoxLayout>(this, {0, 0, 0, 2});
    layout->addWidget(strip);
    layout->addWidget(m_chart, 1);
    layout->addWidget(m_legend);

    followFrames(session, this, [this] { refresh(); });
    connect(m_tabs, &QTabBar::currentChanged, this, &ChartsPanel::refresh);
}

void ChartsPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) refresh();
}

void ChartsPanel::refresh() {
    const auto plot = static_cast<Plot>(m_tabs->currentIndex());
    const auto question = [plot, columns = std::max(200, width())](const Engine& engine) {
        return std::pair(engine.frame, stackOf(*engine.frame, plot, columns));
    };
    m_session.ask(this, question, [this, plot](const std::pair<FramePtr, Stack>& answer) {
        const auto& [frame, stack] = answer;
        const std::vector<QColor> colours = coloursOf(*frame, plot, stack);
        std::vector<LegendEntry> entries;
        for (std::size_t band = 0; band < colours.size(); ++band)
            entries.push_back({captionOf(*frame, plot, stack, band), colours[band]});
        m_chart->setAccessibleName(m_tabs->tabToolTip(m_tabs->currentIndex()));
        m_chart->setStack(stack, colours);
        m_legend->setEntries(std::move(entries));
    });
}

} // namespace stowage::views
