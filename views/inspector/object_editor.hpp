#pragma once

#include "views/inspector/form_fields.hpp"
#include "views/session/session.hpp"

#include <QGridLayout>
#include <QObject>
#include <QPlainTextEdit>
#include <QString>
#include <QWidget>

namespace stowage::views {

/// The manifests behind the selection, as a form and as YAML. The YAML is the one draft that both pages edit.
class ObjectEditor : public QObject {
public:
    ObjectEditor(Session& session, QObject* parent);

    QWidget* formPage() const { return m_formPage; }
    QWidget* yamlPage() const { return m_yamlPage; }
    /// Follows the selection and the document. A draft survives for as long as its object does not change.
    void refresh();
    /// Fills the form from the draft.
    void showForm();

private:
    QWidget* makePage(QWidget* content);
    void load(const std::vector<manifest::Value>& objects);
    manifest::Read<std::vector<manifest::Value>> readDraft() const;
    void addField(const FormField& field);
    void apply();

    Session& m_session;
    std::vector<manifest::Value> m_original;
    std::vector<manifest::Value> m_inForm;
    QString m_originalText;
    QPlainTextEdit* m_yaml = new QPlainTextEdit;
    QGridLayout* m_form = nullptr;
    QWidget* m_formPage = nullptr;
    QWidget* m_yamlPage = nullptr;
};

} // namespace stowage::views
