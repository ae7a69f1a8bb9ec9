#pragma once

#include "views/session/session.hpp"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace stowage::views {

/// After each edit, keeps the drafts and what differs from the files that were opened, so that unsaved work outlives a
/// crash or a kill. An orderly end leaves nothing behind.
class Autosave : public QObject {
    Q_OBJECT

public:
    /// What a program that is no longer running left.
    struct Leftover {
        QString file;
        QString title; ///< Of what it had open.
        QDateTime when;
    };

    static QString usualFolder();

    Autosave(Session& session, QString folder, QObject* parent = nullptr);
    ~Autosave() override;

    /// The latest first.
    std::vector<Leftover> leftovers() const;
    /// Opens what was open then, and makes the edits again, as one step of Undo. If that is refused, the leftover
    /// stays. What has been written into the files since is kept; where it clashes, the session has an outside change.
    void recover(const Leftover& leftover);
    static void discard(const Leftover& leftover);

Q_SIGNALS:
    /// The work is not safe. It is said once, until a write succeeds again.
    void failed(const QString& why);

private:
    void keep();
    void redo(const Leftover& leftover);

    Session& m_session;
    QString m_folder;
    QString m_file;
    std::unique_ptr<QLockFile> m_lock;
    QTimer m_pause; ///< Runs while a draft is being typed.
    /// Once a leftover's edits are in `m_file`, it can go.
    QString m_recovered;
    bool m_hasFailed = false;
    /// A write may still be under way in the session's job when this ends.
    std::shared_ptr<std::atomic<bool>> m_isOver = std::make_shared<std::atomic<bool>>(false);
};

} // namespace stowage::views
