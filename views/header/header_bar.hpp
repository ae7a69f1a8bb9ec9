#pragma once

#include "views/header/find_box.hpp"

#include <QAction>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QWidget>

namespace stowage::views {

/// The headline figures, between the commonest commands and the settings of the run.
class HeaderBar : public QWidget {
public:
    /// Each of `commands` gets a button.
    HeaderBar(Session& session, const QList<QAction*>& commands);
    FindBox& findBox() { return *m_find; }

private:
    QLabel* addFigure(const QString& name, const QString& meaning);
    void addChoosers();
    void showFrame();

    Session& m_session;
    QHBoxLayout* m_layout;
    QLabel* m_inUse = nullptr;
    QLabel* m_stranded = nullptr;
    QLabel* m_waiting = nullptr;
    QLabel* m_failed = nullptr;
    QLabel* m_cost = nullptr;
    QComboBox* m_health = new QComboBox;
    QComboBox* m_version = new QComboBox;
    FindBox* m_find;
};

} // namespace stowage::views
