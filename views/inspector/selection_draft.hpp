#pragma once

#include "views/forms/form_editor.hpp"
#include "views/session/session.hpp"

#include <QLabel>
#include <QPlainTextEdit>
#include <QTimer>

namespace stowage::views {

/// The manifests behind the selection, as a form and as YAML. The YAML is the one draft that both pages edit.
class SelectionDraft : public QObject {
public:
    SelectionDraft(Session& session, QObject* parent);

    QWidget* formPage() const { return m_formPage; }
    QWidget* yamlPage() const { return m_yamlPage; }

    /// Follows the selection and the document. A draft is there again when its object is.
    void refresh();
    /// Fills the form from the draft.
    void showForm();
    /// As soon as it shows the selection.
    void focusForm();

private:
    QWidget* makePage(QWidget* content);
    void setOriginal(const Objects& objects);
    void follow(const Objects& objects);
    void load(const Objects& objects);
    void noteDraft();
    manifest::Read<Objects> readDraft() const;
    /// Shows what is wrong with the YAML. True if nothing is.
    bool check();
    void apply();

    Session& m_session;
    Objects m_original;
    QString m_subject; ///< Its name among the drafts.
    /// What Apply has sent, and the document does not show yet.
    std::vector<Objects> m_sent;
    QString m_originalText;
    bool m_wantsFocus = false;
    QPlainTextEdit* m_yaml = new QPlainTextEdit;
    QLabel* m_yamlFaults;
    FormEditor* m_form;
    QTimer m_pause;
    QWidget* m_formPage = nullptr;
    QWidget* m_yamlPage = nullptr;
};

} // namespace stowage::views
