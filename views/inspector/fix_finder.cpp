#include "views/inspector/fix_finder.hpp"

#include "engine/manifest/edits/edits.hpp"
#include "views/theme/text.hpp"

#include <QApplication>
#include <QClipboard>
#include <QDeadlineTimer>
#include <QKeySequence>

namespace stowage::views {
namespace {

/// Longer than the inspector takes between refreshes, so that playing does not start search after search.
constexpr int kRestMs = 400;
constexpr int kProgressMs = 100;

} // namespace

FixFinder& FixFinder::of(Session& session) {
    auto* found = session.findChild<FixFinder*>(QString(), Qt::FindDirectChildrenOnly);
    return found ? *found : *new FixFinder(session);
}

FixFinder::FixFinder(Session& session) : QObject(&session), m_session(session) {
    m_rest.setSingleShot(true);
    m_rest.setInterval(kRestMs);
    connect(&m_rest, &QTimer::timeout, this, [this] { search(0); });
    // A fix is proven for one document and one subject.
    connect(&session, &Session::documentChanged, this, &FixFinder::forget);
    connect(&session, &Session::selectionChanged, this, &FixFinder::forget);
}

void FixFinder::follow(const api::ObjectKey& waiting) {
    if (m_subject != waiting) {
        m_subject = waiting;
        m_found.reset();
        search(0);
    } else if (m_session.frame()->time != m_askedAt) {
        m_rest.start();
    }
}

void FixFinder::forget() {
    if (std::exchange(m_subject, std::nullopt)) stop();
}

void FixFinder::stop() {
    m_jobs.dropAll();
    m_rest.stop();
    if (m_isSearching || !m_subject) m_found.reset();
    m_isSearching = false;
    Q_EMIT changed();
}

void FixFinder::searchAgain() {
    constexpr int kGrowth = 4;
    if (m_subject) search(m_found && m_found->budgetRanOut ? kGrowth * m_found->reruns : 0);
}

void FixFinder::search(int mostReruns) {
    m_askedAt = m_session.frame()->time;
    m_isSearching = true;
    m_progress = {};
    const analysis::Inquiry asked{m_session.document(), {}, *m_subject, m_askedAt, mostReruns};
    const auto work = [this, inquiry = asked](const RunningJob& job) mutable -> JobQueue::Reply {
        inquiry.keepGoing = [this, &job,
                             due = QDeadlineTimer(kProgressMs)](const analysis::FixProgress& progress) mutable {
            if (due.hasExpired()) {
                due.setRemainingTime(kProgressMs);
                job.report([this, progress] {
                    m_progress = progress;
                    Q_EMIT progressed();
                });
            }
            return !job.isCancelled();
        };
        return [this, at = *inquiry.at, found = analysis::findFixes(inquiry)] {
            m_found = found;
            m_foundAt = at;
            m_isSearching = false;
            Q_EMIT changed();
        };
    };
    m_jobs.post(work, this);
    Q_EMIT changed();
}

void FixFinder::apply(std::size_t index) {
    if (!m_found || index >= m_found->fixes.size()) return;
    const analysis::Fix fix = m_found->fixes[index];
    const auto change = [fix, proven = m_session.document()](const manifest::Document& document,
                                                             Time) -> manifest::Read<manifest::Document> {
        if (document.manifests() != proven.manifests())
            return tl::unexpected(Notices{
                {.severity = Severity::Error, .message = "the document has changed since this fix was proven"}});
        return analysis::withFix(document, fix.objects).and_then([&fix](manifest::Document fixed) {
            return manifest::lastingUntil(std::move(fixed), fix.startsAt);
        });
    };
    m_session.edit(qstr(fix.description), change, [&session = m_session, startsAt = fix.startsAt] {
        if (startsAt > session.frame()->time) session.seek(startsAt);
    });
    // A second click must not apply it again.
    forget();
}

void FixFinder::copy(std::size_t index) const {
    if (m_found && index < m_found->fixes.size())
        QApplication::clipboard()->setText(qstr(manifestOf(m_found->fixes[index])));
}

void FixFinder::copyCommands(std::size_t index) const {
    if (m_found && index < m_found->fixes.size())
        QApplication::clipboard()->setText(qstr(scriptOf(m_found->fixes[index])));
}

void addFixMenus(QMenu& menu, Session& session) {
    constexpr int kLongestCaption = 90;
    constexpr std::size_t kMostFixes = 6;
    FixFinder& finder = FixFinder::of(session);
    struct FixMenu {
        const char* title;
        const char* keys;
        std::function<void(FixFinder&, std::size_t)> act;
        bool needsCommands = false;
    };
    for (const FixMenu& each : {FixMenu{"Apply Fi&x", "Alt", &FixFinder::apply},
                                FixMenu{"Copy Fix's Comma&nds", nullptr, &FixFinder::copyCommands, true},
                                FixMenu{"Copy Fix as &Manifest", "Ctrl+Alt", &FixFinder::copy}}) {
        QMenu* submenu = menu.addMenu(each.title);
        for (std::size_t i = 0; i < kMostFixes; ++i) {
            QAction* action = submenu->addAction(QString());
            if (each.keys) action->setShortcut(QKeySequence(qformat("{}+{}", each.keys, i + 1)));
            QObject::connect(action, &QAction::triggered, &finder, [&finder, act = each.act, i] { act(finder, i); });
        }
        const auto refresh = [&finder, submenu, needsCommands = each.needsCommands] {
            const std::size_t count = finder.found() ? finder.found()->fixes.size() : 0;
            submenu->setEnabled(count > 0);
            std::size_t i = 0;
            for (QAction* action : submenu->actions()) {
                const QString text = i < count ? qstr(finder.found()->fixes[i].description) : QString();
                action->setText(plainCaption(text.size() > kLongestCaption ? text.left(kLongestCaption) + "…" : text));
                action->setEnabled(i < count && !(needsCommands && finder.found()->fixes[i].commands.empty()));
                action->setVisible(i++ < count);
            }
        };
        QObject::connect(&finder, &FixFinder::changed, submenu, refresh);
        refresh();
    }
    QAction* toggle = menu.addAction(QString());
    const auto retitle = [&finder, toggle] {
        toggle->setText(finder.isSearching() ? "Stop Searchin&g for Fixes" : "Search for Fixes A&gain");
    };
    QObject::connect(&finder, &FixFinder::changed, toggle, retitle);
    QObject::connect(toggle, &QAction::triggered, &finder,
                     [&finder] { finder.isSearching() ? finder.stop() : finder.searchAgain(); });
    retitle();
}

} // namespace stowage::views
