#include "views/plan/plan_editor.hpp"

#include "engine/analysis/planner/problem.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/syntax/parsers.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"
#include "views/forms/kinds/plan_form.hpp"
#include "views/session/drafts.hpp"
#include "views/session/frame_queries.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>

namespace stowage::views {

using manifest::Value;

PlanEditor::PlanEditor(Session& session) : m_session(session), m_form(new FormEditor(session)) {
    setSurface(this, "panel");
    QLabel* title = makeLabel("The question", Tone::Plain, 17, true);
    title->setContentsMargins(16, 13, 0, 4);
    auto* layout = makeLayout<QVBoxLayout>(this);
    layout->addWidget(title);
    layout->addWidget(m_form, 1);
    setMinimumWidth(280);

    connect(m_form, &FormEditor::finished, this, [this] {
        if (draft() != m_offered) commit();
    });
    connect(m_form, &FormEditor::edited, this, [this] {
        Drafts& drafts = Drafts::of(m_session);
        draft() == m_written || draft() == m_offered
            ? drafts.drop(kPlanDraft)
            : drafts.keep(kPlanDraft, {.text = qstr(manifest::toYaml(draft()))});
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
    m_offered = question ? Value() : firstPlanFor(m_session.document(), catalogueOf(*m_session.frame()));
    const Value typed = manifest::valueOfYaml(Drafts::of(m_session).all().value(kPlanDraft).text.toStdString());
    const Objects shown{!typed.isNull() ? typed : question ? m_written : m_offered};
    if (shown == m_form->draft()) return;
    m_form->setDraft(shown);
    m_form->check();
}

bool PlanEditor::commit() {
    if (m_form->draft().empty()) follow();
    if (!m_form->check()) return false;
    Drafts::of(m_session).drop(kPlanDraft);
    if (draft() == m_written) return true;
    const bool isNew = std::exchange(m_written, draft()).isNull();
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
