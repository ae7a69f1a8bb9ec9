#include "app/desktop/main_window.hpp"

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
#include <QSplitter>

namespace stowage::desktop {
namespace {

using namespace views;

struct Pane {
    QWidget* widget;
    int size;
    int stretch;
};

QSplitter* makeSplitter(Qt::Orientation orientation, std::initializer_list<Pane> panes) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const Pane& pane : panes) {
        splitter->addWidget(pane.widget);
        splitter->setStretchFactor(splitter->count() - 1, pane.stretch);
        sizes += pane.size;
    }
    splitter->setSizes(sizes);
    return splitter;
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
    : m_session(session), m_player(session), m_files(*this, session), m_canvasPanel(new CanvasPanel(session)),
      m_charts(new ChartsPanel(session)) {
    setWindowIcon(QIcon(":/stowage/stowage.svg"));
    QList<QAction*> commands = addFileMenu();
    commands += addEditMenu();
    auto* header = new HeaderBar(session, commands);
    addViewMenu(header->findBox());
    addSimulationMenu();
    addHelpMenu();

    auto* content = new QWidget;
    auto* layout = makeLayout<QVBoxLayout>(content);
    layout->addWidget(header);
    layout->addWidget(makeBody(), 1);
    layout->addWidget(new TimeBar(session, m_player));
    setCentralWidget(content);
    canvas().setFocus();

    connect(&header->findBox(), &FindBox::chosen, this, [this] { canvas().setFocus(); });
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
    return makeSplitter(Qt::Horizontal,
                        {{makeSidePanel(), 232, 0}, {middle, 600, 1}, {new Inspector(m_session), 336, 0}});
}

void MainWindow::reportRefusals() {
    connect(&m_session, &Session::refused, this, [this](const QString& title, const Notices& faults) {
        m_player.setPlaying(false);
        m_files.report(title, listed(faults));
    });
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
