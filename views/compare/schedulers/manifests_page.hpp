#pragma once

#include "views/compare/schedulers/scheduler_runs.hpp"

#include <QWidget>

class QComboBox;
class QLabel;
class QPlainTextEdit;

namespace stowage::views {

/// The files that were made for a scheduler, to read.
class ManifestsPage : public QWidget {
    Q_OBJECT

public:
    ManifestsPage();

    /// It stays on the same scheduler and file.
    void setStandings(StandingsPtr standings);

Q_SIGNALS:
    /// That side should be run as A, beside the document.
    void besideWanted(const stowage::views::StandingsPtr& standings, int side);

private:
    void showFiles();
    void showText();

    StandingsPtr m_standings;
    QComboBox* m_sides;
    QComboBox* m_files;
    QLabel* m_size;
    QPlainTextEdit* m_text;
};

} // namespace stowage::views
