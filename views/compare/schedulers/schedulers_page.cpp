#include "views/compare/schedulers/schedulers_page.hpp"

#include "views/canvas/legend.hpp"
#include "views/charts/time_chart.hpp"
#include "views/compare/compared_chart.hpp"
#include "views/compare/schedulers/scoreboard.hpp"
#include "views/compare/schedulers/setup_page.hpp"
#include "views/compare/schedulers/standings_table.hpp"
#include "views/lists/row_list.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QComboBox>
#include <QEvent>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabWidget>

namespace stowage::views {

SchedulersPage::SchedulersPage(Session& session, SchedulerRuns& runs)
    : m_runs(runs), m_pages(new QStackedWidget), m_scoreboard(new Scoreboard), m_tabs(new QTabWidget),
      m_figures(new StandingsTable("Figures of each scheduler", "Figure")),
      m_tenants(new StandingsTable("Tenants under each scheduler", "Tenant")),
      m_workloads(new StandingsTable("Waits under each scheduler", "Wait of", "Every workload fares the same")),
      m_setup(new SetupPage(SetupPage::Subject::Setup)), m_losses(new SetupPage(SetupPage::Subject::Losses)),
      m_manifests(new ManifestsPage), m_plots(new QComboBox), m_chart(new TimeChart), m_legend(new Legend) {
    m_tabs->setAccessibleName("Schedulers compared");
    m_tabs->setUsesScrollButtons(false);
    m_tabs->addTab(m_figures, "Figures");
    m_tabs->addTab(m_tenants, "Tenants");
    m_tabs->addTab(m_workloads, "Workloads");
    m_tabs->addTab(makeChart(), "Over Time");
    m_tabs->addTab(m_setup, "Set-up");
    m_tabs->addTab(m_losses, "Not Translated");
    m_tabs->addTab(m_manifests, "Manifests");
    auto* results = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(results);
    column->addWidget(m_scoreboard);
    column->addWidget(m_tabs, 1);
    m_pages->addWidget(makeMessage());
    m_pages->addWidget(results);
    makeLayout<QVBoxLayout>(this)->addWidget(m_pages);

    const auto showWaiting = [this] {
        showMessage("Running the work under every scheduler",
                    "The document as it is written, and then for kube-scheduler, Kueue, Volcano and KAI.", false);
    };
    showWaiting();
    connect(&runs, &SchedulerRuns::closed, this, showWaiting);
    connect(&runs, &SchedulerRuns::busy, this, [this, showWaiting](const QString& text) {
        if (!text.isEmpty() && !m_standings) showWaiting();
    });
    connect(&runs, &SchedulerRuns::finished, this, &SchedulersPage::showStandings);
    connect(&runs, &SchedulerRuns::failed, this, [this](const Notices& faults) {
        faults.empty() ? showMessage("Stopped", "The runs were stopped before their end.", true)
                       : showMessage("The schedulers cannot be compared", listed(faults), false);
    });
    for (const auto signal : {&QTableView::clicked, &QTableView::activated})
        connect(m_workloads, signal, this, [this, &session](const QModelIndex& index) {
            if (index.row() < std::ssize(m_standings->workloads) && index.row() < static_cast<int>(kMostRows))
                session.select(Selection::ofObject(m_standings->workloads[index.row()].key));
        });
}

QWidget* SchedulersPage::makeMessage() {
    auto* card = new QWidget;
    card->setFixedWidth(460);
    auto* again = new QPushButton("Run Again");
    connect(again, &QPushButton::clicked, &m_runs, &SchedulerRuns::open);
    auto* column = makeLayout<QVBoxLayout>(card, {}, 10);
    column->addStretch(2);
    column->addWidget(m_title = makeLabel({}, Tone::Plain, 17, true));
    column->addWidget(m_text = makeParagraph({}, Tone::Muted));
    column->addWidget(m_again = again, 0, Qt::AlignLeft);
    column->addStretch(3);
    auto* page = new QWidget;
    makeLayout<QHBoxLayout>(page)->addWidget(card);
    return page;
}

QWidget* SchedulersPage::makeChart() {
    m_plots->setAccessibleName("What the chart compares");
    m_plots->setProperty("small", true);
    m_plots->setFont(fontOf(12));
    m_plots->addItems({kComparedPlots.begin(), kComparedPlots.begin() + static_cast<int>(ComparedPlot::Spend)});
    m_chart->setAccessibleName("Each scheduler over time");
    m_legend->setFixedHeight(24);
    auto* top = makeLayout<QHBoxLayout>(nullptr, {14, 0, 10, 0});
    top->addWidget(m_plots);
    top->addWidget(m_legend, 1);
    auto* box = new QWidget;
    auto* layout = makeLayout<QVBoxLayout>(box, {0, 10, 8, 8}, 6);
    layout->addLayout(top);
    layout->addWidget(m_chart, 1);
    connect(m_plots, &QComboBox::activated, this, &SchedulersPage::showChart);
    return box;
}

void SchedulersPage::showMessage(const QString& title, const QString& text, bool offersAnotherRun) {
    m_standings = nullptr;
    m_manifests->setStandings(nullptr);
    m_title->setText(title);
    m_text->setText(breakable(text));
    m_again->setVisible(offersAnotherRun);
    m_pages->setCurrentIndex(0);
}

void SchedulersPage::showStandings(const StandingsPtr& standings) {
    m_standings = standings;
    QStringList sides;
    for (const analysis::schedulers::Side& side : standings->sides) sides += qstr(side.title);
    m_scoreboard->setReport(*standings);
    std::vector<StandingLine> figures = figureLines(*standings), workloads = workloadLines(*standings, kMostRows);
    figures.front().detail = qformat("over {}", spokenRound(standings->time));
    if (const std::size_t left = standings->workloads.size() - workloads.size(); left > 0)
        workloads.push_back({qformat("{} more differ by less", spokenNumber(static_cast<double>(left)))});
    m_figures->setLines(sides, std::move(figures));
    m_tenants->setLines(sides, tenantLines(*standings));
    m_workloads->setLines(sides, std::move(workloads));
    m_setup->setReport(*standings);
    m_losses->setReport(*standings);
    m_manifests->setStandings(standings);
    m_tabs->setTabText(m_tabs->indexOf(m_workloads), counted("Workloads", standings->workloads.size()));
    m_tabs->setTabText(m_tabs->indexOf(m_losses), counted("Not Translated", m_losses->count()));
    showChart();
    m_pages->setCurrentIndex(1);
}

void SchedulersPage::showChart() {
    if (!m_standings) return;
    std::vector<SampledRun> runs;
    std::vector<QColor> colours;
    std::vector<LegendEntry> legend;
    for (const analysis::schedulers::Side& side : m_standings->sides) {
        colours.push_back(colourOfSide(runs.size()));
        legend.push_back({qstr(side.title), colours.back()});
        runs.push_back({std::string(side.title), &side.samples});
    }
    m_chart->setStack(chartOf(runs, static_cast<ComparedPlot>(m_plots->currentIndex()), m_standings->time), colours);
    m_legend->setEntries(std::move(legend));
}

void SchedulersPage::showEvent(QShowEvent*) {
    m_runs.setWatched(true);
}

void SchedulersPage::hideEvent(QHideEvent*) {
    m_runs.setWatched(false);
}

void SchedulersPage::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) showChart();
}

} // namespace stowage::views
