#pragma once

#include "engine/analysis/schedulers/contest.hpp"
#include "views/compare/other_document.hpp"

namespace stowage::views {

using StandingsPtr = std::shared_ptr<const analysis::schedulers::Report>;

/// Runs the session's document under every scheduler, in jobs of its own, and again after each edit.
class SchedulerRuns : public QObject {
    Q_OBJECT

public:
    explicit SchedulerRuns(Session& session);

    void open();
    void close();
    bool isOpen() const { return m_isOpen; }
    /// It works only while someone looks.
    void setWatched(bool isWatched);
    void cancel();
    bool idle() const { return m_jobs.idle() && m_exports.idle() && !m_isAsking; }

    /// Null unless they are of the document as it stands.
    StandingsPtr standings() const { return m_isCurrent ? m_standings : nullptr; }
    /// Into a folder that is new or empty.
    void exportTo(const QString& folder);

Q_SIGNALS:
    void finished(const stowage::views::StandingsPtr& standings);
    /// It could not be done, or with no faults it was stopped.
    void failed(const stowage::Notices& faults);
    /// An empty text says that the work has ended.
    void busy(const QString& text);
    void exported(const QString& folder);
    void closed();

private:
    void follow();
    JobQueue::Reply run(const manifest::Document& document, const RunningJob& job);
    void keep(StandingsPtr standings);

    Session& m_session;
    StandingsPtr m_standings;
    bool m_isOpen = false;
    bool m_isWatched = false;
    bool m_isDue = false; ///< No run of the document as it stands has been begun.
    bool m_isCurrent = false;
    bool m_isAsking = false;
    JobQueue m_exports;
    JobQueue m_jobs;
};

} // namespace stowage::views
