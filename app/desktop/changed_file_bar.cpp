#include "app/desktop/changed_file_bar.hpp"

#include "engine/core/left_out.hpp"
#include "views/session/file_watch.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>
#include <QDir>
#include <QFileInfo>
#include <QPushButton>

namespace stowage::desktop {
namespace {

using namespace views;

class ChangedFileBar : public QWidget {
public:
    ChangedFileBar(Session& session, FileCommands& files) : m_session(session) {
        new FileWatch(session, this);
        setAccessibleName("The file has changed");
        setSurface(this, "panel", "bottom");
        m_keep->setProperty("primary", true);
        auto* words = makeLayout<QVBoxLayout>(nullptr);
        words->addWidget(m_title);
        words->addWidget(m_detail);
        auto* layout = makeLayout<QHBoxLayout>(this, {14, 6, 12, 6}, 6);
        layout->addLayout(words, 1);
        for (QPushButton* button : {m_keep, m_discard, m_overwrite}) layout->addWidget(button);
        hide();

        connect(&session, &Session::outsideChangeNoted, this, &ChangedFileBar::tell);
        connect(m_keep, &QPushButton::clicked, this, [this, &files] {
            canMerge() ? m_session.followFiles(Session::UnsavedEdits::Keep) : files.saveBeside();
        });
        connect(m_discard, &QPushButton::clicked, this,
                [this] { m_session.followFiles(Session::UnsavedEdits::Discard); });
        connect(m_overwrite, &QPushButton::clicked, this, [&files] { files.overwrite(); });
    }

private:
    bool canMerge() const {
        const Session::OutsideChange& change = *m_session.outsideChange();
        return change.faults.empty() && change.conflicts.empty();
    }

    void tell() {
        const std::optional<Session::OutsideChange>& change = m_session.outsideChange();
        if (!change) return hide();
        const QStringList& paths = m_session.paths();
        const QString name = paths.size() > 1 ? "An open file" : QFileInfo(QDir::cleanPath(paths.front())).fileName();
        const bool isBroken = !change->faults.empty();
        m_title->setText(name + (isBroken ? " cannot be read as it is now, so this is its last good state."
                                          : " has been changed by another program, and you have unsaved edits."));
        QStringList conflicts;
        for (const std::string& conflict : change->conflicts) conflicts += qstr(conflict);
        if (isBroken) {
            m_detail->setText(qstr(toString(withoutFolder(change->faults.front()))));
        } else {
            m_detail->setText(canMerge()
                                  ? "Its changes and yours go together."
                                  : "Both changed " + conflicts.join(", ") + ". To keep both, yours go to a copy.");
        }
        m_keep->setText(isBroken ? "Save a Copy…" : canMerge() ? "Keep Both" : "Keep Both…");
        m_discard->setVisible(!isBroken);
        m_overwrite->setVisible(!m_session.savePath().isEmpty());
        show();
    }

    Session& m_session;
    ElidedLabel* m_title = new ElidedLabel(Tone::Warning, 13, true);
    ElidedLabel* m_detail = new ElidedLabel(Tone::Muted, 12);
    QPushButton* m_keep = new QPushButton;
    QPushButton* m_discard = new QPushButton("Discard Mine");
    QPushButton* m_overwrite = new QPushButton("Overwrite the File");
};

} // namespace

QWidget* makeChangedFileBar(Session& session, FileCommands& files) {
    return new ChangedFileBar(session, files);
}

} // namespace stowage::desktop
