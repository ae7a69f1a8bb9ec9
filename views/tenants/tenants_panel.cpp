#include "views/tenants/tenants_panel.hpp"

#include "engine/core/text.hpp"
#include "engine/simulation/simulation.hpp"
#include "views/session/throttle.hpp"
#include "views/theme/text.hpp"

#include <QPushButton>
#include <QSplitter>

namespace stowage::views {
namespace {

struct TenantsOnShow {
    Tenancy tenancy;
    QStringList resources;
    Name resource;
    std::vector<QueueRow> rows;
};

TenantsOnShow tenantsOnShow(const Engine& engine, Name wanted) {
    analysis::Tenants tenants = analysis::describeTenants(engine.playback->simulation());
    // Rows that changed places as the run plays could not be read.
    std::ranges::stable_sort(tenants.tenants, naturalLess,
                             [](const analysis::Tenant& tenant) { return tenant.name.view(); });
    TenantsOnShow shown;
    for (const Name resource : resourcesOf(tenants.tenancy)) {
        shown.resources += qstr(resource);
        if (shown.resource.empty() || resource == wanted) shown.resource = resource;
    }
    shown.rows = queueRowsOf(tenants.tenancy, shown.resource);
    addNamespaceRows(shown.rows, tenants.tenants,
                     engine.playback->simulation().cluster().objects().inAnyNamespace<api::ResourceQuota>(),
                     engine.frame->summary.gpus);
    shown.tenancy = std::move(tenants.tenancy);
    return shown;
}

} // namespace

TenantsPanel::TenantsPanel(Session& session, QWidget* lead, QAction* exportCsv)
    : m_session(session), m_tree(new QueueTree(session)), m_charts(new TenantCharts(session)),
      m_turns(new TurnsPanel(session)) {
    setSurface(this, "panel");
    m_turns->setParent(this);
    m_turns->hide();
    m_resources->setAccessibleName("Resource that the queues show");
    m_resources->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_resources->setMaximumWidth(220);
    auto* fit = new QPushButton("Fit");
    fit->setToolTip("Show the whole run in the charts");
    auto* save = new QPushButton("Export CSV");
    save->setToolTip("Save each namespace's usage and cost up to now");

    auto* strip = new QWidget;
    QHBoxLayout* controls = layOutStrip(strip, lead);
    controls->addStretch();
    for (QWidget* widget : QWidgetList{m_resources, save, fit}) controls->addWidget(widget);
    auto* layout = makeLayout<QVBoxLayout>(this);
    layout->addWidget(strip);
    layout->addWidget(makeSplitter(Qt::Vertical, {{m_tree, 420, 1}, {m_charts, 480, 1}}), 1);
    setFocusProxy(m_tree);

    followFrames(session, this, [this] {
        if (isVisible()) refresh();
    });
    connect(save, &QPushButton::clicked, exportCsv, &QAction::trigger);
    connect(fit, &QPushButton::clicked, m_charts, &TenantCharts::showAll);
    connect(m_charts, &TenantCharts::coloursChanged, m_tree, [this] {
        m_tree->setColours(m_charts->colours());
        refresh();
    });
    connect(m_resources, &QComboBox::textActivated, this, [this](const QString& resource) {
        m_chosenResource = Name(resource.toStdString());
        refresh();
    });
}

void TenantsPanel::showEvent(QShowEvent*) {
    refresh();
}

void TenantsPanel::refresh() {
    m_session.ask(
        this, [wanted = m_chosenResource](const Engine& engine) { return tenantsOnShow(engine, wanted); },
        [this](const TenantsOnShow& shown) {
            QStringList offered;
            for (int i = 0; i < m_resources->count(); ++i) offered += m_resources->itemText(i);
            if (offered != shown.resources) {
                m_resources->clear();
                m_resources->addItems(shown.resources);
            }
            m_resources->setCurrentText(qstr(shown.resource));
            m_resources->setVisible(!shown.resources.isEmpty());
            m_tree->setRows(shown.rows);
            m_turns->setTenancy(shown.tenancy, m_charts->colours());
        });
}

} // namespace stowage::views
