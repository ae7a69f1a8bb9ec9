#include "app/desktop/main_window.hpp"

#include "engine/api/release.hpp"
#include "engine/manifest/builtin_files.hpp"
#include "views/compare/compare_panel.hpp"
#include "views/import/offer_bar.hpp"
#include "views/inspector/fix_finder.hpp"
#include "views/palette/cards.hpp"
#include "views/review/review_panel.hpp"
#include "views/session/gestures.hpp"
#include "views/session/settings.hpp"
#include "views/theme/text.hpp"
#include "views/theme/theme.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QKeySequence>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>

namespace stowage::desktop {
namespace {

using namespace views;

QAction* add(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void()>& command) {
    QAction* action = menu->addAction(text);
    action->setShortcut(keys);
    QObject::connect(action, &QAction::triggered, menu, command);
    return action;
}

/// A submenu of which one entry is ticked.
void addChoice(QMenu* parent, const QString& title, const QStringList& names, const std::function<int()>& current,
               const std::function<void(int)>& choose) {
    QMenu* menu = parent->addMenu(title);
    auto* group = new QActionGroup(menu);
    for (int i = 0; i < names.size(); ++i)
        group->addAction(add(menu, names[i], {}, [choose, i] { choose(i); }))->setCheckable(true);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [group, current] {
        if (QAction* ticked = group->actions().value(current())) ticked->setChecked(true);
    });
}

void addWorkloadMenu(QMenu* parent, const QString& title, Session& session, bool atSelection) {
    QMenu* menu = parent->addMenu(title);
    for (const Card& workload : workloadCards())
        add(menu, plainCaption(workload.title), {}, [&session, &workload, atSelection] {
            deliver(session, workload.cargo, atSelection ? session.selection() : Selection());
        });
    if (!atSelection) return;
    QObject::connect(parent, &QMenu::aboutToShow, menu, [menu, &session] {
        menu->setEnabled(session.selection().kind == Selection::Kind::Domain || !session.selection().server.empty());
    });
}

void addPoolMenu(QMenu* parent, Session& session) {
    QMenu* menu = parent->addMenu("Add P&ool");
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &session] {
        menu->clear();
        if (!session.frame()->catalogue) return;
        for (const Card& card : machineCards(*session.frame()->catalogue))
            add(menu, plainCaption(card.title + '\t' + card.detail), {},
                [&session, card] { deliver(session, card.cargo, session.selection()); });
    });
}

/// `Part of a gang` for `part-of-a-gang.yaml`.
QString captionOfFile(QString name) {
    name = name.section('.', 0, 0).replace('-', ' ');
    for (const char* proper : {"DaemonSet", "HyperNode", "NUMA"}) name.replace(proper, proper, Qt::CaseInsensitive);
    return name.left(1).toUpper() + name.mid(1);
}

/// Each folder of samples/ is a submenu.
void addSamplesMenu(QMenu* parent, FileCommands& files) {
    std::map<QString, QMenu*> menus{{"", parent->addMenu("Sa&mples")}};
    std::vector<manifest::BuiltinFile> samples = manifest::builtinFilesUnder("samples/");
    std::ranges::stable_sort(samples, {}, [](const auto& file) { return std::ranges::count(file.path, '/'); });
    for (const manifest::BuiltinFile& file : samples) {
        const QStringList path = qstr(file.path).split('/');
        const QString folder = path.size() > 2 ? path[1] : "";
        if (!menus.contains(folder)) menus[folder] = menus[""]->addMenu(captionOfFile(folder));
        add(menus[folder], captionOfFile(path.back()), {}, [&files, file] { files.openSample(file.path); });
    }
}

void addPackingMenu(QMenu* parent, Session& session) {
    addChoice(
        parent, "&GPU Packing", {"As &kube-scheduler Scores", "What If: Least &Fragmentation", "What If: &Best Fit"},
        [&session] {
            const manifest::Packing packing = manifest::packingOf(session.document());
            return packing ? 1 + static_cast<int>(*packing) : 0;
        },
        [&session](int index) {
            setPacking(session,
                       index == 0 ? manifest::Packing() : static_cast<api::PackingArguments::Strategy>(index - 1));
        });
}

void addAutoscalerMenu(QMenu* parent, Session& session) {
    using api::Autoscaling;
    const auto settings = [&session] { return session.document().scenario().autoscaling; };
    addChoice(
        parent, "A&utoscaler", {kAutoscalerNames.begin(), kAutoscalerNames.end()},
        [settings] { return static_cast<int>(settings().model); },
        [&session](int model) { setAutoscaler(session, static_cast<Autoscaling::Model>(model)); });
    addChoice(
        parent, "E&xpander", {kExpanders.begin(), kExpanders.end()},
        [settings] { return settings().expanders.empty() ? -1 : static_cast<int>(settings().expanders.front()); },
        [&session](int expander) { setExpander(session, static_cast<Autoscaling::Expander>(expander)); });
    QAction* aware = add(parent, "Autoscaler Sees &Claims", {},
                         [&session, settings] { setDraAware(session, !settings().draAware); });
    aware->setCheckable(true);
    QObject::connect(parent, &QMenu::aboutToShow, aware, [aware, settings] { aware->setChecked(settings().draAware); });
}

