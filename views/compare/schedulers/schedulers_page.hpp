#pragma once

#include "views/compare/schedulers/manifests_page.hpp"

class QStackedWidget;
class QTabWidget;

namespace stowage::views {

class Legend;
class Scoreboard;
class SetupPage;
class StandingsTable;
class TimeChart;

/// The document's work under every scheduler, side by side.
class SchedulersPage : public QWidget {
public:
    SchedulersPage(Session& session, SchedulerRuns& runs);

    ManifestsPage& manifests() { return *m_manifests; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeMessage();
    QWidget* makeChart();
    void showStandings(const StandingsPtr& standings);
    /// In place of the results.
    void showMessage(const QString& title, const QString& text, bool offersAnotherRun);
    void showChart();

    SchedulerRuns& m_runs;
    StandingsPtr m_standings;
    QStackedWidget* m_pages;
    QLabel* m_title = nullptr;
    QLabel* m_text = nullptr;
    QWidget* m_again = nullptr;
    Scoreboard* m_scoreboard;
    QTabWidget* m_tabs;
    StandingsTable* m_figures;
    StandingsTable* m_tenants;
    StandingsTable* m_workloads;
    SetupPage* m_setup;
    SetupPage* m_losses;
    ManifestsPage* m_manifests;
    QComboBox* m_plots;
    TimeChart* m_chart;
    Legend* m_legend;
};

} // namespace stowage::views
