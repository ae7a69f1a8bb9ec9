#pragma once

#include "views/session/session.hpp"

#include <QWidget>

/// For views that work on a second document beside the open one.
namespace stowage::views {

using DocumentPtr = std::shared_ptr<const manifest::Document>;
/// Gives a document, in a job.
using DocumentReader = std::function<manifest::Read<manifest::Document>(const RunningJob&)>;

/// Gives the open document. It is copied in a job, since that takes longer the more it holds.
void withDocument(Session& session, QObject* asker, std::function<void(DocumentPtr)> use);
/// Empty if the user thinks better of it.
QStringList chooseManifests(QWidget* parent, const Session& session, const QString& title, bool orTables = false);
/// It gives up if the job is cancelled.
manifest::Read<manifest::Document> readFiles(const QStringList& paths, const RunningJob& job);

} // namespace stowage::views
