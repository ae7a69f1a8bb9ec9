#include "views/compare/schedulers/scheduler_runs.hpp"

#include "engine/analysis/schedulers/reports.hpp"
#include "engine/files/new_folder.hpp"
#include "views/theme/text.hpp"

#include <QDeadlineTimer>
#include <QFile>

namespace stowage::views {

SchedulerRuns::SchedulerRuns(Session& session) : m_session(session) {
    connect(&session, &Session::opened, this, &SchedulerRuns::close);
    connect(&session, &Session::documentChanged, this, [this] {
        m_isDue = true;
        m_isCurrent = false;
        m_jobs.dropAll();
        follow();
    });
}

void SchedulerRuns::open() {
    m_isDue |= !m_isOpen || (!m_isCurrent && m_jobs.idle());
    m_isOpen = true;
    follow();
}

void SchedulerRuns::close() {
    if (!std::exchange(m_isOpen, false)) return;
    m_jobs.dropAll();
    keep(nullptr);
    Q_EMIT busy({});
    Q_EMIT closed();
}

void SchedulerRuns::setWatched(bool isWatched) {
    m_isWatched = isWatched;
    follow();
}

void SchedulerRuns::cancel() {
    m_jobs.cancelAll();
}

void SchedulerRuns::keep(StandingsPtr standings) {
    m_isCurrent = standings != nullptr;
    m_standings = std::move(standings);
}

void SchedulerRuns::follow() {
    if (!m_isOpen || !m_isWatched || !std::exchange(m_isDue, false)) return;
    m_isAsking = true;
    Q_EMIT busy("Translating the work");
    withDocument(m_session, this, [this](const DocumentPtr& document) {
        m_isAsking = false;
        if (m_isOpen) m_jobs.post([this, document](const RunningJob& job) { return run(*document, job); }, this);
    });
}

JobQueue::Reply SchedulerRuns::run(const manifest::Document& document, const RunningJob& job) {
    constexpr int kNewsEveryMs = 300;
    std::mutex mutex;
    QDeadlineTimer due(kNewsEveryMs);
    const auto keepGoing = [&](std::string_view title, Time reached) {
        if (const std::lock_guard lock(mutex); due.hasExpired()) {
            due.setRemainingTime(kNewsEveryMs);
            job.report([this, title, reached] { Q_EMIT busy(qformat("{}: {}", title, spoken(reached))); });
        }
        return !job.isCancelled();
    };
    auto report = analysis::schedulers::compareSchedulers({.document = document, .keepGoing = keepGoing});
    const StandingsPtr standings =
        report ? std::make_shared<const analysis::schedulers::Report>(std::move(*report)) : nullptr;
    return [this, standings, faults = report ? Notices() : report.error()] {
        keep(standings);
        Q_EMIT busy({});
        if (standings)
            Q_EMIT finished(standings);
        else
            Q_EMIT failed(faults);
    };
}

void SchedulerRuns::exportTo(const QString& folder) {
    if (!standings()) return;
    std::vector<std::string> inputs;
    for (const QString& path : m_session.paths()) inputs.push_back(QFile::encodeName(path).toStdString());
    m_exports.post([this, folder, inputs, standings = m_standings,
                    readers = m_session.readers()](const RunningJob&) -> JobQueue::Reply {
        const std::string path = QFile::encodeName(folder).toStdString();
        const Result<void> written = files::checkNewFolder(path, inputs).and_then([&] {
            return files::writeNewFolder(path, exportOf(*standings), readers);
        });
        return [this, folder, written] {
            if (written)
                Q_EMIT exported(folder);
            else
                Q_EMIT m_session.refused("Cannot export to " + folder, manifest::fault(written.error()).value());
        };
    });
}

} // namespace stowage::views
