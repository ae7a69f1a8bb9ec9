#pragma once

#include <QDialog>

#include <functional>
#include <thread>

class QCheckBox;
class QComboBox;
class QLabel;
class QProgressBar;

namespace stowage::views {

/// Takes a snapshot of a live cluster, on a thread of its own. Closing it cancels that.
class ImportDialog : public QDialog {
public:
    explicit ImportDialog(QWidget* parent);

    /// As YAML, once it has been accepted.
    const std::string& snapshot() const { return m_snapshot; }

private:
    void listContexts();
    void begin();
    void setBusy(bool isBusy, const QString& status);
    /// From the worker: runs it on the dialog's thread, unless the dialog has gone.
    void post(std::function<void()> work);

    QComboBox* m_context;
    QCheckBox* m_redact;
    QProgressBar* m_progress;
    QLabel* m_status;
    QPushButton* m_import;
    std::string m_snapshot;
    std::jthread m_worker; ///< Last, so that it is stopped first.
};

} // namespace stowage::views
