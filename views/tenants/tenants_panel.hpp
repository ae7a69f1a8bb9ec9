#pragma once

#include "views/tenants/queue_tree.hpp"
#include "views/tenants/tenant_charts.hpp"
#include "views/tenants/turns_panel.hpp"

#include <QComboBox>

namespace stowage::views {

/// The Tenants view: namespaces, Volcano's queues and Kueue's, above their charts.
class TenantsPanel : public QWidget {
public:
    /// `lead` goes at the left of its top row. `exportCsv` gets a button.
    TenantsPanel(Session& session, QWidget* lead, QAction* exportCsv);

    QueueTree& tree() { return *m_tree; }
    TenantCharts& charts() { return *m_charts; }
    /// It is kept up to date from here, but stands wherever the window puts it.
    TurnsPanel& turns() { return *m_turns; }

    /// It follows the run by itself only while it is on show.
    void refresh();

protected:
    void showEvent(QShowEvent* event) override;

private:
    Session& m_session;
    Name m_chosenResource;
    QComboBox* m_resources = new QComboBox;
    QueueTree* m_tree;
    TenantCharts* m_charts;
    TurnsPanel* m_turns;
};

} // namespace stowage::views
