#include "views/canvas/canvas_panel.hpp"

#include "views/canvas/legend.hpp"
#include "views/canvas/selector_box.hpp"
#include "views/theme/text.hpp"

#include <QComboBox>
#include <QPushButton>
#include <QVBoxLayout>

namespace stowage::views {
namespace {

QComboBox* makeColourChooser(Canvas& canvas) {
    auto* chooser = new QComboBox;
    chooser->setAccessibleName("Colour by");
    for (const char* name : kColourByNames) chooser->addItem(QString("Colour: ") + name);
    QObject::connect(chooser, &QComboBox::activated, &canvas,
                     [&canvas](int index) { canvas.setColourBy(static_cast<ColourBy>(index)); });
    QObject::connect(&canvas, &Canvas::coloursChanged, chooser,
                     [&canvas, chooser] { chooser->setCurrentIndex(static_cast<int>(canvas.colourBy())); });
    return chooser;
}

} // namespace

CanvasPanel::CanvasPanel(Session& session, QWidget* lead)
    : m_session(session), m_canvas(new Canvas(session)), m_selector(new SelectorBox(session, *m_canvas)) {
    setSurface(this, "canvas");
    auto* crumbs = new QWidget(this);
    crumbs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_breadcrumb = makeLayout<QHBoxLayout>(crumbs, {}, 6);
    auto* match = new QPushButton("CEL");
    match->setCheckable(true);
    match->setToolTip("Light up the devices that a CEL selector matches");
    auto* fit = new QPushButton("Fit");
    fit->setToolTip("Show the whole cluster");

    auto* controls = makeLayout<QHBoxLayout>(nullptr, {14, 8, 14, 5}, 6);
    controls->addWidget(lead);
    controls->addSpacing(8);
    controls->addStretch();
    controls->addWidget(match);
    controls->addWidget(makeColourChooser(*m_canvas));
    controls->addWidget(fit);

    auto* legend = new Legend;
    auto* layout = makeLayout<QVBoxLayout>(this);
    layout->addLayout(controls);
    layout->addWidget(m_selector);
    layout->addWidget(m_canvas, 1);
    layout->addWidget(legend);
    m_selector->hide();
    placeBreadcrumb();

    m_selectorAction->setCheckable(true);
    connect(match, &QPushButton::toggled, m_selectorAction, &QAction::setChecked);
    connect(m_selectorAction, &QAction::toggled, this, [this, match](bool on) {
        match->setChecked(on);
        m_selector->setVisible(on);
        on ? m_selector->setFocus() : m_canvas->setFocus();
    });
    connect(fit, &QPushButton::clicked, this, [this] { m_canvas->viewport().fit(); });
    connect(m_canvas, &Canvas::coloursChanged, this,
            [this, legend] { legend->setEntries(m_canvas->scene().colouring.legend(), 3); });
    connect(&m_canvas->viewport(), &Viewport::changed, this, &CanvasPanel::showBreadcrumb);
}

void CanvasPanel::lightUp(const QString& expression) {
    if (!expression.isEmpty()) m_selector->setExpression(expression);
    m_selectorAction->setChecked(!expression.isEmpty());
    if (m_selector->hasFocus()) m_canvas->setFocus();
}

int CanvasPanel::placeBreadcrumb() {
    constexpr int kLeastRoom = 300, kAfterSwitch = 2;
    auto* column = static_cast<QBoxLayout*>(layout());
    auto* controls = static_cast<QBoxLayout*>(column->itemAt(0)->layout());
    QWidget* crumbs = m_breadcrumb->parentWidget();
    const int room = width() - controls->sizeHint().width() - 12;
    const bool isBeside = room >= kLeastRoom;
    if ((isBeside ? controls : column)->indexOf(crumbs) < 0) {
        (isBeside ? column : controls)->removeWidget(crumbs);
        crumbs->setContentsMargins(isBeside ? 0 : 16, 0, 0, 0);
        isBeside ? controls->insertWidget(kAfterSwitch, crumbs, 1) : column->insertWidget(1, crumbs);
    }
    return isBeside ? room : width() - 32;
}

void CanvasPanel::showBreadcrumb() {
    const int room = placeBreadcrumb();
    const Frame& frame = *m_canvas->scene().frame;
    const Viewport& viewport = m_canvas->viewport();
    std::vector<Selection> trail;
    QStringList names;
    for (int domain = viewport.domainInSight(); domain >= 0; domain = frame.site->domains[domain].parent) {
        trail.insert(trail.begin(), Selection::ofDomain(*frame.site, domain));
        names.prepend(domain == 0 ? "all" : qstr(frame.site->domains[domain].name));
    }
    if (viewport.inside() >= 0) {
        trail.push_back(selectionOf(frame, {.server = viewport.inside()}));
        names += qstr(trail.back().server);
    }
    // In a narrow window the names would be cut to nothing, so the widest tiers give way.
    while (names.size() > std::max(3, room / 90)) {
        trail.erase(trail.begin() + 1);
        names.removeAt(1);
    }
    if (trail == m_trail) return;

    m_trail = trail;
    clearLayout(m_breadcrumb);
    for (int i = 0; i < names.size(); ++i) {
        if (i > 0) m_breadcrumb->addWidget(makeLabel("›", Tone::Muted));
        addCrumb(names[i], trail[i], room / std::max(3, static_cast<int>(trail.size())) - 16);
    }
    m_breadcrumb->addStretch();
}

void CanvasPanel::addCrumb(const QString& name, const Selection& target, int widest) {
    auto* crumb = new QPushButton(plainCaption(fontMetrics().elidedText(name, Qt::ElideMiddle, widest)));
    crumb->setProperty("link", true);
    crumb->setToolTip(plainTip(name));
    crumb->setCursor(Qt::PointingHandCursor);
    connect(crumb, &QPushButton::clicked, this, [this, target] {
        m_session.select(target);
        m_canvas->setFocus();
        m_canvas->viewport().enter(m_canvas->scene().selected);
    });
    m_breadcrumb->addWidget(crumb);
}

} // namespace stowage::views