constexpr const char* kGuide = R"(<table cellspacing=6>
<tr><td><b>Add a workload</b><td>Drag it from the left, drop a YAML file, or paste YAML
<tr><td><b>Pin it</b><td>Drop it on a rack or a server
<tr><td><b>Add a pool</b><td>Drag a machine from the left; Ctrl+E edits it
<tr><td><b>Break something</b><td>Right-click it, or select it and press F
<tr><td><b>Look closer</b><td>Wheel, double-click or Enter; Escape goes up
<tr><td><b>Move around</b><td>Drag the canvas, or use the arrow keys
<tr><td><b>Time</b><td>Space plays; comma and full stop step; with Ctrl they jump
</table>)";

} // namespace

QList<QAction*> MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu("&File");
    QAction* open = add(menu, "&Open…", QKeySequence::Open, [this] { m_files.openFiles(); });
    open->setIconText("Open");
    add(menu, "Open &Folder…", {}, [this] { m_files.openFolder(); });
    addSamplesMenu(menu, m_files);
    add(menu, "&Import Cluster…", {}, [this] { m_files.importCluster(); });
    add(menu, "Import &Jobs from CSV…", {}, [this] { m_files.importJobs(); });
    add(menu, "A&pply Files Now…", {}, [this] { m_files.applyFiles(); });
    menu->addSeparator();
    QAction* save = add(menu, "&Save", QKeySequence::Save, [this] { m_files.save(); });
    add(menu, "Save &As…", QKeySequence("Ctrl+Shift+S"), [this] { m_files.saveAs(); });
    menu->addMenu(m_files.makeExportMenu(canvas()))->menu()->addAction(m_exportCsv);
    menu->addSeparator();
    add(menu, "&Quit", QKeySequence("Ctrl+Q"), [this] { close(); });
    return {open, save};
}

QList<QAction*> MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu("&Edit");
    QAction* undo = m_session.undoStack().createUndoAction(this, "&Undo");
    QAction* redo = m_session.undoStack().createRedoAction(this, "&Redo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    menu->addActions({undo, redo});
    menu->addSeparator();
    add(menu, "&Paste YAML", QKeySequence::Paste, [this] {
        const QMimeData* pasted = QApplication::clipboard()->mimeData();
        if (const auto cargo = pasted ? Cargo::from(*pasted) : std::nullopt) deliver(m_session, *cargo);
    });
    addWorkloadMenu(menu, "&Add Workload", m_session, false);
    addWorkloadMenu(menu, "Add Workload &Here", m_session, true);
    addPoolMenu(menu, m_session);
    m_offers->fillMenu(*menu->addMenu("Add a Stock &Cluster"));
    menu->addSeparator();
    add(menu, "&Edit the Selection", QKeySequence("Ctrl+E"), [this] { Q_EMIT m_session.formWanted(); });
    add(menu, "Select &Its Pool", Qt::Key_P, [this] {
        if (const auto pool = poolBehind(*m_session.frame(), m_session.selection())) m_session.select(*pool);
    });
    add(menu, "&Fail or Repair", Qt::Key_F, [this] { perform(m_session, Gesture::Role::Health); });
    add(menu, "&Delete Pod, Workload or Pool", QKeySequence::Delete,
        [this] { perform(m_session, Gesture::Role::Delete); });
    addFixMenus(*menu, m_session);
    QMenu* gestures = menu->addMenu("&Selection");
    connect(menu, &QMenu::aboutToShow, this, [this, gestures] {
        gestures->clear();
        addGestures(*gestures, m_session);
        gestures->setEnabled(!gestures->isEmpty());
    });
    return {undo, redo};
}

void MainWindow::addViewMenu(QWidget& findBox) {
    QMenu* menu = menuBar()->addMenu("&View");
    menu->addActions(m_views->actions());
    menu->addSeparator();
    add(menu, "&Find", QKeySequence("Ctrl+K"), [&findBox] { findBox.setFocus(); });
    m_canvasPanel->selectorAction()->setShortcut(QKeySequence("Ctrl+L"));
    menu->addAction(m_canvasPanel->selectorAction());
    menu->addSeparator();
    const auto zoom = [this](double factor) {
        view() == View::Tenants ? m_tenants->charts().zoom(factor) : canvasOnShow().zoomAtCentre(factor);
    };
    add(menu, "Zoom &In", {}, [zoom] { zoom(1.5); })->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    add(menu, "Zoom &Out", Qt::Key_Minus, [zoom] { zoom(1 / 1.5); });
    add(menu, "Fit &All", Qt::Key_0,
        [this] { view() == View::Tenants ? m_tenants->charts().showAll() : canvasOnShow().viewport().fit(); });
    add(menu, "&Enter the Selection\tEnter", {}, [this] { canvasOnShow().enterSelection(); });
    add(menu, "Go &Up", Qt::Key_Escape,
        [this] { canvasOnShow().isVisible() ? canvasOnShow().goUp() : m_session.select({}); });
    menu->addSeparator();
    QStringList colourings;
    for (const QString name : kColourByNames) colourings += name.left(1).toUpper() + name.mid(1);
    addChoice(
        menu, "&Colour By", colourings, [this] { return static_cast<int>(canvasOnShow().colourBy()); },
        [this](int mode) { canvasOnShow().setColourBy(static_cast<ColourBy>(mode)); });
    QStringList plots;
    for (const PlotWords& plot : kPlots) plots += plot.meaning;
    addChoice(
        menu, "C&hart", plots, [this] { return static_cast<int>(m_charts->plot()); },
        [this](int plot) { m_charts->setPlot(static_cast<Plot>(plot)); });
    addChoice(
        menu, "&Theme", {"&Light", "&Dark"}, [] { return static_cast<int>(theme().kind); },
        [](int kind) { applyTheme(static_cast<ThemeKind>(kind)); });
}

