#pragma once

#include "views/export/canvas_picture.hpp"

#include <QMenu>

namespace stowage::views {

/// File > Export: the report, the canvas, and the pools and quotas, each at the time on the clock.
class ExportMenu : public QMenu {
public:
    struct Dialogs {
        /// Given a title, a filter and the ending of a name. Empty if the user thinks better of it.
        std::function<QString(const QString&, const QString&, const QString&)> chooseTarget;
        std::function<void(const QString& title, const QString& details)> complain;
    };

    ExportMenu(Session& session, Canvas& canvas, Dialogs dialogs, QWidget* parent);

    bool idle() const { return m_jobs.idle(); }

private:
    /// Gives a file's bytes, or none if `keepGoing` gave it up.
    using FileContents = std::function<Result<std::string>(const std::function<bool()>& keepGoing)>;

    /// A replay covers the whole run.
    void exportPage(bool isReplay);
    void exportCanvas(PictureFormat format);
    void exportPools();
    /// Makes and writes it in a job that the session's do not wait for.
    void write(const QString& path, FileContents make);

    Session& m_session;
    Canvas& m_canvas;
    Dialogs m_dialogs;
    JobQueue m_jobs;
};

} // namespace stowage::views
