#include "views/compare/baseline.hpp"

#include "engine/simulation/simulation.hpp"
#include "views/session/throttle.hpp"
#include "views/theme/text.hpp"

#include <QDeadlineTimer>
#include <QFileInfo>

namespace stowage::views {

using manifest::Document;

Baseline::Baseline(Session& session) : m_session(session) {
    followFrames(session, this, [this] { follow(); });
    connect(&session, &Session::documentChanged, this, [this] { m_hasNewB = true; });
    connect(&session, &Session::opened, this, &Baseline::close);
}

void Baseline::fork() {
    withDocument(m_session, &m_jobs, [this](const DocumentPtr& document) {
        load([document](const RunningJob&) { return manifest::Read<Document>(*document); }, "As it was forked");
    });
}

void Baseline::open(const QStringList& paths) {
    const QString name = QFileInfo(paths.front()).fileName();
    Q_EMIT busy("Reading " + name);
    load([paths](const RunningJob& job) { return readFiles(paths, job); }, name);
}

void Baseline::load(DocumentReader read, const QString& name) {
    m_jobs.post(
        [this, read = std::move(read), name, generation = ++m_generation](const RunningJob& job) -> JobQueue::Reply {
            const auto document = read(job);
            auto playback = document.and_then([](const Document& own) { return simulation::Playback::open(own, {}); });
            if (job.isCancelled()) return {};
            if (!playback)
                return [this, name, faults = playback.error()] {
                    Q_EMIT busy({});
                    Q_EMIT m_session.refused("Cannot compare with " + name, faults);
                };
            m_a = {std::move(*playback), *document, m_a.documentOfB};
            return [this, name, generation, own = std::make_shared<const Document>(*document)] {
                if (generation != m_generation) return;
                m_document = own;
                m_name = name;
                Q_EMIT busy({});
                Q_EMIT replaced();
                follow();
            };
        });
}

void Baseline::close() {
    ++m_generation;
    cancel();
    if (!m_document) return;
    // Taking a large run apart is work too.
    m_jobs.post([this, last = std::exchange(m_document, nullptr)](const RunningJob&) -> JobQueue::Reply {
        m_a = {};
        return {};
    });
    m_hasNewB = true;
    Q_EMIT replaced();
}

void Baseline::cancel() {
    m_isBehind = false;
    m_jobs.cancelAll();
    Q_EMIT busy({});
}

void Baseline::setWatched(bool isWatched) {
    m_isWatched = isWatched;
    follow();
}

void Baseline::setPlot(ComparedPlot plot) {
    m_plot = plot;
    follow();
}

void Baseline::follow() {
    if (!m_document || !m_isWatched) return;
    // One at a time, so that a slow A shows every moment that it finishes, and skips those never begun.
    m_isBehind = std::exchange(m_isComparing, true);
    if (m_isBehind) return;
    const auto question = [isNew = std::exchange(m_hasNewB, false)](const Engine& engine) {
        return std::make_shared<const SideB>(
            SideB{analysis::compare::summaryOf(engine.playback->simulation()), engine.frame,
                  isNew ? std::make_shared<const Document>(engine.document) : nullptr});
    };
    m_session.ask(this, question, [this](const std::shared_ptr<const SideB>& b) {
        m_jobs.post([this, b, plot = m_plot, generation = m_generation](const RunningJob& job) -> JobQueue::Reply {
            return [this, generation, both = compareWith(job, *b, plot)] {
                m_isComparing = false;
                if (generation == m_generation) Q_EMIT busy({});
                if (generation == m_generation && both) Q_EMIT compared(both);
                if (std::exchange(m_isBehind, false)) follow();
            };
        });
    });
}

SideBySidePtr Baseline::compareWith(const RunningJob& job, const SideB& b, ComparedPlot plot) {
    if (b.document) {
        m_a.documentOfB = b.document;
        m_a.edits = nullptr;
    }
    if (!m_a.playback || !m_a.documentOfB || !m_a.playback->seek(b.summary.time, watchProgress(job))) return nullptr;
    if (!m_a.edits)
        m_a.edits = std::make_shared<const std::vector<analysis::review::Difference>>(
            analysis::review::differencesBetween(m_a.document, *m_a.documentOfB));
    const FramePtr a = m_a.playback->frame();
    const analysis::compare::RunSummary summary = analysis::compare::summaryOf(m_a.playback->simulation());
    const std::array isUnpriced{!summary.unpriced.empty(), !b.summary.unpriced.empty()};
    return std::make_shared<const SideBySide>(
        SideBySide{a, compareRuns(summary, b.summary), m_a.edits, chartOf(*a, *b.frame, plot, isUnpriced)});
}

void Baseline::seekToEnd() {
    m_jobs.post([this](const RunningJob& job) -> JobQueue::Reply {
        const auto outlook = m_a.playback ? m_a.playback->outlook(watchProgress(job)) : std::nullopt;
        if (!outlook) return {};
        return [this, end = outlook->end] {
            Q_EMIT busy({});
            m_session.seek(std::max(end, m_session.outlook().end));
        };
    });
}

simulation::Playback::KeepGoing Baseline::watchProgress(const RunningJob& job) {
    constexpr int kNoticeableMs = 400;
    return [this, &job, due = std::make_shared<QDeadlineTimer>(kNoticeableMs)](Time reached) {
        if (job.isCancelled()) return false;
        if (!due->hasExpired()) return true;
        due->setRemainingTime(kNoticeableMs);
        job.report([this, reached] { Q_EMIT busy(qformat("Running A: {}", spoken(reached))); });
        return true;
    };
}

} // namespace stowage::views
