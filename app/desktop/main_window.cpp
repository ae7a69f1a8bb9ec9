#include "app/desktop/main_window.hpp"

#include "app/desktop/recovery_bar.hpp"
#include "views/header/header_bar.hpp"
#include "views/inspector/inspector.hpp"
#include "views/lists/lists_panel.hpp"
#include "views/palette/palette.hpp"
#include "views/theme/text.hpp"
#include "views/timebar/time_bar.hpp"
#include "views/tree/topology_tree.hpp"

#include <QAbstractButton>
#include <QCloseEvent>
#include <QDir>
#include <QFileInfo>
#include <QIcon>
#include <QKeyEvent>
#include <QStackedWidget>
#include <QToolButton>

namespace stowage::desktop {
namespace {

using namespace views;

/// A button for each view, of which the one on show is pressed.
QWidget* makeSwitch(const QActionGroup& views) {
    auto* both = new QWidget;
    auto* layout = makeLayout<QHBoxLayout>(both, {}, 2);
    for (QAction* view : views.actions()) {
        auto* button = new QToolButton;
        button->setDefaultAction(view);
        button->setProperty("view", true);
        button->setFont(fontOf(13, true));
        layout->addWidget(button);
    }
    return both;
}

QActionGroup* makeViews(QObject* parent) {
    auto* views = new QActionGroup(parent);
    for (const auto& [name, keys] : {std::pair("C&luster", "Ctrl+1"), {"Te&nants", "Ctrl+2"}}) {
        QAction* view = views->addAction(name);
        view->setCheckable(true);
        view->setShortcut(QKeySequence(keys));
    }
    views->actions().front()->setChecked(true);
    return views;
}

QStackedWidget* stacked(QWidget* first, QWidget* second) {
    auto* stack = new QStackedWidget;
    stack->addWidget(first);
    stack->addWidget(second);
    return stack;
}

QWidget* headed(const QString& heading, QWidget* content) {
    auto* section = new QWidget;
    setSurface(section, "window");
    QLabel* label = makeHeading(heading);
    label->setContentsMargins(14, 12, 0, 8);
    auto* layout = makeLayout<QVBoxLayout>(section);
    layout->addWidget(label);
    layout->addWidget(content, 1);
    return section;
}

} // namespace

MainWindow::MainWindow(Session& session)
    : m_session(session), m_player(session), m_files(*this, session), m_views(makeViews(this)),
      m_exportCsv(new QAction("&Export Tenants as CSV…", this)),
      m_canvasPanel(new CanvasPanel(session, makeSwitch(*m_views))), m_charts(new ChartsPanel(session)),
      m_tenants(new TenantsPanel(session, makeSwitch(*m_views), m_exportCsv)) {
    setWindowIcon(QIcon(":/stowage/stowage.svg"));
    QList<QAction*> commands = addFileMenu();
    commands += addEditMenu();
    auto* header = new HeaderBar(session, commands);
    addViewMenu(header->findBox());
    addSimulationMenu();
    addTenantsMenu();
    addHelpMenu();

    auto* content = new QWidget;
    auto* layout = makeLayout<QVBoxLayout>(content);
    layout->addWidget(header);
    layout->addWidget(makeBody(), 1);
    layout->addWidget(new TimeBar(session, m_player));
    setCentralWidget(content);
    canvas().setFocus();

    connect(&header->findBox(), &FindBox::chosen, this, [this] {
        showTenants(false);
        canvas().setFocus();
    });
    connect(&session, &Session::opened, this, &MainWindow::showTitle);
    connect(&session, &Session::openWanted, this, [this](const QStringList& paths) {
        if (m_files.mayDiscard()) m_session.open(paths);
    });
    connect(&session, &Session::saved, this, &MainWindow::showTitle);
    connect(&session.undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    setWindowTitle("Stowage");
}

QWidget* MainWindow::makeSidePanel() {
    auto* tree = new TopologyTree(m_session);
    connect(tree, &TopologyTree::entering, &canvas(), &Canvas::enterSelection);
    QWidget* palette = new Palette(m_session);
    QWidget* panel =
        makeSplitter(Qt::Vertical, {{palette, palette->sizeHint().height(), 0}, {headed("Topology", tree), 200, 1}});
    panel->setMinimumWidth(190);
    return panel;
}

QWidget* MainWindow::makeBody() {
    QWidget* below = makeSplitter(Qt::Horizontal, {{new ListsPanel(m_session), 520, 1}, {m_charts, 470, 1}});
    QWidget* middle = makeSplitter(Qt::Vertical, {{m_canvasPanel, 630, 1}, {below, 245, 1}});
    QStackedWidget* side = stacked(makeSidePanel(), &m_tenants->turns());
    QStackedWidget* centre = stacked(middle, m_tenants);
    connect(m_views, &QActionGroup::triggered, this, [this, side, centre] {
        for (QStackedWidget* stack : {side, centre}) stack->setCurrentIndex(showsTenants());
        showsTenants() ? m_tenants->setFocus() : canvas().setFocus();
    });
    return makeSplitter(Qt::Horizontal, {{side, 232, 0}, {centre, 600, 1}, {new Inspector(m_session), 336, 0}});
}

bool MainWindow::showsTenants() const {
    return m_views->actions().back()->isChecked();
}

void MainWindow::showTenants(bool shown) {
    if (shown != showsTenants()) m_views->actions().at(shown)->trigger();
}

void MainWindow::reportRefusals() {
    connect(&m_session, &Session::refused, this, [this](const QString& title, const Notices& faults) {
        m_player.setPlaying(false);
        m_files.report(title, listed(faults));
    });
}

void MainWindow::keepWorkSafe(const QString& folder) {
    QWidget* bar = makeRecoveryBar(m_session, folder, [this] { return m_files.mayDiscard(); });
    static_cast<QVBoxLayout*>(centralWidget()->layout())->insertWidget(1, bar);
}

void MainWindow::showTitle() {
    const QStringList& paths = m_session.paths();
    QString name = paths.isEmpty() ? "Sample: " + QFileInfo(m_session.sample()).completeBaseName()
                                   : QFileInfo(QDir::cleanPath(paths.front())).fileName();
    if (paths.size() > 1) name += qformat(" and {} more", paths.size() - 1);
    // Qt puts the mark of unsaved work at `[*]`, and reads two of them as text.
    setWindowTitle(name.replace("[*]", "[*][*]") + " [*]– Stowage");
    setWindowModified(!m_session.undoStack().isClean());
}

bool MainWindow::event(QEvent* event) {
    // Space plays and pauses, except where it is the only key that presses what has the focus.
    const bool pressable = qobject_cast<QAbstractButton*>(focusWidget()) || qobject_cast<QComboBox*>(focusWidget());
    if (event->type() != QEvent::ShortcutOverride || !pressable ||
        static_cast<QKeyEvent*>(event)->key() != Qt::Key_Space)
        return QMainWindow::event(event);
    event->accept();
    return true;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_files.mayDiscard());
}

} // namespace stowage::desktop
