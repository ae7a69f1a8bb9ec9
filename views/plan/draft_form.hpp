#pragma once

#include "engine/manifest/document/document.hpp"
#include "views/inspector/form_view.hpp"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QTabBar;

namespace stowage::views {

/// One tab of a DraftForm.
struct FormPage {
    QString title;
    QString about;
    /// `entry` is the path of the list's entry on show, such as `spec.jobs[1]`.
    std::function<std::vector<FormField>(const manifest::Value& object, const std::string& entry)> fields;
    /// For a page that shows one entry at a time of this list under `spec`.
    std::string list;
    std::function<manifest::Value()> newEntry;
};

/// Edits a draft of one object, in tabs, and shows what is wrong with it.
class DraftForm : public QWidget {
    Q_OBJECT

public:
    explicit DraftForm(std::vector<FormPage> pages);

    void setDraft(const manifest::Value& object);
    const manifest::Value& draft() const { return m_draft.front(); }
    /// Null, with the faults on show, if the draft is not valid.
    manifest::ManifestPtr check();
    void showPage(int page);
    void addEntry();
    void removeEntry();

Q_SIGNALS:
    /// At every key.
    void edited();
    /// The user is done with a box, or has added or removed an entry.
    void finished();

private:
    const FormPage& page() const;
    std::vector<FormField> fields() const;
    void listEntries(int shown);
    void showFields();
    void finish();

    std::vector<FormPage> m_pages;
    std::vector<manifest::Value> m_draft{1};
    std::size_t m_boxCount = 0;
    QTabBar* m_tabs;
    QWidget* m_entryRow;
    QComboBox* m_entries;
    QPushButton* m_remove;
    FormView* m_form;
    QLabel* m_fault;
};

} // namespace stowage::views
