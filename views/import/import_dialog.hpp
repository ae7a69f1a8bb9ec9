#pragma once

#include "views/jobs/job_queue.hpp"

#include <QDialog>

#include <optional>
#include <string>

class QCheckBox;
class QComboBox;
class QLabel;
class QProgressBar;

namespace stowage::views {

/// Takes a snapshot of a live cluster, in a job. Closing it cancels that.
class ImportDialog : public QDialog {
public:
    /// How a snapshot that is to be taken again was taken.
    struct Former {
        QString context; ///< Empty if it was not recorded.
        bool redacted = false;
    };

    /// With a former snapshot it starts by itself, if kubectl has that context.
    explicit ImportDialog(QWidget* parent, std::optional<Former> former = {});

    /// As YAML, once it has been accepted.
    std::string takeSnapshot() { return std::move(m_snapshot); }
    void reject() override;

private:
    void listContexts();
    void repeat(const Former& former);
    void begin();
    void setBusy(bool isBusy, const QString& status);

    std::optional<Former> m_former;
    QComboBox* m_context;
    QCheckBox* m_redact;
    QProgressBar* m_progress;
    QLabel* m_status;
    QPushButton* m_import;
    std::string m_snapshot;
    JobQueue m_jobs;
};

} // namespace stowage::views
