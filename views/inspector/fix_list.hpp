#pragma once

#include "views/inspector/fix_finder.hpp"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>
#include <QWidget>

namespace stowage::views {

/// A card for each fix that has been found, and how the search stands.
class FixList : public QWidget {
public:
    explicit FixList(FixFinder& finder);

private:
    void showFixes();
    void showProgress();

    FixFinder& m_finder;
    QVBoxLayout* m_cards;
    QStringList m_shown; ///< The cards' texts.
    QLabel* m_status;
    QProgressBar* m_bar = new QProgressBar;
    QPushButton* m_button = new QPushButton;
};

} // namespace stowage::views
