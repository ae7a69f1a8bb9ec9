#include "views/plan/plan_panel.hpp"

#include "engine/analysis/planner/design_document.hpp"
#include "engine/analysis/planner/wording.hpp"
#include "views/demand/generate_dialog.hpp"
#include "views/inspector/sheet_view.hpp"
#include "views/lists/row_list.hpp"
#include "views/plan/frontier_chart.hpp"
#include "views/plan/plan_editor.hpp"
#include "views/session/write_file.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QFileDialog>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>

#include <algorithm>

namespace stowage::views {
namespace {

/// It is enabled when the action is. With `hides`, it is on show only then.
QPushButton* buttonFor(QAction* action, const QString& caption, bool hides = false) {
    auto* button = new QPushButton(caption);
    button->setToolTip(action->toolTip());
    const auto follow = [button, action, hides] {
        hides ? button->setHidden(!action->isEnabled()) : button->setEnabled(action->isEnabled());
    };
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

Row rowOf(const ListedDesign& choice) {
    const planner::Design& design = choice.design;
    const Duration wait = design.wait().most;
    const std::string waits = wait >= kNever ? "never served"
                              : design.isHopeless
                                  ? "hopeless"
                                  : fmt::format("{} {}", design.meetsTargets ? "meets," : "misses,", spoken(wait));
    return {.title = qstr(choice.title()),
            .detail = dotted({spokenRate(design.costPerHour), choice.isAnswer ? "the answer" : waits}),
            .swatch = theme().ink(choice.tone())};
}

} // namespace

PlanPanel::PlanPanel(Session& session, QWidget* lead)
    : m_session(session), m_start(new QAction("&Find Pools", this)), m_stop(new QAction("&Stop Planning", this)),
      m_open(new QAction("&Open the Design", this)), m_export(new QAction("E&xport Pools and Quotas…", this)),
      m_demand(new QAction("&Generate Demand…", this)), m_editor(new PlanEditor(session)), m_side(new QWidget(this)),
      m_list(new RowList("Designs", "None yet")), m_headline(makeParagraph({})),
      m_status(makeParagraph({}, Tone::Muted, 12)), m_progress(new QProgressBar), m_chart(new FrontierChart),
      m_title(new ElidedLabel(Tone::Plain, 15, true)), m_bill(new ElidedLabel(Tone::Muted, 12)),
      m_sheet(new SheetView(session)) {
    setSurface(this, "panel");
    setSurface(m_side, "window");
    m_editor->setParent(this);
    for (QWidget* elsewhere : QWidgetList{m_side, m_editor}) elsewhere->hide();
    QLabel* heading = makeHeading("Designs, by cost");
    heading->setContentsMargins(16, 14, 0, 8);
    auto* side = makeLayout<QVBoxLayout>(m_side);
    side->addWidget(heading);
    side->addWidget(m_list, 1);
    m_start->setShortcuts({QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")});
    m_start->setToolTip("Search for the pools that answer the question");
    m_open->setToolTip("Put its pools into the document, and look at the cluster");
    m_export->setToolTip("Save its pools and quotas as YAML");

    auto* layout = makeLayout<QVBoxLayout>(this);
    layout->addWidget(makeStrip(lead));
    layout->addWidget(makeHeadline());
    layout->addWidget(makeSplitter(Qt::Vertical, {{m_chart, 380, 1}, {makeDetails(), 400, 1}}), 1);
    setFocusProxy(m_list);

    connect(m_start, &QAction::triggered, this, &PlanPanel::start);
    connect(m_stop, &QAction::triggered, this, [this] {
        m_isStarting = false;
        m_run.stop();
    });
    connect(m_open, &QAction::triggered, this, [this] { open(m_chosen); });
    connect(m_export, &QAction::triggered, this, &PlanPanel::askToExport);
    connect(m_demand, &QAction::triggered, this, [this] { (new GenerateDialog(m_session, window()))->open(); });
    connect(m_list, &RowList::chosen, this, [this](int row) {
        m_userHasChosen = true;
        choose(row);
    });
    connect(m_list, &RowList::activated, this, [this](const QModelIndex& row) { open(row.row()); });
    connect(m_chart, &FrontierChart::clicked, this, &PlanPanel::open);
    connect(&m_run, &PlanRun::progressed, this, &PlanPanel::showStatus);
    connect(&m_run, &PlanRun::changed, this, &PlanPanel::showChoices);
    connect(&session, &Session::opened, &m_run, &PlanRun::clear);
    connect(&session, &Session::documentChanged, this, &PlanPanel::showStatus);
    showChoices();
}

QWidget* PlanPanel::makeStrip(QWidget* lead) {
    auto* strip = new QWidget;
    QHBoxLayout* controls = layOutStrip(strip, lead);
    controls->addStretch();
    QPushButton* start = buttonFor(m_start, "Find Pools", true);
    start->setProperty("primary", true);
    for (QWidget* button : {buttonFor(m_demand, "Demand…"), start, buttonFor(m_stop, "Stop", true)})
        controls->addWidget(button);
    return strip;
}

QWidget* PlanPanel::makeHeadline() {
    m_headline->setFont(fontOf(17, true));
    m_progress->setAccessibleName("Progress of the search");
    m_progress->setTextVisible(false);
    auto* block = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(block, {16, 13, 16, 4}, 4);
    for (QWidget* row : QWidgetList{m_headline, m_status, m_progress}) column->addWidget(row);
    return block;
}

QWidget* PlanPanel::makeDetails() {
    auto* names = makeLayout<QVBoxLayout>(nullptr);
    names->addWidget(m_title);
    names->addWidget(m_bill);
    auto* top = makeLayout<QHBoxLayout>(nullptr, {16, 10, 14, 0}, 6);
    top->addLayout(names, 1);
    top->addWidget(buttonFor(m_export, "Export YAML"));
    top->addWidget(buttonFor(m_open, "Open"));
    m_sheet->widget()->layout()->setContentsMargins(16, 0, 16, 12);
    m_details = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(m_details);
    column->addLayout(top);
    column->addWidget(m_sheet, 1);
    return m_details;
}

void PlanPanel::fillMenu(QMenu& menu) {
    menu.addAction(m_demand);
    menu.addAction("&Edit the Question", this, [this] {
        Q_EMIT wanted();
        m_editor->form().showPage(0);
    });
    menu.addAction("&Add a Candidate Machine", this, [this] {
        Q_EMIT wanted();
        m_editor->form().showPage(1);
        m_editor->form().addEntry();
    });
    menu.addSeparator();
    menu.addActions({m_start, m_stop});
    menu.addSeparator();
    menu.addActions({m_open, m_export});
}

void PlanPanel::start() {
    Q_EMIT wanted();
    if (!m_editor->commit()) return;
    m_isStarting = true;
    m_userHasChosen = false;
    showStatus();
    // Through the session's jobs, so that it comes after any edit that is on its way.
    m_session.ask(
        this, [](const Engine& engine) { return engine.document; },
        [this](const manifest::Document& document) {
            m_opened.clear();
            if (std::exchange(m_isStarting, false)) m_run.start(document);
        });
}

bool PlanPanel::isStale() const {
    const std::vector<manifest::ManifestPtr>& now = m_session.document().manifests();
    return now != m_run.document().manifests() && now != m_opened;
}

void PlanPanel::showStatus() {
    const planner::Progress& progress = m_run.progress();
    m_start->setEnabled(!isBusy());
    m_stop->setEnabled(isBusy());
    m_progress->setVisible(isBusy());
    m_progress->setRange(0, m_isStarting ? 0 : progress.total);
    m_progress->setValue(progress.done);
    const auto show = [this](const QString& headline, const QString& status, Tone tone = Tone::Muted) {
        m_headline->setText(headline);
        m_status->setText(breakable(status));
        setTone(m_status, tone);
    };
    if (m_isStarting) return show("Planning…", "Waiting for the run on show");
    if (m_run.isRunning())
        return show(
            "Planning…",
            dotted({progress.stage, progress.total > 0 ? fmt::format("{} of {}", progress.done, progress.total) : "",
                    spokenCount(static_cast<std::size_t>(progress.runs), "run") + " so far"}));
    if (!m_run.faults().empty() && !isStale())
        return show("It cannot be planned yet", listed(m_run.faults()), Tone::Bad);
    if (!m_run.answer() && !m_run.wasStopped())
        return show("Which pools should you buy?",
                    "Set the targets and the candidate machines on the right, and press Find Pools. The demand is the "
                    "document's workloads, and any that you generate.");
    const QString headline = m_run.answer() ? qstr(headlineOf(*m_run.answer())) : "Stopped";
    if (isStale()) return show(headline, "The document has changed since. Find Pools plans it again.", Tone::Warning);
    show(headline, m_run.answer() ? qstr(describe(m_run.answer()->tally)) : "These designs had been measured by then.");
}

void PlanPanel::showChoices() {
    const std::string former = m_chosen >= 0 && m_userHasChosen ? m_choices[m_chosen].title() : "";
    m_choices = choicesOf(m_run);
    m_list->setRows(m_choices.size(), [choices = m_choices](int row) { return rowOf(choices[row]); });
    m_chart->setChoices(m_choices);
    auto chosen = std::ranges::find(m_choices, former, &ListedDesign::title);
    if (chosen == m_choices.end()) chosen = std::ranges::find_if(m_choices, &ListedDesign::isAnswer);
    if (chosen == m_choices.end()) chosen = std::ranges::find(m_choices, Tone::Good, &ListedDesign::tone);
    choose(chosen != m_choices.end() ? static_cast<int>(chosen - m_choices.begin())
                                     : static_cast<int>(m_choices.size()) - 1);
    showStatus();
}

void PlanPanel::choose(int choice) {
    m_chosen = choice;
    m_list->mark(choice);
    m_chart->mark(choice);
    for (QAction* action : {m_open, m_export}) action->setEnabled(choice >= 0);
    const Sheet sheet = choice >= 0 ? describeChoice(m_choices[choice], m_run) : Sheet{"No design yet"};
    m_title->setText(sheet.title);
    m_bill->setText(sheet.subtitle);
    m_sheet->setLines(sheet.lines);
}

void PlanPanel::open(int choice) {
    m_userHasChosen = true;
    choose(choice);
    const planner::Design design = m_choices[choice].design;
    const bool wasStale = isStale();
    const auto change = [design, wasStale, planned = m_run.document()](const manifest::Document& current, Time) {
        return manifest::Read<manifest::Document>(
            planner::withDesign(wasStale ? current : planned, planned, *design.problem, design.sizes));
    };
    m_session.edit("Open the design " + qstr(m_choices[choice].title()), change, [this, wasStale] {
        if (!wasStale) m_opened = m_session.document().manifests();
        showStatus();
        Q_EMIT designOpened();
    });
}

void PlanPanel::askToExport() {
    QFileDialog dialog(window(), "Export Pools and Quotas", {}, "YAML (*.yaml *.yml)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("yaml");
    dialog.selectFile("pools.yaml");
    // The search may move on while the dialog is open.
    const planner::Design design = m_choices[m_chosen].design;
    const std::string yaml = exportDesign(m_run.document(), *design.problem, design.sizes);
    if (dialog.exec() != QDialog::Accepted) return;
    const QString path = dialog.selectedFiles().front();
    if (const Result<void> written = writeFile(path, yaml, m_session.readers()); !written)
        Q_EMIT m_session.refused("Cannot save " + path, {{.severity = Severity::Error, .message = written.error()}});
}

} // namespace stowage::views
