#include "app/desktop/main_window.hpp"

#include "app/desktop/changed_file_bar.hpp"
#include "app/desktop/recovery_bar.hpp"
#include "app/desktop/remembered.hpp"
#include "app/desktop/rendered_bar.hpp"
#include "app/desktop/simulation_menu.hpp"
#include "engine/manifest/edits/refresh.hpp"
#include "views/compare/compare_panel.hpp"
#include "views/header/header_bar.hpp"
#include "views/header/left_out_banner.hpp"
#include "views/import/offer_bar.hpp"
#include "views/inspector/fix_finder.hpp"
#include "views/inspector/inspector.hpp"
#include "views/lesson/caption.hpp"
#include "views/lesson/lesson_bar.hpp"
#include "views/lists/lists_panel.hpp"
#include "views/palette/palette.hpp"
#include "views/plan/plan_editor.hpp"
#include "views/plan/plan_panel.hpp"
#include "views/review/review_panel.hpp"
#include "views/session/drafts.hpp"
#include "views/start/start_page.hpp"
#include "views/theme/text.hpp"
#include "views/timebar/time_bar.hpp"
#include "views/tree/topology_tree.hpp"

#include <QAbstractButton>
#include <QCloseEvent>
#include <QDir>
#include <QFileInfo>
#include <QIcon>
#include <QKeyEvent>
#include <QMenuBar>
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
    for (const char* name : kViewNames) {
        QAction* view = views->addAction(name);
        view->setCheckable(true);
        view->setShortcut(QKeySequence(qformat("Ctrl+{}", views->actions().size())));
    }
    views->actions().front()->setChecked(true);
    return views;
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
      m_tenants(new TenantsPanel(session, makeSwitch(*m_views), m_exportCsv)),
      m_review(new ReviewPanel(session, makeSwitch(*m_views))),
      m_compare(new ComparePanel(session, makeSwitch(*m_views))), m_plan(new PlanPanel(session, makeSwitch(*m_views))),
      m_offers(new OfferBar(session)), m_lesson(new LessonBar(session)),
      m_present(new QAction("Presentation Mo&de", this)) {
    m_present->setCheckable(true);
    m_present->setShortcut(Qt::Key_F5);
    setWindowIcon(QIcon(":/stowage/stowage.svg"));
    QList<QAction*> commands = addFileMenu();
    commands += addEditMenu();
    auto* header = new HeaderBar(session, commands);
    addViewMenu(header->findBox());
    fillSimulationMenu(menuBar()->addMenu("&Simulation"), session, m_player);
    addTenantsMenu();
    addPanelMenus();
    addHelpMenu();

    auto* content = new QWidget;
    auto* layout = makeLayout<QVBoxLayout>(content);
    layout->addWidget(header);
    layout->addWidget(makeChangedFileBar(session, m_files));
    layout->addWidget(makeRenderedBar(session, m_changeRendering));
    layout->addWidget(m_start);
    layout->addWidget(new LeftOutBanner(session));
    layout->addWidget(m_offers);
    layout->addWidget(m_lesson);
    layout->addWidget(makeBody(), 1);
    layout->addWidget(makeLargeCaption());
    m_start->hide();
    layout->addWidget(new TimeBar(session, m_player));
    setCentralWidget(content);
    canvas().setFocus();

    connect(&header->findBox(), &FindBox::chosen, this, [this] {
        showView(View::Cluster);
        canvas().setFocus();
    });
    connect(m_offers, &OfferBar::reviewWanted, this, [this] { showView(View::Review); });
    connect(m_review, &ReviewPanel::wanted, this, [this] { showView(View::Review); });
    connect(m_review, &ReviewPanel::canvasWanted, this, [this] { showView(View::Cluster); });
    connect(m_compare, &ComparePanel::wanted, this, [this] { showView(View::Compare); });
    connect(m_plan, &PlanPanel::wanted, this, [this] { showView(View::Plan); });
    connect(m_plan, &PlanPanel::designOpened, this, [this] { showView(View::Cluster); });
    connect(&Drafts::of(session), &Drafts::wanted, this,
            [this](const QString& subject) { showView(subject == kPlanDraft ? View::Plan : View::Cluster); });
    followLesson();
    connect(m_start, &StartPage::dismissed, this, &MainWindow::hideStartPage);
    connect(&session, &Session::opened, this, &MainWindow::hideStartPage);
    connect(&session, &Session::opened, this, &MainWindow::openAsRecorded);
    connect(&session, &Session::opened, this, &MainWindow::showTitle);
    connect(&session, &Session::openWanted, this, [this](const QStringList& paths) { m_files.open(paths); });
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
    struct Page {
        QWidget* side;
        QWidget* centre;
        QWidget* right;
        QWidget* focus;
    };
    QWidget* palette = makeSidePanel();
    auto* inspector = new Inspector(m_session);
    connect(m_lesson, &LessonBar::sceneWanted, inspector, &Inspector::showDetails);
    // In the order of View.
    const std::vector<Page> pages{{palette, middle, inspector, &canvas()},
                                  {&m_tenants->turns(), m_tenants, inspector, m_tenants},
                                  {m_review->side(), m_review, inspector, m_review},
                                  {palette, m_compare, inspector, m_compare},
                                  {&m_plan->designList(), m_plan, &m_plan->editor(), m_plan}};
    auto *side = new QStackedWidget, *centre = new QStackedWidget, *right = new QStackedWidget;
    for (const Page& page : pages)
        for (const auto& [stack, widget] : {std::pair(side, page.side), {centre, page.centre}, {right, page.right}})
            if (stack->indexOf(widget) < 0) stack->addWidget(widget);
    const auto hideExtras = [this, side, below] {
        side->setHidden(m_present->isChecked() && view() == View::Cluster);
        below->setHidden(m_present->isChecked());
        m_tenants->charts().setHidden(m_present->isChecked());
    };
    connect(m_present, &QAction::toggled, this, hideExtras);
    connect(m_views, &QActionGroup::triggered, this, [this, pages, side, centre, right, hideExtras] {
        const Page& page = pages[static_cast<std::size_t>(view())];
        side->setCurrentWidget(page.side);
        centre->setCurrentWidget(page.centre);
        right->setCurrentWidget(page.right);
        hideExtras();
        page.focus->setFocus();
        m_offers->noteReviewing(view() == View::Review);
    });
    QWidget* body = makeSplitter(Qt::Horizontal, {{side, 232, 0}, {centre, 600, 1}, {right, 336, 0}});
    // Or else it would be that of the tallest page, and a lesson above it would push the time bar off a small screen.
    body->setMinimumHeight(280);
    return body;
}