void MainWindow::addSimulationMenu() {
    QMenu* menu = menuBar()->addMenu("&Simulation");
    add(menu, "&Play or Pause", Qt::Key_Space, [this] { m_player.setPlaying(!m_player.playing()); });
    const auto addMove = [&](const char* text, const char* keys, Session::Move move) {
        add(menu, text, QKeySequence(keys), [this, move] {
            m_player.setPlaying(false);
            m_session.move(move);
        });
    };
    addMove("Step &Forward", ".", Session::Move::StepForward);
    addMove("Step &Back", ",", Session::Move::StepBack);
    addMove("&Next Event", "Ctrl+.", Session::Move::NextEvent);
    addMove("P&revious Event", "Ctrl+,", Session::Move::PreviousEvent);
    add(menu, "Go to the S&tart", QKeySequence("Ctrl+Home"), [this] { m_session.seek(Time(0)); });
    add(menu, "Go to the &End", QKeySequence("Ctrl+End"), [this] { m_session.seek(m_session.outlook().end); });
    add(menu, "F&aster", Qt::Key_BracketRight, [this] { m_player.setSpeed(m_player.speed() + 1); });
    add(menu, "&Slower", Qt::Key_BracketLeft, [this] { m_player.setSpeed(m_player.speed() - 1); });
    add(menu, "Stop &Working It Out", {}, [this] { m_session.cancel(); });
    menu->addSeparator();

    QStringList modes;
    for (const HealthMode& mode : kHealthModes) modes += mode.name;
    addChoice(
        menu, "Device &Health", modes, [this] { return static_cast<int>(m_session.frame()->deviceHealth); },
        [this](int mode) { setDeviceHealth(m_session, static_cast<api::DeviceHealth>(mode)); });
    QStringList versions;
    for (int minor = api::kOldestMinor; minor <= api::kNewestMinor; ++minor) versions += qformat("1.{}", minor);
    addChoice(
        menu, "&Kubernetes Version", versions,
        [this] { return m_session.frame()->kubernetesMinor - api::kOldestMinor; },
        [this](int index) { setKubernetesMinor(m_session, api::kOldestMinor + index); });
    addPackingMenu(menu, m_session);
    menu->addSeparator();
    addAutoscalerMenu(menu, m_session);
}

void MainWindow::addTenantsMenu() {
    QMenu* menu = menuBar()->addMenu("&Tenants");
    connect(menu, &QMenu::aboutToShow, m_tenants, &TenantsPanel::refresh);
    connect(menu, &QMenu::triggered, this, [this] { showView(View::Tenants); });
    add(menu, "Edit a &Quota or Weight\tEnter", {}, [this] {
        showView(View::Tenants);
        m_tenants->tree().editTerm();
    });
    menu->addSeparator();
    menu->addAction(m_tenants->turns().fairShareAction());
    add(menu, "&Longer Half-Life", {}, [this] { m_tenants->turns().stepHalfLife(1); });
    add(menu, "&Shorter Half-Life", {}, [this] { m_tenants->turns().stepHalfLife(-1); });
    menu->addSeparator();
    menu->addAction(m_exportCsv);
    connect(m_exportCsv, &QAction::triggered, this, [this] { m_files.exportTenants(); });
}

void MainWindow::addReviewMenus() {
    m_review->fillMenu(*menuBar()->addMenu("&Review"));
    m_compare->fillMenu(*menuBar()->addMenu("&Compare"));
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu("&Help");
    add(menu, "&Mouse and Keys", QKeySequence::HelpContents,
        [this] { QMessageBox::about(this, "Mouse and Keys", kGuide); });
    add(menu, "&About Stowage", {}, [this] {
        QMessageBox::about(this, "About Stowage",
                           "Stowage " + QApplication::applicationVersion() +
                               "\nA desktop planner for Kubernetes GPU clusters.\n\nIts source is under the Apache "
                               "License 2.0. This program links Qt Charts, so it is distributed under the GPLv3.");
    });
}

} // namespace stowage::desktop
