#include "views/session/autosave.hpp"

#include "engine/manifest/builtin_files.hpp"
#include "engine/manifest/difference.hpp"
#include "views/theme/text.hpp"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

// The file is YAML: the objects that were added or changed, under one line of comment that holds the rest as JSON.

namespace stowage::views {
namespace {

QString lockOf(const QString& file) {
    return file + ".lock";
}

std::string textOf(QJsonObject header, const manifest::Difference& difference) {
    QJsonArray removed;
    for (const api::ObjectKey& key : difference.removed)
        removed.append(QJsonArray{qstr(key.group), qstr(key.kind), qstr(key.ns), qstr(key.name)});
    header["removed"] = removed;
    return fmt::format("# {}\n{}", QJsonDocument(header).toJson(QJsonDocument::Compact).toStdString(),
                       difference.put.toYaml());
}

QJsonObject headerOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readLine().mid(1)).object() : QJsonObject();
}

manifest::Read<manifest::Difference> differenceIn(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return tl::unexpected(
            Notices{{Severity::Error, {Name(path.toStdString())}, {}, file.errorString().toStdString()}});
    file.readLine();
    return manifest::readText(file.readAll().toStdString(), path.toStdString()).map([&](manifest::Document put) {
        manifest::Difference difference{.put = std::move(put)};
        for (const QJsonValue key : headerOf(path).value("removed").toArray()) {
            const auto part = [&key](int index) { return Name(key[index].toString().toStdString()); };
            difference.removed.push_back({part(0), part(1), part(2), part(3)});
        }
        return difference;
    });
}

} // namespace

QString Autosave::usualFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved";
}

Autosave::Autosave(Session& session, QString folder, QObject* parent)
    : QObject(parent), m_session(session), m_folder(std::move(folder)),
      m_file(m_folder + "/" + QUuid::createUuid().toString(QUuid::Id128) + ".yaml"),
      m_lock(std::make_unique<QLockFile>(lockOf(m_file))) {
    // A snapshot is for its owner's eyes.
    if (QDir().mkpath(m_folder))
        QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    m_lock->tryLock();
    takeAsBase();
    connect(&session, &Session::opened, this, &Autosave::takeAsBase);
    connect(&session, &Session::saved, this, &Autosave::takeAsBase);
    connect(&session.undoStack(), &QUndoStack::indexChanged, this, &Autosave::keep);
}

Autosave::~Autosave() {
    m_isOver->store(true);
    QFile::remove(m_file);
}

void Autosave::takeAsBase() {
    const auto canBeReadAgain = [](const QString& path) { return QFileInfo(path).isFile() || QFileInfo(path).isDir(); };
    const bool isOnDisk = m_session.undoStack().isClean() && std::ranges::all_of(m_session.paths(), canBeReadAgain);
    m_base = isOnDisk ? std::make_shared<const manifest::Document>(m_session.document()) : nullptr;
    keep();
}

void Autosave::keep() {
    QJsonArray paths;
    for (const QString& path : m_session.paths()) paths.append(QFileInfo(path).absoluteFilePath());
    const QJsonObject header{{"version", 1}, {"paths", paths}, {"sample", m_session.sample()}, {"whole", !m_base}};
    const auto write = [header, file = m_file, base = m_base, isOver = m_isOver,
                        isClean = m_session.undoStack().isClean()](const Engine& engine) {
        QJsonObject timed = header;
        timed["seconds"] = toSeconds(engine.frame->time);
        const manifest::Document none;
        Result<void> written;
        if (!isClean)
            written = writeFile(file, textOf(timed, manifest::differenceOf(base ? *base : none, engine.document)));
        if (isClean || *isOver) QFile::remove(file);
        return written;
    };
    m_session.ask(this, write, [this](const Result<void>& written) {
        if (written && QFile::exists(m_file) && !m_recovered.isEmpty()) discard({std::exchange(m_recovered, {})});
        if (!std::exchange(m_hasFailed, !written) && !written) Q_EMIT failed(qstr(written.error()));
    });
}

std::vector<Autosave::Leftover> Autosave::leftovers() const {
    std::vector<Leftover> found;
    const auto isAbandoned = [](const QString& file) {
        QLockFile lock(lockOf(file));
        lock.setStaleLockTime(0);
        return lock.tryLock();
    };
    // Taking a dead program's lock removes it.
    for (const QFileInfo& lock : QDir(m_folder).entryInfoList({"*.lock"}, QDir::Files))
        isAbandoned(lock.filePath().chopped(5));
    for (const QFileInfo& file : QDir(m_folder).entryInfoList({"*.yaml"}, QDir::Files, QDir::Time)) {
        const QJsonObject header = headerOf(file.filePath());
        if (header["version"].toInt() != 1 || !isAbandoned(file.filePath())) continue;
        const QString opened = header["paths"][0].toString(header["sample"].toString());
        found.push_back({file.filePath(), QFileInfo(opened).fileName(), file.lastModified()});
    }
    return found;
}

void Autosave::recover(const Leftover& leftover) {
    const QJsonObject header = headerOf(leftover.file);
    const auto time = std::chrono::round<Time>(std::chrono::duration<double>(header["seconds"].toDouble()));
    // It ends with the opening, whichever way that goes.
    auto* attempt = new QObject(this);
    connect(&m_session, &Session::refused, attempt, [attempt] { delete attempt; });
    connect(&m_session, &Session::opened, attempt,
            [this, attempt, time, isWhole = header["whole"].toBool(), file = leftover.file] {
                const auto redo = [file, isWhole](const manifest::Document& document, Time) {
                    return differenceIn(file).map([&](const manifest::Difference& difference) {
                        return isWhole ? difference.put : manifest::withDifference(document, difference);
                    });
                };
                m_session.edit("Recover unsaved changes", redo, [this, file, time] {
                    m_recovered = file;
                    m_session.seek(time);
                });
                delete attempt;
            });
    const QStringList paths = header["paths"].toVariant().toStringList();
    const std::string sample = header["sample"].toString().toStdString();
    if (header["whole"].toBool())
        m_session.open({}, Time{0});
    else if (paths.isEmpty() && !manifest::builtinFilesUnder(sample).empty())
        m_session.openSample(sample);
    else
        m_session.open(paths, Time{0});
}

void Autosave::discard(const Leftover& leftover) {
    QFile::remove(leftover.file);
}

} // namespace stowage::views
