#pragma once

#include "app/desktop/file_commands.hpp"
#include "views/canvas/canvas_panel.hpp"
#include "views/charts/charts_panel.hpp"
#include "views/session/player.hpp"
#include "views/tenants/tenants_panel.hpp"

#include <QActionGroup>
#include <QMainWindow>

namespace stowage::views {
class ComparePanel;
class LessonBar;
class OfferBar;
class PlanPanel;
class ReviewPanel;
class StartPage;
} // namespace stowage::views

namespace stowage::desktop {

enum class View : std::uint8_t { Cluster, Tenants, Review, Compare, Plan };
/// In that order, as the switch and the View menu have them. `--view` takes them in lower case.
[[maybe_unused]] constexpr std::array kViewNames{"C&luster", "Te&nants", "Revie&w", "Co&mpare", "&Plan"};

/// Puts the views of one session together.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(views::Session& session);

    views::Canvas& canvas() { return m_canvasPanel->canvas(); }
    void showView(View view);
    /// Runs those files beside the open document.
    void compareWith(const QStringList& paths);
    void compareSchedulers();
    /// Answers the document's Plan.
    void findPools();
    /// Large type, and only the panels that a class looks at.
    void present() { m_present->setChecked(true); }
    void showStartPage();
    views::LessonBar& lesson() { return *m_lesson; }
    /// Whether the engine has answered every view.
    bool idle() const;
    /// The next document opens at a time that was asked for, even if it is a snapshot.
    void keepOpeningTime() { m_keepsOpeningTime = true; }
    /// From now on, bad input is shown in a dialog, and one asks how to render what leaves that open.
    void reportRefusals();
    /// From now on, edits are autosaved into that folder, and what an earlier run left there is offered.
    void keepWorkSafe(const QString& folder);

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* makeSidePanel();
    QWidget* makeBody();
    QWidget* makeLargeCaption();
    void followLesson();
    void hideStartPage();
    void focusView();
    View view() const;
    /// B's while two runs are compared.
    views::Canvas& canvasOnShow();
    void openAsRecorded();
    void showTitle();

    // In menus.cpp. The first two return the commands that also get a button.
    QList<QAction*> addFileMenu();
    QList<QAction*> addEditMenu();
    void addViewMenu(QWidget& findBox);
    void addTenantsMenu();
    void addPanelMenus();
    void addHelpMenu();

    views::Session& m_session;
    views::Player m_player;
    FileCommands m_files;
    QActionGroup* m_views;
    QAction* m_changeRendering = nullptr;
    QAction* m_exportCsv;
    views::CanvasPanel* m_canvasPanel;
    views::ChartsPanel* m_charts;
    views::TenantsPanel* m_tenants;
    views::ReviewPanel* m_review;
    views::ComparePanel* m_compare;
    views::PlanPanel* m_plan;
    views::OfferBar* m_offers;
    views::LessonBar* m_lesson;
    views::StartPage* m_start = nullptr;
    QAction* m_present;
    bool m_keepsOpeningTime = false;
};

} // namespace stowage::desktop
