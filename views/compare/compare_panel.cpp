#include "views/compare/compare_panel.hpp"

#include "engine/core/left_out.hpp"
#include "views/canvas/legend.hpp"
#include "views/charts/time_chart.hpp"
#include "views/compare/compare_lines.hpp"
#include "views/compare/headlines.hpp"
#include "views/compare/schedulers/schedulers_page.hpp"
#include "views/compare/site_picture.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QFileDialog>
#include <QGridLayout>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabWidget>

namespace stowage::views {
namespace {

constexpr int kInvitationPage = 0, kForkPage = 1, kSchedulersPage = 2;

QPushButton* buttonFor(QAction* action, const QString& text) {
    auto* button = new QPushButton(text);
    button->setToolTip(action->toolTip());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

} // namespace

ComparePanel::ComparePanel(Session& session, QWidget* lead)
    : m_session(session), m_baseline(session), m_schedulers(session), m_news(new ElidedLabel(Tone::Good, 12)),
      m_pages(new QStackedWidget), m_pictures(new QWidget), m_titleOfA(new ElidedLabel(Tone::Plain, 13, true)),
      m_titleOfB(new ElidedLabel(Tone::Accent, 13, true)), m_headlines(new Headlines), m_tabs(new QTabWidget),
      m_figures(new FigureTable("Figures of both runs")), m_tenants(new FigureTable("Tenants that fare differently")),
      m_workloads(new RowList("Workloads that fare differently", "Every workload fares the same")),
      m_edits(new RowList("Edits from A to B", "Change anything, and it is listed here")), m_chart(new TimeChart),
      m_legend(new Legend) {
    setSurface(this, "panel");
    makeActions();
    auto* strip = new QWidget;
    QHBoxLayout* controls = layOutStrip(strip, lead);
    controls->addSpacing(8);
    controls->addWidget(m_news, 1);
    for (const auto& [action, text] : {std::pair(m_toEnd, "To the End"), {m_export, "Export…"}, {m_end, "Close"}}) {
        QPushButton* button = buttonFor(action, text);
        controls->addWidget(button);
        connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
    }

    setSurface(m_pictures, "canvas");
    auto* grid = makeLayout<QGridLayout>(m_pictures, {0, 6, 0, 4});
    int column = 0;
    for (ElidedLabel* title : {m_titleOfA, m_titleOfB}) {
        auto* row = makeLayout<QHBoxLayout>(nullptr, {14, 0, 14, 2});
        row->addWidget(title);
        grid->addLayout(row, 0, column);
        grid->setColumnStretch(column++, 1);
    }
    auto* below = new QWidget;
    auto* figures = makeLayout<QVBoxLayout>(below);
    figures->addWidget(m_headlines);
    figures->addWidget(makeSplitter(Qt::Horizontal, {{makeTables(), 600, 3}, {makeChart(), 400, 2}}), 1);
    m_pages->addWidget(makeInvitation());
    m_pages->addWidget(makeSplitter(Qt::Vertical, {{m_pictures, 340, 2}, {below, 510, 3}}));
    m_pages->addWidget(makeSchedulersPage());
    auto* busy = new BusyBar([this] { m_baseline.cancel(); });
    auto* layout = makeLayout<QVBoxLayout>(this);
    layout->addWidget(strip);
    layout->addWidget(busy);
    layout->addWidget(m_pages, 1);

    connect(&m_baseline, &Baseline::busy, busy,
            [busy](const QString& text) { text.isEmpty() ? busy->hide() : busy->begin(text); });
    connect(&m_baseline, &Baseline::replaced, this, [this] {
        m_prefersSchedulers = false;
        showBaseline();
    });
    connect(&m_baseline, &Baseline::compared, this, &ComparePanel::showBoth);
    showBaseline();
}

void ComparePanel::makeActions() {
    const auto make = [this](const QString& text, const QString& tip, const std::function<void()>& command) {
        auto* action = new QAction(text, this);
        action->setToolTip(tip);
        connect(action, &QAction::triggered, this, command);
        return action;
    };
    m_fork = make("&Fork the Document", "Keep the document as it is now as A, and go on editing it as B", [this] {
        m_baseline.fork();
        Q_EMIT wanted();
    });
    m_fork->setShortcut(QKeySequence("Ctrl+D"));
    m_open = make("Compare &With Files…", "Run other files as A, beside the open document", [this] {
        const QStringList paths = chooseManifests(window(), m_session, "Choose the Files of A");
        if (paths.isEmpty()) return;
        m_baseline.open(paths);
        Q_EMIT wanted();
    });
    m_toEnd =
        make("Run Both to the &End", "Move the clock to where the longer run ends", [this] { m_baseline.seekToEnd(); });
    m_revert = make("&Revert B to A", {}, [this] {
        m_session.edit("Revert to A", [a = m_baseline.document()](const manifest::Document&, Time) {
            return manifest::Read<manifest::Document>(*a);
        });
    });
    m_end = make("&Close the Comparison", "The open document stays as it is",
                 [this] { m_pages->currentIndex() == kSchedulersPage ? m_schedulers.close() : m_baseline.close(); });
    m_everyScheduler =
        make("Compare &Schedulers", "Run the document's work under kube-scheduler, Kueue, Volcano and KAI",
             [this] { compareSchedulers(); });
    m_everyScheduler->setShortcut(QKeySequence("Ctrl+Shift+D"));
    m_export = make("E&xport Each Scheduler's Manifests…", "Write each scheduler's manifests into a new folder",
                    [this] { exportSchedulers(); });
}

void ComparePanel::compareSchedulers() {
    m_prefersSchedulers = true;
    m_schedulers.open();
    choosePage();
    Q_EMIT wanted();
}

void ComparePanel::exportSchedulers() {
    const QDir beside =
        m_session.paths().isEmpty() ? QDir::current() : QFileInfo(m_session.paths().front()).absoluteDir();
    const QString folder = QFileDialog::getSaveFileName(window(), "Name a New Folder", beside.filePath("schedulers"),
                                                        {}, nullptr, QFileDialog::DontConfirmOverwrite);
    if (!folder.isEmpty()) m_schedulers.exportTo(folder);
}

QWidget* ComparePanel::makeSchedulersPage() {
    auto* page = new SchedulersPage(m_session, m_schedulers);
    auto* busy = new BusyBar([this] { m_schedulers.cancel(); });
    static_cast<QBoxLayout*>(page->layout())->insertWidget(0, busy);
    connect(&m_schedulers, &SchedulerRuns::busy, this, [this, busy](const QString& text) {
        text.isEmpty() ? busy->hide() : busy->begin(text);
        choosePage();
    });
    connect(&m_schedulers, &SchedulerRuns::exported, this,
            [this](const QString& folder) { m_news->setText("Exported to " + folder); });
    connect(&page->manifests(), &ManifestsPage::besideWanted, this, [this](const StandingsPtr& standings, int index) {
        const analysis::schedulers::Side& side = standings->sides[index];
        m_baseline.load([files = side.files,
                         id = side.id](const RunningJob&) { return analysis::schedulers::readFiles(files, id); },
                        qformat("Under {}", side.title));
    });
    return page;
}

void ComparePanel::choosePage() {
    const bool hasFork = m_baseline.document() != nullptr;
    const bool showsSchedulers = m_schedulers.isOpen() && (m_prefersSchedulers || !hasFork);
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    for (QAction* action : {m_toEnd, m_revert}) action->setEnabled(hasFork && !showsSchedulers);
    m_export->setEnabled(showsSchedulers && m_schedulers.standings());
    m_end->setEnabled(hasFork || showsSchedulers);
    m_news->setText({});
    const int page = showsSchedulers ? kSchedulersPage : hasFork ? kForkPage : kInvitationPage;
    setFocusProxy(page == kForkPage ? m_canvas : m_pages->widget(page));
    if (page == m_pages->currentIndex()) return;
    m_pages->setCurrentIndex(page);
    if (hadFocus && isVisible()) setFocus();
}

void ComparePanel::fillMenu(QMenu& menu) {
    menu.addActions({m_fork, m_open});
    menu.addSeparator();
    menu.addActions({m_toEnd, m_revert});
    menu.addSeparator();
    menu.addActions({m_everyScheduler, m_export});
    menu.addSeparator();
    menu.addAction(m_end);
}

QWidget* ComparePanel::makeInvitation() {
    auto* card = new QWidget;
    card->setFixedWidth(420);
    QPushButton* fork = buttonFor(m_fork, "Fork the Document");
    fork->setProperty("primary", true);
    auto* buttons = makeLayout<QHBoxLayout>(nullptr, {0, 6, 0, 0}, 6);
    buttons->addWidget(fork);
    buttons->addWidget(buttonFor(m_open, "Compare With Files…"));
    buttons->addStretch();
    auto* column = makeLayout<QVBoxLayout>(card, {}, 10);
    column->addStretch(2);
    column->addWidget(makeLabel("What would a change do?", Tone::Plain, 17, true));
    column->addWidget(makeParagraph("Fork the document, then change anything: resize a pool, raise a quota, switch the "
                                    "autoscaler, fail a rack. Both runs stand side by side on one clock, with the "
                                    "differences in waiting, use, fairness and cost.",
                                    Tone::Muted));
    column->addLayout(buttons);
    column->addSpacing(32);
    column->addWidget(makeLabel("Which scheduler would suit?", Tone::Plain, 17, true));
    column->addWidget(makeParagraph("The same work and the same shares, written for kube-scheduler, Kueue, Volcano and "
                                    "KAI. See who waits under each, and take the manifests with you.",
                                    Tone::Muted));
    column->addSpacing(6);
    column->addWidget(buttonFor(m_everyScheduler, "Compare Schedulers"), 0, Qt::AlignLeft);
    column->addStretch(3);
    auto* page = new QWidget;
    makeLayout<QHBoxLayout>(page)->addWidget(card);
    page->setFocusProxy(fork);
    return page;
}

QWidget* ComparePanel::makeTables() {
    m_tabs->setAccessibleName("Differences");
    m_tabs->setUsesScrollButtons(false);
    m_tabs->addTab(m_figures, "Figures");
    m_tabs->addTab(m_tenants, "Tenants");
    m_tabs->addTab(m_workloads, "Workloads");
    m_tabs->addTab(m_edits, "Edits");
    m_tabs->setMinimumWidth(420);
    connect(m_workloads, &RowList::chosen, this, [this](int row) {
        const auto& all = m_both->comparison.workloads;
        if (isItemRow(row, all.size())) m_session.select(Selection::ofObject(all[row].key));
    });
    return m_tabs;
}

QWidget* ComparePanel::makeChart() {
    auto* plots = new QComboBox;
    plots->setAccessibleName("What the chart compares");
    plots->setProperty("small", true);
    plots->setFont(fontOf(12));
    plots->addItems({kComparedPlots.begin(), kComparedPlots.end()});
    m_chart->setAccessibleName("Both runs over time");
    m_legend->setFixedHeight(24);
    auto* box = new QWidget;
    auto* layout = makeLayout<QVBoxLayout>(box, {0, 6, 0, 2}, 4);
    auto* top = makeLayout<QHBoxLayout>(nullptr, {12, 0, 10, 0});
    top->addWidget(plots);
    top->addStretch();
    layout->addLayout(top);
    layout->addWidget(m_chart, 1);
    layout->addWidget(m_legend);
    connect(plots, &QComboBox::activated, this,
            [this](int plot) { m_baseline.setPlot(static_cast<ComparedPlot>(plot)); });
    return box;
}

void ComparePanel::showBaseline() {
    const bool hasOne = m_baseline.document() != nullptr;
    m_titleOfA->setText("A · " + m_baseline.name());
    if (hasOne && !m_canvas) {
        m_canvas = new Canvas(m_session);
        m_canvas->setAccessibleName("The cluster in run B");
        m_picture = new SitePicture(m_session, *m_canvas);
        m_picture->setMinimumSize(m_canvas->minimumSize());
        static_cast<QGridLayout*>(m_pictures->layout())->addWidget(m_picture, 1, 0);
        static_cast<QGridLayout*>(m_pictures->layout())->addWidget(m_canvas, 1, 1);
    }
    choosePage();
    if (hasOne) return;
    delete std::exchange(m_picture, nullptr);
    delete std::exchange(m_canvas, nullptr);
    for (RowList* list : {m_workloads, m_edits}) list->setRows(0, {});
    for (FigureTable* table : {m_figures, m_tenants}) table->setLines({});
    m_headlines->setLines({});
    m_both = nullptr;
}

void ComparePanel::showBoth(const SideBySidePtr& both) {
    m_both = both;
    m_picture->setFrame(both->frameOfA);
    const std::size_t edits = both->edits->size(), workloads = both->comparison.workloads.size();
    m_titleOfB->setText(edits == 0 ? "B · The same so far: change anything"
                                   : qformat("B · With {} changed", spokenCount(edits, "object")));
    const std::string leftOut = describeLeftOut(both->frameOfA->notices);
    m_titleOfA->setText(dotted({"A", m_baseline.name().toStdString(), leftOut}));
    m_titleOfA->setTone(leftOut.empty() ? Tone::Plain : Tone::Warning);
    m_headlines->setLines(headlinesOf(both->comparison));
    m_figures->setLines(linesOf(both->comparison.topics, false));
    std::vector<FigureLine> tenants = linesOf(both->comparison.tenants, true);
    if (tenants.empty()) tenants.push_back({"Every tenant fares the same"});
    m_tenants->setLines(std::move(tenants));
    setCappedRows(*m_workloads, workloads, [both](int row) { return rowOf(both->comparison.workloads[row]); });
    setCappedRows(*m_edits, edits, [both](int row) { return rowOf((*both->edits)[row]); });
    m_tabs->setTabText(m_tabs->indexOf(m_workloads), counted("Workloads", workloads));
    m_tabs->setTabText(m_tabs->indexOf(m_edits), counted("Edits", edits));
    showChart();
}

void ComparePanel::showChart() {
    if (!m_both) return;
    const std::vector<QColor> colours{theme().series[2], theme().accent};
    m_chart->setStack(m_both->chart, colours);
    m_legend->setEntries({{qstr(m_both->chart.bands[0]), colours[0]}, {qstr(m_both->chart.bands[1]), colours[1]}});
}

void ComparePanel::showEvent(QShowEvent*) {
    m_baseline.setWatched(true);
}

void ComparePanel::hideEvent(QHideEvent*) {
    m_baseline.setWatched(false);
}

void ComparePanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) showChart();
}

} // namespace stowage::views
