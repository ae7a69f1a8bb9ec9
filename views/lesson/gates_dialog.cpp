#include "views/lesson/gates_dialog.hpp"

#include "engine/analysis/teaching/gate_table.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/simulation/simulation.hpp"
#include "views/session/settings.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QScrollArea>

namespace stowage::views {
namespace {

class GatesDialog : public QDialog {
public:
    GatesDialog(Session& session, QWidget* parent) : QDialog(parent), m_session(session) {
        setWindowTitle("Version and Feature Gates");
        setAttribute(Qt::WA_DeleteOnClose);
        m_version->setAccessibleName("Kubernetes version");
        for (int minor = api::kOldestMinor; minor <= api::kNewestMinor; ++minor)
            m_version->addItem(qformat("Kubernetes 1.{}", minor));
        auto* top = makeLayout<QHBoxLayout>(nullptr, {}, 14);
        top->addWidget(m_version);
        top->addWidget(makeParagraph("A gate that the input needs is switched on for it. On a real cluster, one that "
                                     "is off by default has to be set by whoever runs the control plane.",
                                     Tone::Muted, 12),
                       1);
        auto* scroll = new QScrollArea;
        scroll->setWidgetResizable(true);
        scroll->setWidget(makeTable());
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        auto* layout = makeLayout<QVBoxLayout>(this, {16, 16, 16, 12}, 10);
        layout->addLayout(top);
        layout->addWidget(scroll, 1);
        layout->addWidget(buttons);
        resize(860, 660);

        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(m_version, &QComboBox::activated, this,
                [this](int index) { setKubernetesMinor(m_session, api::kOldestMinor + index); });
        connect(&session, &Session::documentChanged, this, &GatesDialog::refresh);
        refresh();
    }

private:
    struct Row {
        QCheckBox* isOn;
        QLabel* stage;
        QLabel* byDefault;
    };

    QWidget* makeTable() {
        auto* table = new QWidget;
        setSurface(table, "panel");
        auto* grid = makeLayout<QGridLayout>(table, {12, 10, 12, 10}, 5);
        grid->setHorizontalSpacing(18);
        grid->setColumnStretch(3, 1);
        int column = 0;
        for (const char* heading : {"In this run", "Stage", "By default", "Governs"})
            grid->addWidget(makeHeading(heading), 0, column++);
        for (const analysis::GateRow& gate : analysis::gateTable(api::Release())) {
            const Row& row = m_rows.emplace_back(
                Row{new QCheckBox(qstr(gate.name)), makeLabel({}, Tone::Plain, 13, true), makeLabel({})});
            const int line = static_cast<int>(m_rows.size());
            grid->addWidget(row.isOn, line, 0);
            grid->addWidget(row.stage, line, 1);
            grid->addWidget(row.byDefault, line, 2);
            grid->addWidget(makeLabel(qstr(gate.governs), Tone::Muted), line, 3);
            connect(row.isOn, &QCheckBox::clicked, this, [this, name = gate.name](bool on) {
                m_session.edit(qformat("Switch {} {}", name, on ? "on" : "off"),
                               [name, on](const manifest::Document& document, Time) {
                                   return withScenarioField(document, fmt::format("featureGates.{}", name),
                                                            manifest::Value::boolean(on));
                               });
            });
        }
        return table;
    }

    void refresh() {
        const auto question = [](const Engine& engine) { return engine.playback->simulation().runInput().release; };
        m_session.ask(this, question, [this](const api::Release& release) {
            m_version->setCurrentIndex(release.minor() - api::kOldestMinor);
            const Row* row = m_rows.data();
            for (const analysis::GateRow& gate : analysis::gateTable(release)) {
                row->isOn->setChecked(gate.isOn);
                row->isOn->setEnabled(gate.isOffered && !gate.isLocked);
                row->stage->setText(qstr(gate.stage));
                setTone(row->stage, gate.stage == "alpha"  ? Tone::Warning
                                    : gate.stage == "beta" ? Tone::Accent
                                    : gate.isOffered       ? Tone::Good
                                                           : Tone::Muted);
                (row++)->byDefault->setText(!gate.isOffered      ? ""
                                            : gate.isLocked      ? "locked on"
                                            : gate.isOnByDefault ? "on"
                                                                 : "off");
            }
        });
    }

    Session& m_session;
    QComboBox* m_version = new QComboBox;
    std::vector<Row> m_rows;
};

} // namespace

void showGatesDialog(Session& session, QWidget* parent) {
    (new GatesDialog(session, parent))->show();
}

} // namespace stowage::views
