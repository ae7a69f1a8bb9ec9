#pragma once

#include "engine/manifest/traces/preview.hpp"
#include "views/session/session.hpp"

#include <QDialog>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QScrollArea;
class QTableWidget;

namespace stowage::views {

class CsvMappingForm;

/// Shows what a table of jobs, or of nodes, would become, and on Import adds that to the document as one step of Undo.
class CsvDialog : public QDialog {
public:
    CsvDialog(Session& session, const QString& path, QWidget* parent = nullptr);

    bool idle() const { return m_jobs.idle(); }
    void accept() override;

private:
    using Table = manifest::traces::Table;
    using Trace = manifest::traces::Trace;

    void read();
    void showTable(std::shared_ptr<const Table> table, manifest::traces::Mapping mapping);
    void refresh();
    void showTrace(std::shared_ptr<const Trace> trace, const manifest::traces::Preview& preview);
    void showFaults(const Notices& faults);
    void showRows(const manifest::traces::Preview& preview);
    void setBusy(bool isBusy);

    Session& m_session;
    QString m_path;
    std::shared_ptr<const Table> m_table;
    std::shared_ptr<const Trace> m_trace; ///< Null while it is being worked out, or has faults.

    QComboBox* m_encoding;
    QScrollArea* m_side;
    CsvMappingForm* m_form = nullptr;
    QLabel* m_summary;
    QTableWidget* m_rows;
    QPlainTextEdit* m_notes;
    QProgressBar* m_progress;
    QPushButton* m_import = nullptr;
    JobQueue m_jobs;
};

/// Takes those that are tables, by their names, out of the paths.
QStringList takeTables(QStringList& paths);
/// Opens a dialog for each, one after the other, once the session has done what it was asked before.
void importTables(Session& session, QStringList paths, QWidget* parent);

} // namespace stowage::views
