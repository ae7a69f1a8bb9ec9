#include "views/session/drafts.hpp"

namespace stowage::views {

Drafts& Drafts::of(Session& session) {
    auto* found = session.findChild<Drafts*>(QString(), Qt::FindDirectChildrenOnly);
    return found ? *found : *new Drafts(session);
}

Drafts::Drafts(Session& session) : QObject(&session), m_session(session) {
    connect(&session, &Session::opened, this, [this] {
        if (!m_drafts.isEmpty()) replaceAll({});
    });
}

void Drafts::keep(const QString& subject, const Draft& draft) {
    m_drafts[subject] = {m_drafts.value(subject, draft).base, draft.text};
    Q_EMIT changed();
}

void Drafts::drop(const QString& subject) {
    if (m_drafts.remove(subject) > 0) Q_EMIT changed();
}

void Drafts::replaceAll(All drafts) {
    m_drafts = std::move(drafts);
    Q_EMIT replaced();
    Q_EMIT changed();
}

void Drafts::reveal() {
    if (m_drafts.isEmpty()) return;
    m_session.reveal(parseSelection(*m_session.frame(), m_session.document(), m_drafts.firstKey().toStdString())
                         .value_or(Selection()));
    Q_EMIT wanted(m_drafts.firstKey());
    if (m_drafts.firstKey() != kPlanDraft) Q_EMIT m_session.formWanted();
}

} // namespace stowage::views
