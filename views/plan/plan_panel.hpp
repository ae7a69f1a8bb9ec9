#pragma once

#include "views/plan/choices.hpp"
#include "views/session/session.hpp"

#include <QWidget>

class QAction;
class QLabel;
class QMenu;
class QProgressBar;

namespace stowage::views {

class ElidedLabel;
class FrontierChart;
class PlanEditor;
class RowList;
class SheetView;

/// The Plan view: the frontier as the search fills it in, and what it says of each design.
class PlanPanel : public QWidget {
    Q_OBJECT

public:
    /// `lead` goes at the left of its top row.
    PlanPanel(Session& session, QWidget* lead);

    /// These two stand wherever the window puts them.
    QWidget& designList() { return *m_side; }
    PlanEditor& editor() { return *m_editor; }
    FrontierChart& chart() { return *m_chart; }

    void fillMenu(QMenu& menu);
    void start();
    bool isBusy() const { return m_isStarting || m_run.isRunning(); }
    const std::vector<ListedDesign>& choices() const { return m_choices; }
    /// As one step of Undo.
    void open(int choice);

Q_SIGNALS:
    /// One of its commands was given, so it should be on show.
    void wanted();
    void designOpened();

private:
    QWidget* makeStrip(QWidget* lead);
    QWidget* makeHeadline();
    QWidget* makeDetails();
    void showStatus();
    void showChoices();
    void choose(int choice);
    bool isStale() const;
    void askToExport();

    Session& m_session;
    PlanRun m_run;
    bool m_isStarting = false;
    std::vector<ListedDesign> m_choices;
    int m_chosen = -1;
    bool m_userHasChosen = false;
    std::vector<manifest::ManifestPtr> m_opened; ///< The document just after a design was opened.

    QAction* m_start;
    QAction* m_stop;
    QAction* m_open;
    QAction* m_export;
    QAction* m_demand;
    PlanEditor* m_editor;
    QWidget* m_side;
    RowList* m_list;
    QLabel* m_headline;
    QLabel* m_status;
    QProgressBar* m_progress;
    FrontierChart* m_chart;
    QWidget* m_details = nullptr;
    ElidedLabel* m_title;
    ElidedLabel* m_bill;
    SheetView* m_sheet;
};

} // namespace stowage::views
