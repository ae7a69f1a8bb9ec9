#pragma once

#include "engine/analysis/planner/supervision.hpp"
#include "views/jobs/job_queue.hpp"

#include <QObject>

namespace stowage::views {

namespace planner = analysis::planner;

/// A search, and what it has found so far.
class PlanRun : public QObject {
    Q_OBJECT

public:
    void start(const manifest::Document& document);
    /// Keeps what it has found. Neither this nor `clear` waits for the search to end.
    void stop();
    void clear();

    bool isRunning() const { return m_isRunning; }
    bool wasStopped() const { return m_wasStopped; }
    const manifest::Document& document() const { return m_document; }
    const planner::Progress& progress() const { return m_progress; }
    /// By cost.
    const std::vector<planner::Design>& designs() const { return m_designs; }
    const std::optional<planner::Answer>& answer() const { return m_answer; }
    const Notices& faults() const { return m_faults; }

Q_SIGNALS:
    void progressed();
    void changed();

private:
    JobQueue::Reply search(const manifest::Document& document, const RunningJob& job);
    void add(const planner::Design& design);

    bool m_isRunning = false;
    bool m_wasStopped = false;
    manifest::Document m_document;
    planner::Progress m_progress;
    std::vector<planner::Design> m_designs;
    std::optional<planner::Answer> m_answer;
    Notices m_faults;
    JobQueue m_jobs;
};

} // namespace stowage::views
