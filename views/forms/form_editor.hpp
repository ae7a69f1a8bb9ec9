#pragma once

#include "views/forms/form.hpp"
#include "views/session/session.hpp"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QTabBar;

namespace stowage::views {

class FormView;

/// Edits a draft of any object in the form of its kind, and shows what is wrong with it. What becomes of the draft is
/// for its owner to say.
class FormEditor : public QWidget {
    Q_OBJECT

public:
    explicit FormEditor(const Session& session);

    /// `caption` goes above the boxes. The page on show stays, if the form does.
    void setDraft(Objects objects, const QString& caption = {});
    const Objects& draft() const { return m_draft; }
    /// Shows what is wrong with the draft. True if nothing is.
    bool check();

    void showPage(int index);
    void focusFirst();
    void addEntry();
    void removeEntry();

Q_SIGNALS:
    /// At every key.
    void edited();
    /// The user is done with a box or a page, or has added or removed an entry.
    void finished(bool byEnter);

private:
    QWidget* makeEntryRow();
    /// Null if there is no form.
    const FormPage* page() const;
    std::vector<FormField> currentFields() const;
    void listEntries(int shown);
    void showFields();
    void markFaults();
    void noteEdit();
    void finish(bool byEnter);
    void setEntries(manifest::Value list, int shown);

    const Session& m_session;
    Objects m_draft;
    QString m_caption;
    const Form* m_form = nullptr;
    std::vector<FormPage> m_pages;
    std::vector<FormField> m_fields; ///< Those on show.
    Notices m_faults;
    QTimer m_pause; ///< Runs from an edit until it has been checked.

    QWidget* m_tabRow;
    QTabBar* m_tabs;
    QComboBox* m_entries;
    QPushButton* m_remove;
    QWidget* m_entryRow;
    FormView* m_view;
    QLabel* m_faultLabel;
};

} // namespace stowage::views
