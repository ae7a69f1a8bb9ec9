#include "views/session/session.hpp"

#include "engine/manifest/edits/edits.hpp"
#include "views/theme/text.hpp"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QUndoCommand>

namespace stowage::views {
namespace {

using manifest::Document;
using simulation::Playback;

/// A job shows no progress, and is not worth interrupting, until it has taken this long.
constexpr int kNoticeableMs = 200;

FramePtr emptyFrame() {
    auto site = std::make_shared<topology::Site>();
    site->domains.emplace_back();
    return std::make_shared<const Frame>(Frame{.site = std::move(site)});
}

/// All that is due at one instant happens before the scheduler looks. A gesture answers what is on show, so if that
/// includes this instant's decisions it comes a second later. Otherwise a GPU that was failed under a pod which had
/// just been dropped would never have had that pod.
Time momentForEdit(const Frame& frame) {
    const auto& events = frame.history.events;
    return frame.time + std::chrono::seconds(!events.empty() && events.back().time == frame.time);
}

} // namespace

/// Documents are cheap values, so a command keeps both.
class Session::Change : public QUndoCommand {
public:
    Change(Session& session, const QString& title, Document after)
        : QUndoCommand(plainCaption(title)), m_session(session), m_before(session.document()),
          m_after(std::move(after)) {}

    void undo() override { m_session.restore(m_before); }
    void redo() override {
        // When it is first pushed, the engine has it already.
        std::exchange(m_pushed, true) ? m_session.restore(m_after) : m_session.adopt(m_after);
    }

private:
    Session& m_session;
    Document m_before;
    Document m_after;
    bool m_pushed = false;
};

Session::Session() : m_frame(emptyFrame()) {}

void Session::post(std::function<Reply(Engine&, const RunningJob&)> work, const void* topic) {
    m_jobs.post([this, work = std::move(work)](const RunningJob& job) { return work(m_engine, job); }, topic);
}

void Session::push(const QString& title, const Document& document) {
    m_undoStack.push(new Change(*this, title, document));
}

void Session::edit(const QString& title, Edit change, std::function<void()> done) {
    post([this, title, change = std::move(change), done = std::move(done),
          restorations = m_restorations](Engine& engine, const RunningJob& job) -> Reply {
        if (!engine.playback) return {};
        const QString cannot = "Cannot " + title.left(1).toLower() + title.mid(1);
        Time present = momentForEdit(*engine.frame);
        const auto edited = change(engine.document, present).and_then([&](Document document) {
            // A setting holds for the whole run, and takes no time.
            if (document.scenario().timeline.size() <= engine.document.scenario().timeline.size())
                present = engine.frame->time;
            if (document.scenario().until != engine.document.scenario().until)
                return manifest::Read<Document>(document);
            return manifest::lastingUntil(std::move(document), present);
        });
        if (!edited) return refusal(cannot, edited.error());
        if (const auto replaced = engine.playback->replace(*edited); !replaced)
            return refusal(cannot, replaced.error());

        engine.document = *edited;
        engine.playback->seek(present, watchProgress(job, present));
        return [this, title, done, restorations, document = *edited, frame = engine.publish()] {
            if (restorations != m_restorations) return;
            push(title, document);
            show(frame);
            if (done) done();
        };
    });
}

void Session::seek(Time time) {
    // One at a time, so that a scrub shows every frame that was finished and skips those never begun.
    m_seekOvertaken = m_seeking;
    if (std::exchange(m_seeking, true)) {
        m_nextSeek = time;
        return;
    }
    post([this, time](Engine& engine, const RunningJob& job) -> Reply {
        QElapsedTimer clock;
        clock.start();
        const auto keepGoing = [&, watch = watchProgress(job, time)](Time reached) {
            return watch(reached) && !(m_seekOvertaken && clock.hasExpired(kNoticeableMs));
        };
        if (engine.playback) engine.playback->seek(time, keepGoing);
        return [this, frame = engine.playback ? engine.publish() : emptyFrame()] {
            m_seeking = false;
            show(frame);
            if (const auto next = std::exchange(m_nextSeek, std::nullopt)) seek(*next);
        };
    });
}

void Session::move(Move move) {
    post([this, move](Engine& engine, const RunningJob&) -> Reply {
        constexpr std::array kMoves{&Playback::stepBack, &Playback::stepForward, &Playback::jumpBack,
                                    &Playback::jumpForward};
        if (!engine.playback) return {};
        std::invoke(kMoves[static_cast<std::size_t>(move)], *engine.playback);
        return [this, frame = engine.publish()] { show(frame); };
    });
}

void Session::select(const Selection& selection) {
    if (selection == m_selection) return;
    m_selection = selection;
    Q_EMIT selectionChanged();
}

void Session::reveal(const Selection& selection) {
    select(selection);
    Q_EMIT revealed();
}

void Session::announceProgress(const RunningJob& job, const QString& text, double share) {
    job.report([this, text, share] { Q_EMIT progressed(text, share); });
}

Playback::KeepGoing Session::watchProgress(const RunningJob& job, std::optional<Time> goal) {
    return [this, &job, goal, due = std::make_shared<QDeadlineTimer>(kNoticeableMs)](Time reached) {
        if (due->hasExpired()) {
            due->setRemainingTime(kNoticeableMs / 2);
            const double share = goal && goal->count() > 0 ? toSeconds(reached) / toSeconds(*goal) : -1;
            announceProgress(job, "Running: " + qstr(spoken(reached)), share);
        }
        return !job.isCancelled();
    };
}

Session::Reply Session::refusal(const QString& title, const Notices& faults) {
    return [this, title, faults] {
        Q_EMIT progressEnded();
        Q_EMIT refused(title, faults);
    };
}

void Session::show(FramePtr frame) {
    m_frame = std::move(frame);
    Q_EMIT progressEnded();
    Q_EMIT frameChanged();
}

void Session::adopt(Document document) {
    m_document = std::move(document);
    Q_EMIT documentChanged();
    lookAhead();
}

void Session::restore(const Document& document) {
    ++m_restorations;
    post([this, document](Engine& engine, const RunningJob& job) -> Reply {
        const Time present = engine.playback->now();
        if (const auto replaced = engine.playback->replace(document); !replaced)
            return refusal("Cannot go back to that document", replaced.error());
        engine.document = document;
        engine.playback->seek(present, watchProgress(job, present));
        return [this, frame = engine.publish()] { show(frame); };
    });
    adopt(document);
}

void Session::lookAhead() {
    const auto work = [this](Engine& engine, const RunningJob& job) -> Reply {
        // It makes way for whatever the user asks, and carries on afterwards.
        auto outlook = engine.playback->outlook([&job](Time) { return !job.othersWait() && !job.isCancelled(); });
        if (!outlook) return [this] { lookAhead(); };
        return [this, finished = std::move(*outlook)] {
            m_outlook = finished;
            Q_EMIT outlookChanged();
        };
    };
    post(work, &m_outlook);
}

} // namespace stowage::views
