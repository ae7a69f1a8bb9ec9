#pragma once

#include "views/compare/busy_bar.hpp"
#include "views/compare/figure_table.hpp"
#include "views/compare/other_document.hpp"
#include "views/review/review_rows.hpp"

namespace stowage::views {

/// What changed from an earlier snapshot to the open one. It is worked out in jobs of its own.
class ChangesPage : public QWidget {
public:
    /// `choose` gets a button.
    ChangesPage(Session& session, QAction* choose);

    void diffAgainst(const QStringList& paths);
    void diffAgainst(DocumentPtr earlier, const QString& name);
    /// Its words and its tenant narrow the objects.
    void setFilter(const review::Filter& filter);
    bool idle() const { return m_jobs.idle(); }

private:
    using DiffPtr = std::shared_ptr<const review::SnapshotDiff>;

    void begin(DocumentReader readEarlier, const QString& name);
    void setDiff(DiffPtr diff, const QString& name);
    void listObjects();
    void stop();

    Session& m_session;
    DiffPtr m_diff;
    review::Filter m_filter;
    std::shared_ptr<const std::vector<const review::Difference*>> m_listed;
    BusyBar* m_busy;
    ElidedLabel* m_title;
    FigureTable* m_figures = new FigureTable("Figures before and after");
    RowList* m_objects = new RowList("Objects that changed", "No changed object to show");
    QWidget* m_body;
    bool m_wantsDiff = false;
    JobQueue m_jobs;
};

} // namespace stowage::views
