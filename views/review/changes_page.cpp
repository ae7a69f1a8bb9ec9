#include "views/review/changes_page.hpp"

#include "engine/analysis/review/reports.hpp"
#include "views/compare/compare_lines.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>

#include <cmath>

namespace stowage::views {
namespace {

FigureLine lineOf(const QString& label, double before, double after) {
    const std::string size = spokenNumber(std::abs(after - before));
    return {label,
            {qstr(spokenNumber(before)), qstr(spokenNumber(after)),
             size == "0" ? "" : qformat("{}{}", after > before ? "+" : "−", size)},
            Tone::Plain};
}

std::vector<FigureLine> linesOf(const review::SnapshotDiff& diff) {
    constexpr std::size_t kMostCauses = 50;
    std::vector<FigureLine> lines{{"The cluster", {"Before", "After", "Change"}, {}, true}};
    const std::vector<review::Figure> before = figuresOf(diff.totals[0]), after = figuresOf(diff.totals[1]);
    for (std::size_t i = 0; i < before.size(); ++i)
        lines.push_back(lineOf(before[i].label, before[i].value, after[i].value));
    if (!diff.causes.empty()) lines.push_back({"Pods that wait, by cause", {}, {}, true});
    for (std::size_t i = 0; i < std::min(kMostCauses, diff.causes.size()); ++i)
        lines.push_back(lineOf(qstr(diff.causes[i].title), diff.causes[i].pods[0], diff.causes[i].pods[1]));
    return lines;
}

} // namespace

ChangesPage::ChangesPage(Session& session, QAction* choose)
    : m_session(session), m_busy(new BusyBar([this] { stop(); })), m_title(new ElidedLabel(Tone::Muted, 13)),
      m_body(makeSplitter(Qt::Vertical, {{m_figures, 360, 1}, {m_objects, 460, 1}})) {
    auto* button = new QPushButton("Earlier Snapshot…");
    auto* top = makeLayout<QHBoxLayout>(nullptr, {16, 8, 14, 8}, 6);
    top->addWidget(m_title, 1);
    top->addWidget(button);
    auto* layout = makeLayout<QVBoxLayout>(this);
    layout->addLayout(top);
    layout->addWidget(m_busy);
    layout->addWidget(m_body, 1);
    layout->addStretch();
    setFocusProxy(button);
    setDiff(nullptr, {});

    connect(button, &QPushButton::clicked, choose, &QAction::trigger);
    connect(&session, &Session::opened, this, [this] {
        setDiff(nullptr, {});
        stop();
    });
    connect(m_objects, &RowList::chosen, this, [this](int row) {
        if (!isItemRow(row, m_listed->size())) return;
        const api::ObjectKey& key = (*m_listed)[row]->key;
        if (m_session.document().find(key)) m_session.select(Selection::ofObject(key));
    });
}

void ChangesPage::stop() {
    m_wantsDiff = false;
    m_jobs.dropAll();
    m_busy->hide();
    // The list may have been among those dropped.
    if (m_diff) listObjects();
}

void ChangesPage::diffAgainst(const QStringList& paths) {
    begin([paths](const RunningJob& job) { return readFiles(paths, job); }, QFileInfo(paths.front()).fileName());
}

void ChangesPage::diffAgainst(DocumentPtr earlier, const QString& name) {
    begin([earlier = std::move(earlier)](const RunningJob&) { return manifest::Read<manifest::Document>(*earlier); },
          name);
}

void ChangesPage::begin(DocumentReader readEarlier, const QString& name) {
    stop();
    m_wantsDiff = true;
    m_busy->begin("Finding what changed since " + name);
    withDocument(m_session, this, [this, readEarlier = std::move(readEarlier), name](const DocumentPtr& later) {
        if (!m_wantsDiff) return;
        m_jobs.post([this, readEarlier, name, later](const RunningJob& job) -> JobQueue::Reply {
            const auto diff =
                readEarlier(job)
                    .and_then([&](const manifest::Document& earlier) { return review::diffSnapshots(earlier, *later); })
                    .map([](review::SnapshotDiff found) {
                        return std::make_shared<const review::SnapshotDiff>(std::move(found));
                    });
            return [this, name, diff] {
                m_busy->hide();
                diff ? setDiff(*diff, name) : Q_EMIT m_session.refused("Cannot compare with " + name, diff.error());
            };
        });
    });
}

void ChangesPage::setDiff(DiffPtr diff, const QString& name) {
    m_diff = std::move(diff);
    m_body->setVisible(m_diff != nullptr);
    m_title->setText(m_diff ? qformat("{} changed since ", spokenCount(m_diff->objects.size(), "object")) + name
                            : "Refresh this snapshot, or choose an earlier one, to see what changed");
    if (!m_diff) return;
    m_figures->setLines(linesOf(*m_diff));
    listObjects();
}

void ChangesPage::setFilter(const review::Filter& filter) {
    m_filter = {.words = filter.words, .tenant = filter.tenant};
    if (m_diff) listObjects();
}

void ChangesPage::listObjects() {
    const auto work = [this, diff = m_diff, filter = m_filter](const RunningJob&) -> JobQueue::Reply {
        const auto listed = std::make_shared<std::vector<const review::Difference*>>();
        for (const review::Difference& each : diff->objects)
            if (filter.acceptsTenant(each.key.ns) && filter.acceptsName(each.key.name, {})) listed->push_back(&each);
        return [this, diff, listed] {
            m_listed = listed;
            setCappedRows(*m_objects, listed->size(), [diff, listed](int row) { return rowOf(*(*listed)[row]); });
        };
    };
    m_jobs.post(work, m_objects);
}

} // namespace stowage::views
