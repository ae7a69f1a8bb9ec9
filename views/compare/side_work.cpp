#include "views/compare/side_work.hpp"

#include "views/theme/widgets.hpp"

#include <QBoxLayout>
#include <QDir>
#include <QFile>
#include <QFileDialog>
#include <QFileInfo>
#include <QProgressBar>
#include <QPushButton>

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
    return manifest::readPaths(names, {.keepGoing = [&job](double) { return !job.isCancelled(); }});
}

BusyBar::BusyBar(std::function<void()> stop) : m_text(new ElidedLabel(Tone::Muted, 12)) {
    setSurface(this, "panel", "bottom");
    auto* progress = new QProgressBar;
    progress->setAccessibleName("Progress");
    progress->setRange(0, 0);
    progress->setTextVisible(false);
    progress->setFixedWidth(120);
    auto* button = new QPushButton("Stop");
    auto* layout = makeLayout<QHBoxLayout>(this, {16, 5, 14, 6}, 10);
    layout->addWidget(m_text, 1);
    layout->addWidget(progress);
    layout->addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, stop = std::move(stop)] {
        hide();
        stop();
    });
    hide();
}

void BusyBar::begin(const QString& text) {
    m_text->setText(text);
    show();
}

} // namespace stowage::views
