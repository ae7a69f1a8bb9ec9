#include "views/review/pools_page.hpp"

#include "engine/manifest/edits/edits.hpp"
#include "engine/simulation/simulation.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QGridLayout>
#include <QPushButton>

#include <algorithm>

namespace stowage::views {
namespace {

/// In the order of LabelUse::Role.
constexpr std::array kRoleNames{"Block", "Rack", "NVLink domain", "Pool", "Machine type"};

} // namespace

PoolsPage::PoolsPage(Session& session)
    : m_session(session), m_extend(new QPushButton("Extend with a NodePool")),
      m_replace(new QPushButton("Replace with a NodePool")) {
    m_extend->setToolTip("Keep the recorded nodes and their pods, and add an empty NodePool of nodes like them");
    m_replace->setToolTip("Put a NodePool of the same size in their place, and schedule their pods anew");
    auto* buttons = makeLayout<QHBoxLayout>(nullptr, {16, 8, 14, 10}, 6);
    buttons->addWidget(m_extend);
    buttons->addWidget(m_replace);
    buttons->addStretch();
    auto* layout = makeLayout<QVBoxLayout>(this);
    layout->addWidget(m_list, 1);
    layout->addLayout(buttons);
    layout->addWidget(makePickers());
    setFocusProxy(m_list);

    connect(m_list, &RowList::chosen, this, [this] {
        showChosen();
        if (const review::PoolFacts* pool = chosen(); pool && pool->isNodePool)
            m_session.select(Selection::ofPool(pool->pool));
    });
    connect(m_extend, &QPushButton::clicked, this, [this] { makeNodePool(review::PoolUse::Extend); });
    connect(m_replace, &QPushButton::clicked, this, [this] { makeNodePool(review::PoolUse::Replace); });
}

QWidget* PoolsPage::makePickers() {
    auto* box = new QWidget;
    setSurface(box, "panel", "top");
    auto* grid = makeLayout<QGridLayout>(box, {16, 10, 14, 12}, 6);
    grid->addWidget(makeHeading("Read from these node labels"), 0, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    for (int role = 0; role < std::ssize(m_pickers); ++role) {
        QComboBox* picker = m_pickers[role] = new QComboBox;
        picker->setAccessibleName(qformat("Label of the {}", kRoleNames[role]));
        picker->setProperty("small", true);
        picker->setFont(fontOf(12));
        picker->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        grid->addWidget(makeLabel(kRoleNames[role], Tone::Muted, 12), role + 1, 0);
        grid->addWidget(picker, role + 1, 1);
        connect(picker, &QComboBox::activated, this, [this, picker, role] {
            const Name key(picker->currentData().toString().toStdString());
            const review::LabelUse& use = m_review->labels[role];
            if (key == (use.isPicked ? use.key : Name())) return;
            m_session.edit("Pick a label", [role, key](const manifest::Document& document, Time) {
                return review::withPickedLabel(document, static_cast<review::LabelUse::Role>(role), key);
            });
        });
    }
    return box;
}

void PoolsPage::focusLabels() {
    m_pickers.front()->setFocus();
}

void PoolsPage::setReview(ReviewPtr review) {
    const ReviewPtr before = std::exchange(m_review, std::move(review));
    setCappedRows(*m_list, m_review->pools.size(), [all = m_review](int row) { return rowOf(all->pools[row]); });
    m_list->mark(std::max(0, m_list->currentIndex().row()));
    showChosen();
    showLabels(*before);
}

void PoolsPage::showLabels(const review::Review& before) {
    for (std::size_t role = 0; role < m_pickers.size(); ++role) {
        QComboBox& picker = *m_pickers[role];
        const review::LabelUse& use = m_review->labels[role];
        if (picker.count() == 0 || before.nodeLabels != m_review->nodeLabels) {
            picker.clear();
            picker.addItem({});
            for (const auto& [key, values] : m_review->nodeLabels)
                picker.addItem(dotted({key.view(), spokenCount(values, "value")}), qstr(key));
        }
        picker.setItemText(0, use.isPicked ? "Automatic"
                              : use.key.empty()
                                  ? "Automatic: no known label"
                                  : "Automatic: " + dotted({use.key.view(), spokenCount(use.values, "value")}));
        if (use.isPicked && picker.findData(qstr(use.key)) < 0)
            picker.addItem(dotted({use.key.view(), "on no node"}), qstr(use.key));
        picker.setCurrentIndex(use.isPicked ? picker.findData(qstr(use.key)) : 0);
    }
}

const review::PoolFacts* PoolsPage::chosen() const {
    const int row = m_list->currentIndex().row();
    return isItemRow(row, m_review->pools.size()) ? &m_review->pools[row] : nullptr;
}

void PoolsPage::showChosen() {
    for (QPushButton* button : {m_extend, m_replace}) button->setEnabled(chosen() && !chosen()->isNodePool);
}

void PoolsPage::makeNodePool(review::PoolUse use) {
    if (!chosen()) return;
    const auto question = [pool = *chosen(), use](const Engine& engine) {
        return review::nodePoolFor(engine.playback->simulation(), engine.document, pool, use);
    };
    m_session.ask(m_extend, question, [this](const Result<manifest::Value>& made) {
        if (!made)
            return Q_EMIT m_session.refused("Cannot make a NodePool",
                                            {{.severity = Severity::Error, .message = made.error()}});
        const Name name((*made)["metadata"]["name"].text());
        const auto add = [pool = *made](const manifest::Document& document, Time) {
            return manifest::withObject(document, pool);
        };
        m_session.edit("Make a NodePool", add, [&session = m_session, name] {
            session.reveal(Selection::ofPool(name));
            Q_EMIT session.formWanted();
        });
    });
}

} // namespace stowage::views
