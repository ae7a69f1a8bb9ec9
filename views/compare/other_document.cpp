#include "views/compare/other_document.hpp"

#include "engine/files/documents.hpp"
#include <QDir>
#include <QFile>
#include <QFileDialog>
#include <QFileInfo>

namespace stowage::views {

void withDocument(Session& session, QObject* asker, std::function<void(DocumentPtr)> use) {
    session.ask(
        asker, [](const Engine& engine) { return std::make_shared<const manifest::Document>(engine.document); },
        std::move(use));
}

QStringList chooseManifests(QWidget* parent, const Session& session, const QString& title, bool orTables) {
    const QString folder =
        session.paths().isEmpty() ? QDir::currentPath() : QFileInfo(session.paths().front()).absolutePath();
    return QFileDialog::getOpenFileNames(
        parent, title, folder,
        QString(orTables ? "Manifests and tables (*.csv *.tsv *.psv " : "Manifests (") +
            "*.yaml *.yml *.json *.gz *.tar *.tgz *.xz *.bz2 *.zst *.zip);;All files (*)");
}

manifest::Read<manifest::Document> readFiles(const QStringList& paths, const RunningJob& job) {
    std::vector<std::string> names;
    for (const QString& path : paths) names.push_back(QFile::encodeName(path).toStdString());
    return files::readPaths(names, {.keepGoing = [&job](double) { return !job.isCancelled(); }});
}

} // namespace stowage::views
