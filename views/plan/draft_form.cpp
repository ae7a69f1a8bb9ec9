#include "views/plan/draft_form.hpp"

#include "engine/manifest/document/reader.hpp"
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

std::string nameOf(const Value& entry) {
    return entry[entry["name"].isNull() ? "machine" : "name"].text();
}

} // namespace

DraftForm::DraftForm(std::vector<FormPage> pages)
    : m_pages(std::move(pages)), m_tabs(new QTabBar), m_entryRow(new QWidget), m_entries(new QComboBox),
      m_remove(new QPushButton("Remove")), m_form(new FormView), m_fault(makeParagraph({}, Tone::Bad, 12)) {
    setSurface(this, "panel");
    m_tabs->setAccessibleName("Parts of the form");
    m_tabs->setExpanding(false);
    for (const FormPage& each : m_pages) m_tabs->addTab(each.title);
    m_entries->setAccessibleName("Entry on show");
    m_entries->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* add = new QPushButton("Add");
    auto* row = makeLayout<QHBoxLayout>(m_entryRow, {4, 0, 4, 0}, 5);
    row->addWidget(m_entries, 1);
    for (QPushButton* button : {add, m_remove}) {
        button->setAutoDefault(false);
        row->addWidget(button);
    }
    m_fault->setProperty("callout", true);
    m_fault->hide();

    auto* body = new QWidget;
    setSurface(body, "panel", "top");
    auto* column = makeLayout<QVBoxLayout>(body, {12, 12, 12, 10}, 8);
    column->addWidget(m_entryRow);
    column->addWidget(m_form, 1);
    column->addWidget(m_fault);
    auto* tabRow = makeLayout<QHBoxLayout>(nullptr, {8, 0, 0, 0});
    tabRow->addWidget(m_tabs);
    auto* layout = makeLayout<QVBoxLayout>(this);
    layout->addLayout(tabRow);
    layout->addWidget(body, 1);
    setFocusProxy(m_tabs);

    connect(m_tabs, &QTabBar::currentChanged, this, [this] {
        finish();
        listEntries(0);
        showFields();
    });
    connect(m_entries, &QComboBox::activated, this, &DraftForm::showFields);
    connect(add, &QPushButton::clicked, this, &DraftForm::addEntry);
    connect(m_remove, &QPushButton::clicked, this, &DraftForm::removeEntry);
    connect(m_form, &FormView::edited, this, [this](const FormField& field, const std::string& text) {
        field.write(m_draft, text);
        Q_EMIT edited();
    });
    connect(m_form, &FormView::finished, this, [this] {
        finish();
        listEntries(m_entries->currentIndex());
        if (fields().size() != m_boxCount) showFields();
    });
}

const FormPage& DraftForm::page() const {
    return m_pages[static_cast<std::size_t>(m_tabs->currentIndex())];
}

std::vector<FormField> DraftForm::fields() const {
    if (!page().list.empty() && m_entries->count() == 0) return {};
    return page().fields(draft(), fmt::format("spec.{}[{}]", page().list, m_entries->currentIndex()));
}

void DraftForm::setDraft(const Value& object) {
    if (object == draft()) return;
    m_draft.front() = object;
    listEntries(m_entries->currentIndex());
    showFields();
}

void DraftForm::showPage(int page) {
    m_tabs->setCurrentIndex(page);
    m_form->focusFirst();
}

void DraftForm::listEntries(int shown) {
    const std::vector<Value>& entries = draft()["spec"][page().list].children();
    m_entryRow->setVisible(!page().list.empty());
    m_entries->clear();
    for (std::size_t i = 0; i < entries.size(); ++i)
        m_entries->addItem(qformat("{} ({} of {})", nameOf(entries[i]), i + 1, entries.size()));
    m_entries->setCurrentIndex(std::min(std::max(0, shown), m_entries->count() - 1));
    m_remove->setEnabled(!entries.empty());
}

void DraftForm::showFields() {
    const std::vector<FormField> shown = fields();
    m_boxCount = shown.size();
    m_form->setFields(page().about, shown);
    check();
}

manifest::ManifestPtr DraftForm::check() {
    const manifest::Read<manifest::ManifestPtr> read = manifest::readValue(draft(), {});
    const Notices faults = read ? Notices() : read.error();
    m_form->markFaults(faults);
    m_fault->setText(faults.empty() ? QString() : breakable(qstr(faults.front().message)));
    m_fault->setVisible(!faults.empty());
    return read.value_or(nullptr);
}

void DraftForm::finish() {
    check();
    Q_EMIT finished();
}

void DraftForm::addEntry() {
    if (page().list.empty()) return;
    Value entry = page().newEntry();
    Value& list = m_draft.front().member("spec").member(page().list);
    const std::string stem = nameOf(entry);
    for (int number = 2; std::ranges::count(list.children(), nameOf(entry), nameOf) > 0; ++number)
        entry.set("name", Value::string(fmt::format("{}-{}", stem, number)));
    list.append(std::move(entry));
    listEntries(m_entries->count());
    showFields();
    m_form->focusFirst();
    Q_EMIT edited();
    finish();
}

void DraftForm::removeEntry() {
    if (page().list.empty() || m_entries->count() == 0) return;
    std::vector<Value>& entries = m_draft.front().member("spec").member(page().list).children();
    entries.erase(entries.begin() + m_entries->currentIndex());
    listEntries(m_entries->currentIndex());
    showFields();
    Q_EMIT edited();
    finish();
}

} // namespace stowage::views
