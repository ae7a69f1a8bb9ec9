#include "views/demand/generate_dialog.hpp"

#include "engine/manifest/edits/edits.hpp"
#include "views/charts/time_chart.hpp"
#include "views/demand/generate_preview.hpp"
#include "views/forms/form_editor.hpp"
#include "views/forms/kinds/demand_form.hpp"
#include "views/inspector/sheet_view.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>

#include <cmath>

namespace stowage::views {
namespace {

using manifest::Document;

constexpr std::size_t kTenantsShown = 12;

QWidget* swatchOf(const QColor& colour) {
    auto* swatch = new QWidget;
    swatch->setFixedSize(9, 9);
    swatch->setStyleSheet("border-radius: 2px; background: " + colour.name());
    return swatch;
}

} // namespace

GenerateDialog::GenerateDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_form(new FormEditor(session)),
      m_summary(makeParagraph({}, Tone::Muted, 12)), m_chart(new TimeChart),
      m_legend(makeLayout<QHBoxLayout>(nullptr, {16, 2, 16, 0}, 5)), m_tenants(new SheetView(session)) {
    setWindowTitle("Generate Demand");
    setAttribute(Qt::WA_DeleteOnClose);
    setSurface(this, "panel");
    resize(960, 620);
    for (const manifest::ManifestPtr& manifest : session.document().manifests())
        if (api::as<api::Demand>(manifest->object)) m_original = manifest;
    m_form->setDraft({m_original ? m_original->tree() : firstDemand()});
    m_form->setMinimumWidth(300);
    m_chart->setAccessibleName("GPUs that the demand asks for, over its period");

    auto* preview = new QWidget;
    auto* heading = makeLayout<QVBoxLayout>(nullptr, {16, 13, 16, 0}, 4);
    heading->addWidget(makeLabel("GPUs asked for, if nothing waits", Tone::Plain, 15, true));
    heading->addWidget(m_summary);
    auto* column = makeLayout<QVBoxLayout>(preview);
    column->addLayout(heading);
    column->addWidget(m_chart, 5);
    column->addLayout(m_legend);
    column->addWidget(m_tenants, 2);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_original ? "&Apply" : "&Add to the Document", QDialogButtonBox::AcceptRole)
        ->setProperty("primary", true);
    if (m_original)
        connect(buttons->addButton("&Delete It", QDialogButtonBox::ResetRole), &QPushButton::clicked, this, [this] {
            m_session.edit("Delete the demand", [key = m_original->key](const Document& document, Time) {
                return manifest::withoutObject(document, key);
            });
            reject();
        });
    auto* foot = new QWidget;
    setSurface(foot, "window", "top");
    makeLayout<QVBoxLayout>(foot, {14, 10, 14, 10})->addWidget(buttons);
    auto* layout = makeLayout<QVBoxLayout>(this);
    layout->addWidget(makeSplitter(Qt::Horizontal, {{m_form, 340, 0}, {preview, 620, 1}}), 1);
    layout->addWidget(foot);

    connect(buttons, &QDialogButtonBox::accepted, this, &GenerateDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_form, &FormEditor::edited, this, &GenerateDialog::askForPreview);
    askForPreview();
}

void GenerateDialog::askForPreview() {
    // What is half typed is no fault yet, and leaves the last preview standing.
    const manifest::Read<manifest::ManifestPtr> read = manifest::readValue(m_form->draft().front(), {});
    if (!read) return;
    m_form->check();
    m_session.ask(
        this,
        [demand = api::as<api::Demand>((*read)->object)](const Engine& engine) {
            return previewOf(*demand, engine.document.scenario().seed);
        },
        [this](const DemandPreview& preview) { showPreview(preview); });
}

void GenerateDialog::showPreview(const DemandPreview& preview) {
    const double mean = preview.gpuHours * 3600 / toSeconds(preview.gpus.end);
    m_summary->setText(dotted(
        {spokenCount(preview.jobs, "job"), spokenNumber(std::round(preview.gpuHours)) + " GPU-hours",
         spokenGpus(std::round(mean * 10) / 10) + " on average", spokenNumber(preview.peakGpus) + " at the peak"}));
    std::vector<QColor> colours;
    clearLayout(m_legend);
    for (const std::string& band : preview.gpus.bands) {
        colours.push_back(colours.size() < kNamedBands ? theme().series[colours.size()] : theme().muted);
        QLabel* name = makeLabel(qstr(band), Tone::Muted, 12);
        name->setMinimumWidth(1);
        name->setContentsMargins(0, 0, 8, 0);
        m_legend->addWidget(swatchOf(colours.back()));
        m_legend->addWidget(name);
    }
    m_legend->addStretch();
    m_chart->setStack(preview.gpus, colours);

    Sheet sheet;
    sheet.heading("GPU-hours by tenant");
    for (std::size_t i = 0; i < std::min(preview.tenantHours.size(), kTenantsShown); ++i)
        sheet.bar(qstr(preview.tenantHours[i].first), preview.tenantHours[i].second, preview.gpuHours,
                  qstr(spokenNumber(std::round(preview.tenantHours[i].second))));
    m_tenants->setLines(sheet.lines);
}

void GenerateDialog::accept() {
    if (!m_form->check()) return;
    const manifest::ManifestPtr checked = manifest::readValue(m_form->draft().front(), {}).value();
    const Time end = checked->object->timing.submitAt.value_or(Time{0}) + api::as<api::Demand>(checked->object)->period;
    m_session.edit(
        m_original ? "Edit the demand" : "Generate demand",
        [demand = m_form->draft().front(), end](const Document& document, Time) {
            return manifest::withObject(document, demand).and_then([end](Document with) {
                return manifest::lastingUntil(std::move(with), end);
            });
        },
        [&session = m_session, end] { session.seek(end); });
    QDialog::accept();
}

} // namespace stowage::views
