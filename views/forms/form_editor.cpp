#include "views/forms/form_editor.hpp"

#include "views/forms/fault_label.hpp"
#include "views/forms/faults.hpp"
#include "views/forms/form_view.hpp"
#include "views/session/frame_queries.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QTabBar>

#include <algorithm>

namespace stowage::views {
namespace {

using manifest::Value;

std::string nameOfEntry(const Value& entry) {
    return entry[entry["name"].isNull() ? "machine" : "name"].text();
}

/// Whatever is typed in them.
bool areSameBoxes(const FormField& one, const FormField& other) {
    return one.label == other.label && one.path.text() == other.path.text() && one.help == other.help &&
           one.choices == other.choices;
}

} // namespace

FormEditor::FormEditor(const Session& session)
    : m_session(session), m_tabRow(new QWidget), m_tabs(new QTabBar), m_entries(new QComboBox),
      m_remove(new QPushButton("Remove")), m_entryRow(makeEntryRow()), m_view(new FormView),
      m_faultLabel(makeFaultLabel()) {
    setSurface(this, "panel");
    m_tabs->setAccessibleName("Parts of the form");
    m_tabs->setExpanding(false);
    setSurface(m_tabRow, "panel", "bottom");
    makeLayout<QHBoxLayout>(m_tabRow, {8, 0, 0, 1})->addWidget(m_tabs);

    auto* column = makeLayout<QVBoxLayout>(nullptr, {12, 12, 12, 10}, 8);
    column->addWidget(m_entryRow);
    column->addWidget(m_view, 1);
    column->addWidget(m_faultLabel);
    auto* layout = makeLayout<QVBoxLayout>(this);
    layout->addWidget(m_tabRow);
    layout->addLayout(column, 1);
    for (QWidget* row : {m_tabRow, m_entryRow}) row->hide();

    // Half-typed text is not called wrong.
    m_pause.setSingleShot(true);
    m_pause.setInterval(600);
    connect(&m_pause, &QTimer::timeout, this, &FormEditor::check);
    connect(m_tabs, &QTabBar::currentChanged, this, [this] {
        listEntries(0);
        showFields();
        finish(false);
    });
    connect(m_view, &FormView::edited, this, [this](const FormField& field, const std::string& text) {
        field.write(m_draft, text);
        noteEdit();
    });
    connect(m_view, &FormView::finished, this, &FormEditor::finish);
}

QWidget* FormEditor::makeEntryRow() {
    m_entries->setAccessibleName("Entry on show");
    m_entries->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* add = new QPushButton("Add");
    auto* entryRow = new QWidget;
    auto* row = makeLayout<QHBoxLayout>(entryRow, {4, 0, 4, 0}, 5);
    row->addWidget(m_entries, 1);
    for (QPushButton* button : {add, m_remove}) {
        button->setAutoDefault(false);
        row->addWidget(button);
    }
    connect(m_entries, &QComboBox::activated, this, &FormEditor::showFields);
    connect(add, &QPushButton::clicked, this, &FormEditor::addEntry);
    connect(m_remove, &QPushButton::clicked, this, &FormEditor::removeEntry);
    return entryRow;
}

const FormPage* FormEditor::page() const {
    return m_pages.empty() ? nullptr : &m_pages[static_cast<std::size_t>(m_tabs->currentIndex())];
}

std::vector<FormField> FormEditor::currentFields() const {
    if (!page()) return {};
    return fieldsOf(*page(), m_draft, catalogueOf(*m_session.frame()),
                    static_cast<std::size_t>(std::max(0, m_entries->currentIndex())));
}

void FormEditor::setDraft(Objects objects, const QString& caption) {
    m_draft = std::move(objects);
    m_caption = caption;
    m_faults.clear();
    m_pause.stop();
    if (const Form* form = formOf(m_draft); std::exchange(m_form, form) != form) {
        const QSignalBlocker quiet(m_tabs);
        m_pages = form ? form->pages() : std::vector<FormPage>();
        while (m_tabs->count() > 0) m_tabs->removeTab(0);
        for (const FormPage& each : m_pages) m_tabs->addTab(each.title);
        m_tabRow->setVisible(m_pages.size() > 1);
    }
    listEntries(m_entries->currentIndex());
    showFields();
}

void FormEditor::showPage(int index) {
    m_tabs->setCurrentIndex(index);
    focusFirst();
}

void FormEditor::focusFirst() {
    m_view->focusFirst();
}

void FormEditor::listEntries(int shown) {
    m_entries->clear();
    const bool hasList = page() && page()->list;
    m_entryRow->setVisible(hasList);
    if (!hasList) return;
    const std::vector<Value> entries = FieldPath(page()->list).in(m_draft.front()).children();
    for (std::size_t i = 0; i < entries.size(); ++i)
        m_entries->addItem(qformat("{} ({} of {})", nameOfEntry(entries[i]), i + 1, entries.size()));
    m_entries->setCurrentIndex(std::min(std::max(0, shown), m_entries->count() - 1));
    m_remove->setEnabled(!entries.empty());
}

void FormEditor::showFields() {
    m_fields = currentFields();
    m_view->setFields((m_caption + ' ' + (page() ? page()->about : "")).trimmed(), m_fields);
    markFaults();
}

bool FormEditor::check() {
    m_pause.stop();
    m_faults = faultsOf(m_draft, catalogueOf(*m_session.frame()));
    markFaults();
    return m_faults.empty();
}

void FormEditor::markFaults() {
    std::set<int> boxes;
    for (const Notice& fault : m_faults) boxes.insert(fieldAtFault(fault, m_fields, m_draft));
    m_view->markFaulty(boxes);
    showFaults(*m_faultLabel, m_faults, false);
}

void FormEditor::noteEdit() {
    m_pause.start();
    Q_EMIT edited();
}

void FormEditor::finish(bool byEnter) {
    if (m_pause.isActive()) check();
    listEntries(m_entries->currentIndex());
    // One field can decide which others there are.
    if (!std::ranges::equal(currentFields(), m_fields, areSameBoxes)) showFields();
    Q_EMIT finished(byEnter);
}

void FormEditor::setEntries(Value list, int shown) {
    FieldPath(page()->list).set(m_draft.front(), std::move(list));
    listEntries(shown);
    showFields();
    noteEdit();
    finish(false);
}

void FormEditor::addEntry() {
    if (!page() || !page()->list) return;
    std::vector<Value> entries = FieldPath(page()->list).in(m_draft.front()).children();
    Value entry = page()->newEntry(catalogueOf(*m_session.frame()));
    const std::string stem = nameOfEntry(entry);
    for (int number = 2; std::ranges::count(entries, nameOfEntry(entry), nameOfEntry) > 0; ++number)
        entry.set("name", Value::string(fmt::format("{}-{}", stem, number)));
    entries.push_back(std::move(entry));
    setEntries(Value::list(std::move(entries)), m_entries->count());
    focusFirst();
}

void FormEditor::removeEntry() {
    if (m_entries->count() == 0) return;
    std::vector<Value> entries = FieldPath(page()->list).in(m_draft.front()).children();
    entries.erase(entries.begin() + m_entries->currentIndex());
    setEntries(Value::list(std::move(entries)), m_entries->currentIndex());
}

} // namespace stowage::views
