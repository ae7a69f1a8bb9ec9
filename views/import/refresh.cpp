#include "views/import/refresh.hpp"

#include "engine/manifest/edits/refresh.hpp"
#include "views/import/import_dialog.hpp"
#include "views/theme/text.hpp"

namespace stowage::views {
namespace {

using manifest::Document;

void replaceSnapshot(Session& session, std::string yaml, const std::function<void(const DocumentPtr&)>& done) {
    const auto text = std::make_shared<std::string>(std::move(yaml));
    const auto former = std::make_shared<Document>();
    const auto change = [text, former](const Document& document, Time) {
        *former = document;
        return manifest::readText(std::move(*text), "(refreshed)").and_then([&](Document fresh) {
            return manifest::withEditsOf(document, std::move(fresh));
        });
    };
    session.edit("Refresh the snapshot", change, [done, former] { done(former); });
}

} // namespace

void refreshSnapshot(QWidget* window, Session& session, std::function<void(const DocumentPtr&)> done) {
    const auto question = [](const Engine& engine) { return manifest::snapshotRecordOf(engine.document); };
    session.ask(window, question, [window, &session, done = std::move(done)](const manifest::ManifestPtr& record) {
        if (!record)
            return Q_EMIT session.refused(
                "Cannot refresh this document",
                {{.severity = Severity::Error,
                  .message = "It was not read from a cluster by File > Import Cluster or by stowctl snapshot."}});
        const auto snapshot = api::as<api::Snapshot>(record->object);
        auto* dialog = new ImportDialog(window, ImportDialog::Former{qstr(snapshot->context), snapshot->redacted});
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        QObject::connect(dialog, &QDialog::accepted, window,
                         [&session, dialog, done] { replaceSnapshot(session, dialog->takeSnapshot(), done); });
        dialog->open();
    });
}

} // namespace stowage::views
