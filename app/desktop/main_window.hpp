#pragma once

#include "app/desktop/file_commands.hpp"
#include "views/canvas/canvas_panel.hpp"
#include "views/charts/charts_panel.hpp"
#include "views/session/player.hpp"

#include <QMainWindow>

namespace stowage::desktop {

/// Puts the views of one session together.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(views::Session& session);

    views::Canvas& canvas() { return m_canvasPanel->canvas(); }
    /// From now on, bad input is shown in a dialog.
    void reportRefusals();

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* makeSidePanel();
    QWidget* makeBody();
    void showTitle();

    // In menus.cpp. The first two return the commands that also get a button.
    QList<QAction*> addFileMenu();
    QList<QAction*> addEditMenu();
    void addViewMenu(QWidget& findBox);
    void addSimulationMenu();
    void addHelpMenu();

    views::Session& m_session;
    views::Player m_player;
    FileCommands m_files;
    views::CanvasPanel* m_canvasPanel;
    views::ChartsPanel* m_charts;
};

} // namespace stowage::desktop
