#pragma once

#include "views/inspector/form_view.hpp"
#include "views/session/session.hpp"

#include <QLabel>
#include <QPlainTextEdit>
#include <QTimer>

namespace stowage::views {

/// The manifests behind the selection, as a form and as YAML. The YAML is the one draft that both pages edit.
class ObjectEditor : public QObject {
public:
    ObjectEditor(Session& session, QObject* parent);

    QWidget* formPage() const { return m_formPage; }
    QWidget* yamlPage() const { return m_yamlPage; }

    /// Follows the selection and the document. A draft is there again when its object is.
    void refresh();
    /// Fills the form from the draft.
    void showForm();
    /// As soon as it shows the selection.
    void focusForm();

private:
    using Objects = std::vector<manifest::Value>;

    QWidget* makePage(QWidget* content);
    void follow(const Objects& objects);
    void load(const Objects& objects);
    void noteDraft();
    manifest::Read<Objects> readDraft() const;
    /// Shows what is wrong with the draft. True if nothing is.
    bool check();
    void apply();

    Session& m_session;
    Objects m_original;
    Objects m_inForm;
    /// What Apply has sent, and the document does not show yet.
    std::vector<Objects> m_sent;
    QString m_originalText;
    bool m_wantsFocus = false;
    QPlainTextEdit* m_yaml = new QPlainTextEdit;
    FormView* m_form = new FormView;
    std::vector<QLabel*> m_faultLabels;
    QTimer m_pause;
    QWidget* m_formPage = nullptr;
    QWidget* m_yamlPage = nullptr;
};

} // namespace stowage::views
