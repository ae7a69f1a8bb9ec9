#pragma once

#include "engine/analysis/planner/supervision.hpp"

#include <QObject>

#include <list>
#include <thread>

namespace stowage::views {

namespace planner = analysis::planner;

/// A search on threads of its own, and what it has found so far.
class PlanRun : public QObject {
    Q_OBJECT

public:
    ~PlanRun() override;

    void start(const manifest::Document& document);
    /// Keeps what it has found. Neither this nor `clear` waits for the threads.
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
    struct Task {
        std::atomic<bool> isCancelled = false;
        std::atomic<bool> hasEnded = false;
        std::jthread thread;
    };

    void search(const manifest::Document& document, Task& task, int number);
    /// From the search's threads. It is dropped if that search has been stopped.
    void post(int number, std::function<void()> work);
    void add(const planner::Design& design);

    int m_number = 0;
    bool m_isRunning = false;
    bool m_wasStopped = false;
    manifest::Document m_document;
    planner::Progress m_progress;
    std::vector<planner::Design> m_designs;
    std::optional<planner::Answer> m_answer;
    Notices m_faults;
    std::list<Task> m_tasks;
};

} // namespace stowage::views
