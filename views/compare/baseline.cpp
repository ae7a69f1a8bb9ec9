#include "views/compare/baseline.hpp"

#include "engine/simulation/simulation.hpp"
#include "views/session/hand_over.hpp"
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

Baseline::~Baseline() {
    m_worker.stop();
}

void Baseline::fork() {
    withDocument(m_session, &m_worker, [this](const DocumentPtr& document) {
        load([document] { return manifest::Read<Document>(*document); }, "As it was forked");
    });
}

void Baseline::open(const QStringList& paths) {
    const QString name = QFileInfo(paths.front()).fileName();
    Q_EMIT busy("Reading " + name);
    load([this, paths] { return readFiles(paths, m_worker); }, name);
}

void Baseline::load(std::function<manifest::Read<Document>()> read, const QString& name) {
    m_worker.post([this, read = std::move(read), name, generation = ++m_generation](Engine& engine) -> Worker::Reply {
        const auto document = read();
        auto playback = document.and_then([](const Document& own) { return simulation::Playback::open(own, {}); });
        if (m_worker.cancelled()) return {};
        if (!playback)
            return [this, name, faults = playback.error()] {
                Q_EMIT busy({});
                Q_EMIT m_session.refused("Cannot compare with " + name, faults);
            };
        engine = {std::move(*playback), *document};
        m_memory.edits = nullptr;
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
    m_worker.post([this, last = std::exchange(m_document, nullptr)](Engine& engine) -> Worker::Reply {
        engine = {};
        m_memory = {};
        return {};
    });
    m_hasNewB = true;
    Q_EMIT replaced();
}

void Baseline::cancel() {
    m_isBehind = false;
    m_worker.cancel();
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
        m_worker.post([this, b, plot = m_plot, generation = m_generation](Engine& engine) -> Worker::Reply {
            return [this, generation, both = compareWith(engine, *b, plot)] {
                m_isComparing = false;
                if (generation == m_generation) Q_EMIT busy({});
                if (generation == m_generation && both) Q_EMIT compared(both);
                if (std::exchange(m_isBehind, false)) follow();
            };
        });
    });
}

SideBySidePtr Baseline::compareWith(Engine& engine, const SideB& b, ComparedPlot plot) {
    if (b.document) m_memory = {b.document, nullptr};
    if (!engine.playback || !m_memory.documentOfB || !engine.playback->seek(b.summary.time, watchProgress()))
        return nullptr;
    if (!m_memory.edits)
        m_memory.edits = std::make_shared<const std::vector<analysis::review::Difference>>(
            analysis::review::differencesBetween(engine.document, *m_memory.documentOfB));
    const FramePtr a = engine.playback->frame();
    const analysis::compare::RunSummary summary = analysis::compare::summaryOf(engine.playback->simulation());
    const std::array isUnpriced{!summary.unpriced.empty(), !b.summary.unpriced.empty()};
    return std::make_shared<const SideBySide>(
        SideBySide{a, compareRuns(summary, b.summary), m_memory.edits, chartOf(*a, *b.frame, plot, isUnpriced)});
}

void Baseline::seekToEnd() {
    m_worker.post([this](Engine& engine) -> Worker::Reply {
        const auto outlook = engine.playback ? engine.playback->outlook(watchProgress()) : std::nullopt;
        if (!outlook) return {};
        return [this, end = outlook->end] {
            Q_EMIT busy({});
            m_session.seek(std::max(end, m_session.outlook().end));
        };
    });
}

simulation::Playback::KeepGoing Baseline::watchProgress() {
    constexpr int kNoticeableMs = 400;
    return [this, due = std::make_shared<QDeadlineTimer>(kNoticeableMs)](Time reached) {
        if (m_worker.cancelled()) return false;
        if (!due->hasExpired()) return true;
        due->setRemainingTime(kNoticeableMs);
        handOver(this, [this, reached] { Q_EMIT busy(qformat("Running A: {}", spoken(reached))); });
        return true;
    };
}

} // namespace stowage::views
