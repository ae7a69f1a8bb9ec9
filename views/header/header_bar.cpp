#include "views/header/header_bar.hpp"

#include "engine/api/release.hpp"
#include "engine/core/text.hpp"
#include "views/session/settings.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QPushButton>
#include <QVBoxLayout>

namespace stowage::views {
namespace {

QPushButton* buttonFor(QAction* action) {
    auto* button = new QPushButton(action->iconText());
    button->setFocusPolicy(Qt::TabFocus);
    const auto follow = [action, button] {
        button->setEnabled(action->isEnabled());
        button->setToolTip(plainTip(action->toolTip()));
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

void setFigure(QLabel* label, const std::string& text, Tone tone) {
    label->setText(qstr(text));
    setTone(label, tone);
}

} // namespace

HeaderBar::HeaderBar(Session& session, const QList<QAction*>& commands)
    : m_session(session), m_layout(makeLayout<QHBoxLayout>(this, {12, 5, 12, 6}, 6)), m_find(new FindBox(session)) {
    setSurface(this, "panel", "bottom");
    for (QAction* command : commands) m_layout->addWidget(buttonFor(command));
    m_layout->addSpacing(18);
    m_layout->addStretch(2);
    m_inUse = addFigure("GPUs in use", "GPUs of which any part is held");
    m_stranded = addFigure("Free but stranded", "Free, healthy GPUs that nothing which waits for GPUs can use");
    m_waiting = addFigure("Waiting", "Workloads that lack a pod, or have one that is stuck");
    m_failed = addFigure("Failed", "GPUs that are dead, or in a server that is");
    m_cost = addFigure("Cost", "By the prices of the node pools");
    m_layout->addStretch(1);
    addChoosers();
    m_layout->addWidget(m_find, 8);
    connect(&session, &Session::frameChanged, this, &HeaderBar::showFrame);
    connect(&session, &Session::refused, this, &HeaderBar::showFrame);
}

QLabel* HeaderBar::addFigure(const QString& name, const QString& meaning) {
    QLabel* value = makeLabel({}, Tone::Plain, 15, true);
    value->setAccessibleDescription(name);
    auto* figure = new QWidget;
    figure->setToolTip(meaning);
    auto* column = makeLayout<QVBoxLayout>(figure, {0, 0, 8, 0});
    column->addWidget(makeLabel(name, Tone::Muted, 11));
    column->addWidget(value);
    m_layout->addWidget(figure, 3);
    return value;
}

void HeaderBar::addChoosers() {
    m_health->setAccessibleName("What follows a device failure");
    for (const HealthMode& mode : kHealthModes) {
        m_health->addItem(QString("Health: ") + mode.name);
        m_health->setItemData(m_health->count() - 1, mode.meaning, Qt::ToolTipRole);
    }
    m_version->setAccessibleName("Kubernetes version");
    for (int minor = api::kOldestMinor; minor <= api::kNewestMinor; ++minor)
        m_version->addItem(qformat("Kubernetes 1.{}", minor));

    connect(m_health, &QComboBox::activated, this,
            [this](int index) { setDeviceHealth(m_session, static_cast<api::DeviceHealth>(index)); });
    connect(m_version, &QComboBox::activated, this,
            [this](int index) { setKubernetesMinor(m_session, api::kOldestMinor + index); });
    m_layout->addWidget(m_health);
    m_layout->addWidget(m_version);
}

void HeaderBar::showFrame() {
    const Frame& frame = *m_session.frame();
    const simulation::Summary& summary = frame.summary;
    const auto toneIf = [](int count, Tone tone) { return count > 0 ? tone : Tone::Plain; };
    setFigure(m_inUse, spokenNumber(summary.gpusAllocated) + " / " + spokenNumber(summary.gpus), Tone::Plain);
    setFigure(m_stranded, spokenNumber(summary.gpusStranded), toneIf(summary.gpusStranded, Tone::Warning));
    setFigure(m_waiting, countOf(summary.waitingWorkloads, "workload"),
              toneIf(summary.waitingWorkloads, Tone::Warning));
    setFigure(m_failed, spokenGpus(summary.gpusFailed), toneIf(summary.gpusFailed, Tone::Bad));
    const bool priced =
        summary.costPerHour > 0 ||
        std::ranges::any_of(frame.pools, [](const simulation::PoolView& pool) { return pool.spec().pricePerHour > 0; });
    setFigure(m_cost, priced ? spokenRate(summary.costPerHour) : "no prices", priced ? Tone::Plain : Tone::Muted);

    const int health = static_cast<int>(frame.deviceHealth);
    m_health->setCurrentIndex(health);
    m_health->setToolTip(kHealthModes[health].meaning);
    m_version->setCurrentIndex(frame.kubernetesMinor - api::kOldestMinor);
}

} // namespace stowage::views
