#include "views/tenants/turns_panel.hpp"

#include "views/tenants/quota_edits.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QCheckBox>

namespace stowage::views {
namespace {

using std::chrono::minutes;

constexpr std::array kHalfLives{minutes(5),   minutes(15),  minutes(30),   minutes(60),   minutes(120),  minutes(240),
                                minutes(480), minutes(720), minutes(1440), minutes(2880), minutes(10080)};

Sheet describeTurns(const Tenancy& tenancy, const std::unordered_map<Name, QColor>& colours) {
    Sheet sheet;
    sheet.heading("Who goes next");
    if (tenancy.turns.empty())
        sheet.text(tenancy.queues.empty() ? "There are no queues here." : "Nothing waits in a queue.", Tone::Muted);
    for (const Tenancy::Turn& turn : tenancy.turns) {
        sheet.link(qstr(turn.workload.name), Selection::ofObject(turn.workload), qstr(turn.rule), Tone::Plain);
        sheet.lines.back().swatch = colours.contains(turn.workload.ns) ? colours.at(turn.workload.ns) : theme().muted;
        sheet.text(turn.reason.empty() ? qformat("It waits in {}", turn.queue) : qstr(turn.reason), Tone::Muted);
    }
    if (!tenancy.evaluations) return sheet;
    const auto& [by, isOn, made, skipped] = *tenancy.evaluations;
    sheet.heading(qformat("{}'s job cache", by));
    sheet.fact("Cached", isOn ? qstr(spokenCount(tenancy.cached.size(), "job")) : "none: it is off");
    sheet.fact("Evaluations", qstr(spokenNumber(static_cast<double>(made))));
    if (isOn) sheet.fact("Skipped", qstr(spokenNumber(static_cast<double>(skipped))));
    return sheet;
}

} // namespace

TurnsPanel::TurnsPanel(Session& session)
    : m_session(session), m_caption(makeParagraph({}, Tone::Muted, 12)), m_turns(new SheetView(session)) {
    setSurface(this, "panel");
    auto* box = new QCheckBox("Fair share");
    box->setFont(fontOf(13, true));
    box->setToolTip("Volcano's fairshare plugin: the namespace that has used least of late goes first");
    m_fairShare->setCheckable(true);
    m_fairShare->setEnabled(false);
    m_slider->setAccessibleName("Half-life of usage");
    m_slider->setRange(0, kHalfLives.size() - 1);
    m_slider->setPageStep(1);
    // Each value is a new run and a step of Undo, so it counts when the handle is let go.
    m_slider->setTracking(false);
    m_turns->setAccessibleName("Who goes next");
    m_turns->widget()->layout()->setContentsMargins(14, 0, 12, 14);

    auto* controls = new QWidget;
    setSurface(controls, "panel", "bottom");
    auto* column = makeLayout<QVBoxLayout>(controls, {14, 12, 12, 12}, 6);
    for (QWidget* widget : QWidgetList{box, m_caption, m_slider}) column->addWidget(widget);
    auto* layout = makeLayout<QVBoxLayout>(this);
    layout->addWidget(controls);
    layout->addWidget(m_turns, 1);

    connect(box, &QCheckBox::clicked, m_fairShare, &QAction::trigger);
    connect(m_fairShare, &QAction::changed, box, [this, box] {
        box->setChecked(m_fairShare->isChecked());
        box->setEnabled(m_fairShare->isEnabled());
    });
    box->setEnabled(false);
    connect(m_fairShare, &QAction::triggered, this,
            [this](bool on) { setFairShare(m_session, on ? std::optional(m_halfLife) : std::nullopt); });
    connect(m_slider, &QSlider::sliderMoved, this,
            [this](int stop) { m_caption->setText(qformat("Half-life: {}", spokenRound(kHalfLives[stop]))); });
    connect(m_slider, &QSlider::valueChanged, this, &TurnsPanel::chooseHalfLife);
}

void TurnsPanel::stepHalfLife(int by) {
    if (m_slider->isEnabled()) m_slider->setValue(m_slider->value() + by);
}

void TurnsPanel::chooseHalfLife(int stop) {
    m_halfLife = kHalfLives[stop];
    setFairShare(m_session, m_halfLife);
}

void TurnsPanel::setTenancy(const Tenancy& tenancy, const std::unordered_map<Name, QColor>& colours) {
    m_turns->setLines(describeTurns(tenancy, colours).lines);
    const bool hasVolcano = tenancy.offersFairShare;
    m_fairShare->setEnabled(hasVolcano);
    m_fairShare->setChecked(tenancy.fairShare.has_value());
    m_slider->setEnabled(tenancy.fairShare.has_value());
    if (m_slider->isSliderDown()) return;

    if (tenancy.fairShare) m_halfLife = tenancy.fairShare->halfLife;
    m_caption->setText(hasVolcano ? qformat("Half-life: {}", spokenRound(m_halfLife))
                                  : "It is Volcano's, which has no work here.");
    const QSignalBlocker quiet(m_slider);
    m_slider->setValue(static_cast<int>(std::ranges::lower_bound(kHalfLives, m_halfLife) - kHalfLives.begin()));
}

} // namespace stowage::views
