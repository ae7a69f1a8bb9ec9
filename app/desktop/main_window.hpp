#pragma once

#include "app/desktop/file_commands.hpp"
#include "views/canvas/canvas_panel.hpp"
#include "views/charts/charts_panel.hpp"
#include "views/session/player.hpp"
#include "views/tenants/tenants_panel.hpp"

#include <QActionGroup>
#include <QMainWindow>

namespace stowage::desktop {

/// Puts the views of one session together.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(views::Session& session);

    views::Canvas& canvas() { return m_canvasPanel->canvas(); }
    void showTenants(bool shown);
    /// From now on, bad input is shown in a dialog.
    void reportRefusals();
    /// From now on, edits are autosaved into that folder, and what an earlier run left there is offered.
    void keepWorkSafe(const QString& folder);

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* makeSidePanel();
    QWidget* makeBody();
    bool showsTenants() const;
    void showTitle();

    // In menus.cpp. The first two return the commands that also get a button.
    QList<QAction*> addFileMenu();
    QList<QAction*> addEditMenu();
    void addViewMenu(QWidget& findBox);
    void addSimulationMenu();
    void addTenantsMenu();
    void addHelpMenu();

    views::Session& m_session;
    views::Player m_player;
    FileCommands m_files;
    QActionGroup* m_views;
    QAction* m_exportCsv;
    views::CanvasPanel* m_canvasPanel;
    views::ChartsPanel* m_charts;
    views::TenantsPanel* m_tenants;
};

} // namespace stowage::desktop
