#include "views/plan/plan_editor.hpp"

#include "engine/analysis/planner/problem.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/syntax/parsers.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"
#include "views/plan/plan_fields.hpp"
#include "views/session/drafts.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>

namespace stowage::views {

using manifest::Value;

PlanEditor::PlanEditor(Session& session)
    : m_session(session),
      m_form(new DraftForm(planPages([this]() -> const topology::Catalogue& { return catalogue(); }))) {
    setSurface(this, "panel");
    QLabel* title = makeLabel("The question", Tone::Plain, 17, true);
    title->setContentsMargins(16, 13, 0, 4);
    auto* layout = makeLayout<QVBoxLayout>(this);
    layout->addWidget(title);
    layout->addWidget(m_form, 1);
    setMinimumWidth(280);

    connect(m_form, &DraftForm::finished, this, [this] {
        if (!(m_form->draft() == m_offered)) commit();
    });
    connect(m_form, &DraftForm::edited, this, [this] {
        Drafts& drafts = Drafts::of(m_session);
        const Value& draft = m_form->draft();
        draft == m_written || draft == m_offered ? drafts.drop(kPlanDraft)
                                                 : drafts.keep(kPlanDraft, {.text = qstr(manifest::toYaml(draft))});
    });
    connect(&Drafts::of(session), &Drafts::replaced, this, [this] {
        m_written = {};
        if (isVisible()) follow();
    });
    for (const auto signal : {&Session::opened, &Session::documentChanged})
        connect(&session, signal, this, [this] {
            if (isVisible()) follow();
        });
}

const topology::Catalogue& PlanEditor::catalogue() const {
    return m_session.frame()->catalogue ? *m_session.frame()->catalogue : topology::Catalogue::builtin();
}

void PlanEditor::showEvent(QShowEvent*) {
    follow();
}

void PlanEditor::follow() {
    // The user may have typed on since the edit that the document now shows.
    if (m_editsOnTheirWay > 0) return;
    const manifest::ManifestPtr question = analysis::planner::findQuestion(m_session.document());
    const Value written = question ? question->tree() : Value();
    if (question && written == m_written) return;
    m_written = written;
    m_offered = question ? Value() : firstPlanFor(m_session.document(), catalogue());
    const Value draft = manifest::valueOfYaml(Drafts::of(m_session).all().value(kPlanDraft).text.toStdString());
    m_form->setDraft(!draft.isNull() ? draft : question ? m_written : m_offered);
}

bool PlanEditor::commit() {
    if (m_form->draft().isNull()) follow();
    if (!m_form->check()) return false;
    Drafts::of(m_session).drop(kPlanDraft);
    if (m_form->draft() == m_written) return true;
    const bool isNew = std::exchange(m_written, m_form->draft()).isNull();
    m_offered = {};
    ++m_editsOnTheirWay;
    m_session.edit(
        isNew ? "Add a Plan" : "Edit the Plan",
        [plan = m_written](const manifest::Document& document, Time) { return manifest::withObject(document, plan); });
    // Answered after the edit, whatever becomes of it. Each has an asker of its own, so that none is superseded.
    auto* asker = new QObject(this);
    m_session.ask(
        asker, [](const Engine&) { return true; },
        [this, asker](bool) {
            asker->deleteLater();
            --m_editsOnTheirWay;
            follow();
        });
    return true;
}

} // namespace stowage::views
