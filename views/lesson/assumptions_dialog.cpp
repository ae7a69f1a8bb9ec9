#include "views/lesson/assumptions_dialog.hpp"

#include "engine/analysis/reports/assumptions.hpp"
#include "engine/analysis/reports/evidence.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QScrollArea>

namespace stowage::views {
namespace {

class AssumptionsDialog : public QDialog {
public:
    AssumptionsDialog(Session& session, QWidget* parent) : QDialog(parent), m_session(session) {
        setWindowTitle("Assumptions");
        setAttribute(Qt::WA_DeleteOnClose);
        m_scroll->setWidgetResizable(true);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        auto* layout = makeLayout<QVBoxLayout>(this, {16, 16, 16, 12}, 10);
        layout->addWidget(m_scroll, 1);
        layout->addWidget(buttons);
        resize(780, 600);

        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(&session, &Session::documentChanged, this, &AssumptionsDialog::refresh);
        refresh();
    }

private:
    struct Sheet {
        std::vector<analysis::Evidence> evidence;
        std::vector<analysis::Assumption> settings;
    };

    void refresh() {
        const auto question = [](const Engine& engine) {
            const simulation::Simulation& run = engine.playback->simulation();
            return Sheet{analysis::evidenceFor(run), analysis::settingsOf(engine.document, run, *engine.frame)};
        };
        m_session.ask(this, question, [this](const Sheet& sheet) { m_scroll->setWidget(makeSheet(sheet)); });
    }

    static QWidget* makeSheet(const Sheet& sheet) {
        auto* page = new QWidget;
        setSurface(page, "panel");
        auto* grid = makeLayout<QGridLayout>(page, {14, 12, 14, 12}, 7);
        grid->setHorizontalSpacing(22);
        grid->setColumnStretch(1, 1);
        int line = 0;
        const auto add = [&](std::string_view name, const std::string& text, Tone tone) {
            grid->addWidget(makeLabel(qstr(name), Tone::Plain, 13, true), line, 0, Qt::AlignTop);
            grid->addWidget(makeParagraph(qstr(text), tone), line++, 1);
        };
        grid->addWidget(makeHeading(qstr(analysis::kEvidenceTitle)), line++, 0, 1, 2);
        for (const analysis::Evidence& each : sheet.evidence)
            add(each.component, each.text, each.version.empty() ? Tone::Warning : Tone::Good);
        grid->setRowMinimumHeight(line++, 8);
        grid->addWidget(makeHeading("What this run is given"), line++, 0, 1, 2);
        for (const auto& [name, text] : sheet.settings) add(name, text, Tone::Plain);
        grid->setRowStretch(line, 1);
        return page;
    }

    Session& m_session;
    QScrollArea* m_scroll = new QScrollArea;
};

} // namespace

void showAssumptionsDialog(Session& session, QWidget* parent) {
    (new AssumptionsDialog(session, parent))->show();
}

} // namespace stowage::views
