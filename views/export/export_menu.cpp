#include "views/export/export_menu.hpp"

#include "engine/analysis/teaching/replay.hpp"
#include "engine/manifest/edits/pools_and_quotas.hpp"
#include "views/session/write_file.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QFileInfo>
#include <QKeySequence>
#include <QProgressBar>
#include <QProgressDialog>
#include <QTimer>

namespace stowage::views {
namespace {

/// It shows itself only if the work takes long enough to notice.
QProgressDialog* makeProgress(const QString& path, QWidget* parent) {
    auto* progress = new QProgressDialog(parent);
    progress->setWindowTitle("Export");
    progress->setLabel(makeLabel("Writing " + QFileInfo(path).fileName() + "…"));
    progress->setRange(0, 0);
    progress->findChild<QProgressBar*>()->setAccessibleName("Progress");
    progress->setMinimumWidth(360);
    progress->setMinimumDuration(300);
    progress->setValue(0);
    return progress;
}

} // namespace

ExportMenu::ExportMenu(Session& session, Canvas& canvas, Dialogs dialogs, QWidget* parent)
    : QMenu("&Export", parent), m_session(session), m_canvas(canvas), m_dialogs(std::move(dialogs)) {
    addAction("&Report as HTML…", QKeySequence("Ctrl+Shift+E"), this, [this] { exportPage(false); });
    addAction("Re&play as HTML…", this, [this] { exportPage(true); });
    addAction("Canvas as &SVG…", this, [this] { exportCanvas(PictureFormat::Svg); });
    addAction("Canvas as P&NG…", this, [this] { exportCanvas(PictureFormat::Png); });
    addAction("Pools and &Quotas as YAML…", this, [this] { exportPools(); });
}

void ExportMenu::exportPage(bool isReplay) {
    const QString path = isReplay ? m_dialogs.chooseTarget("Export a Replay", "HTML (*.html)", "-replay.html")
                                  : m_dialogs.chooseTarget("Export a Report", "HTML (*.html)", "-report.html");
    const Time now = m_session.frame()->time;
    write(path, [isReplay, document = m_session.document(),
                 at = isReplay ? std::max(now, m_session.outlook().end) : now](const auto& keepGoing) {
        return (isReplay ? analysis::htmlReplay
                         : analysis::htmlReport)({.document = document, .at = at, .keepGoing = keepGoing})
            .map_error([](const Notices& faults) { return listed(faults).toStdString(); });
    });
}

void ExportMenu::exportCanvas(PictureFormat format) {
    const QString path = format == PictureFormat::Svg
                             ? m_dialogs.chooseTarget("Export the Canvas", "SVG (*.svg)", ".svg")
                             : m_dialogs.chooseTarget("Export the Canvas", "PNG (*.png)", ".png");
    if (!path.isEmpty()) write(path, [bytes = pictureOf(m_canvas, format)](const auto&) { return bytes; });
}

void ExportMenu::exportPools() {
    const QString path = m_dialogs.chooseTarget("Export Pools and Quotas", "YAML (*.yaml *.yml)", "-pools.yaml");
    write(path, [document = m_session.document(), at = m_session.frame()->time](const auto&) -> Result<std::string> {
        const manifest::Document chosen = manifest::poolsAndQuotas(document, at);
        if (chosen.manifests().empty()) return failure("there are no pools, quotas or queues");
        return chosen.toYaml();
    });
}

void ExportMenu::write(const QString& path, FileContents make) {
    if (path.isEmpty()) return;
    QProgressDialog* progress = makeProgress(path, parentWidget()->window());
    auto work = [this, path, progress, readers = m_session.readers(),
                 make = std::move(make)](const RunningJob& job) -> JobQueue::Reply {
        const auto keepGoing = [&job] { return !job.isCancelled(); };
        const Result<void> written = make(keepGoing).and_then(
            [&](const std::string& bytes) { return bytes.empty() ? Result<void>() : writeFile(path, bytes, readers); });
        return [this, path, progress, written] {
            progress->deleteLater();
            if (!written) m_dialogs.complain("Cannot save " + path, qstr(written.error()));
        };
    };
    connect(progress, &QProgressDialog::canceled, this,
            [this, number = m_jobs.post(std::move(work))] { m_jobs.cancel(number); });
}

} // namespace stowage::views