QWidget* MainWindow::makeLargeCaption() {
    QWidget* caption = makeCaption(m_session);
    caption->hide();
    connect(m_present, &QAction::toggled, caption, &QWidget::setVisible);
    return caption;
}

void MainWindow::followLesson() {
    connect(m_present, &QAction::toggled, m_lesson, &LessonBar::setLargeType);
    connect(&m_session, &Session::opened, this, [this] {
        if (manifest::lessonOf(m_session.document())) canvas().setColourBy(ColourBy::Workload);
    });
    connect(m_lesson, &LessonBar::sceneWanted, this, [this](const QString& name, const QString& devices) {
        m_player.setPlaying(false);
        showView(name == "tenants" ? View::Tenants : View::Cluster);
        m_canvasPanel->lightUp(devices);
        focusView();
    });
    connect(m_lesson, &LessonBar::focusGivenUp, this, &MainWindow::focusView);
    m_files.isMidLesson = [this] { return m_lesson->hasChangedCluster(); };
    connect(m_lesson, &LessonBar::focusWanted, this,
            [this](bool onServer) { onServer ? canvas().enterSelection() : canvas().viewport().fit(); });
}

void MainWindow::showStartPage() {
    m_start->setRecent(recentlyOpened());
    m_start->show();
}

void MainWindow::focusView() {
    m_views->checkedAction()->trigger();
}

void MainWindow::hideStartPage() {
    if (m_start->isAncestorOf(focusWidget())) focusView();
    m_start->hide();
}

void MainWindow::findPools() {
    m_plan->start();
}

View MainWindow::view() const {
    return static_cast<View>(m_views->actions().indexOf(m_views->checkedAction()));
}

void MainWindow::showView(View wanted) {
    if (wanted != view()) m_views->actions().at(static_cast<int>(wanted))->trigger();
}

void MainWindow::compareWith(const QStringList& paths) {
    m_compare->baseline().open(paths);
    showView(View::Compare);
}

void MainWindow::compareSchedulers() {
    m_compare->compareSchedulers();
}

bool MainWindow::idle() const {
    return m_session.idle() && m_compare->baseline().idle() && m_compare->schedulers().idle() &&
           FixFinder::of(m_session).isIdle() && !m_plan->isBusy() && m_lesson->idle();
}

Canvas& MainWindow::canvasOnShow() {
    return view() == View::Compare && m_compare->canvas() ? *m_compare->canvas() : canvas();
}

void MainWindow::openAsRecorded() {
    if (std::exchange(m_keepsOpeningTime, false) || manifest::lessonOf(m_session.document())) return;
    const std::optional<Time> time = manifest::openingTime(m_session.document());
    if (time && *time != m_session.frame()->time) m_session.seek(*time);
}

void MainWindow::reportRefusals() {
    connect(&m_session, &Session::refused, this, [this](const QString& title, const Notices& faults) {
        m_player.setPlaying(false);
        m_files.report(title, listed(faults));
    });
    connect(&m_session, &Session::renderQuestionArose, this, std::bind_front(&FileCommands::askHowToRender, &m_files));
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
    if (const auto lesson = manifest::lessonOf(m_session.document()); lesson && paths.isEmpty())
        name = "Lesson: " + qstr(lesson->title);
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
