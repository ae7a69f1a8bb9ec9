#pragma once

#include "views/forms/form_editor.hpp"
#include "views/session/session.hpp"

namespace stowage::views {

/// The document's Plan as a form. Where there is none it shows one to start from, which joins the document when it is
/// edited or run.
class PlanEditor : public QWidget {
public:
    explicit PlanEditor(Session& session);

    FormEditor& form() { return *m_form; }
    /// Puts the draft into the document if it is new. False if it has a fault.
    bool commit();

protected:
    void showEvent(QShowEvent* event) override;

private:
    const manifest::Value& draft() const { return m_form->draft().front(); }
    void follow();

    Session& m_session;
    FormEditor* m_form;
    manifest::Value m_written; ///< Null while the document has no Plan.
    manifest::Value m_offered;
    int m_editsOnTheirWay = 0;
};

} // namespace stowage::views
