#pragma once

#include "views/compare/baseline.hpp"
#include "views/compare/busy_bar.hpp"
#include "views/compare/schedulers/scheduler_runs.hpp"

#include <QWidget>

class QMenu;
class QStackedWidget;
class QTabWidget;

namespace stowage::views {

class Canvas;
class FigureTable;
class Headlines;
class Legend;
class RowList;
class SitePicture;
class TimeChart;

/// The Compare view: a fork of the document beside the document, on one clock; or its work under every scheduler.
class ComparePanel : public QWidget {
    Q_OBJECT

public:
    /// `lead` goes at the left of its top row.
    ComparePanel(Session& session, QWidget* lead);

    Baseline& baseline() { return m_baseline; }
    SchedulerRuns& schedulers() { return m_schedulers; }
    void compareSchedulers();
    /// B's. Null while nothing is compared.
    Canvas* canvas() const { return m_canvas; }
    void fillMenu(QMenu& menu);

Q_SIGNALS:
    /// It should be on show.
    void wanted();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void makeActions();
    QWidget* makeInvitation();
    QWidget* makeTables();
    QWidget* makeChart();
    /// The second canvas is there only while there is something to compare, since it works on every frame.
    void showBaseline();
    void showBoth(const SideBySidePtr& both);
    void showChart();
    QWidget* makeSchedulersPage();
    void choosePage();
    void exportSchedulers();

    Session& m_session;
    Baseline m_baseline;
    SchedulerRuns m_schedulers;
    bool m_prefersSchedulers = false; ///< While both comparisons are open.
    SideBySidePtr m_both;
    QAction *m_fork = nullptr, *m_open = nullptr, *m_toEnd = nullptr, *m_revert = nullptr, *m_end = nullptr;
    QAction *m_everyScheduler = nullptr, *m_export = nullptr;
    ElidedLabel* m_news;
    QStackedWidget* m_pages;
    QWidget* m_pictures;
    ElidedLabel* m_titleOfA;
    ElidedLabel* m_titleOfB;
    Canvas* m_canvas = nullptr;
    SitePicture* m_picture = nullptr;
    Headlines* m_headlines;
    QTabWidget* m_tabs;
    FigureTable* m_figures;
    FigureTable* m_tenants;
    RowList* m_workloads;
    RowList* m_edits;
    TimeChart* m_chart;
    Legend* m_legend;
};

} // namespace stowage::views
