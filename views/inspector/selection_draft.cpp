#include "views/inspector/selection_draft.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/edits/merge.hpp"
#include "engine/manifest/syntax/parsers.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"
#include "views/forms/fault_label.hpp"
#include "views/forms/faults.hpp"
#include "views/forms/form_edits.hpp"
#include "views/inspector/objects_behind.hpp"
#include "views/session/drafts.hpp"
#include "views/session/frame_queries.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QApplication>
#include <QClipboard>
#include <QHBoxLayout>
#include <QPushButton>
#include <QVBoxLayout>

namespace stowage::views {
namespace {

using manifest::Value;

QString yamlOf(const Objects& objects) {
    QStringList documents;
    for (const Value& object : objects) documents += qstr(manifest::toYaml(object));
    return documents.join("---\n");
}

manifest::Read<Objects> objectsIn(const QString& yaml) {
    return manifest::readText(yaml.toStdString(), "YAML").map([](const manifest::Document& draft) {
        Objects objects;
        for (const manifest::ManifestPtr& object : draft.manifests()) objects.push_back(object->tree());
        return objects;
    });
}

/// As `--select` would name it.
QString subjectOf(const Objects& objects) {
    if (objects.empty()) return "the cluster";
    const api::ObjectKey key = keyOf(objects.front());
    if (key.kind == "Scenario") return "the Scenario";
    const std::string kind = manifest::isPool(objects.front()) ? "pool" : lowered(key.kind.view());
    return key.ns.empty() ? qformat("{}/{}", kind, key.name) : qformat("{}/{}/{}", kind, key.ns, key.name);
}

/// The objects may have changed since the draft was begun. Only what was typed is to be applied.
Objects rebased(Objects draft, const Objects& base, const Objects& now) {
    std::vector<std::string> conflicts;
    for (std::size_t i = 0; draft.size() == base.size() && base.size() == now.size() && i < now.size(); ++i)
        draft[i] = manifest::mergeValues(base[i], draft[i], now[i], conflicts);
    return draft;
}

/// Whatever faults they have, so that the form can mark those. Empty unless it is YAML, and of maps.
Objects treesIn(const QString& yaml) {
    Objects trees;
    const auto keep = [&trees](Value tree, std::string_view) { trees.push_back(std::move(tree)); };
    const bool parses = manifest::parseYaml(yaml.toStdString(), keep).empty();
    return parses && std::ranges::all_of(trees, &Value::isMap) ? trees : Objects();
}

QString captionOf(const Objects& objects) {
    const Value& object = objects.front();
    return qformat("{} “{}”. {}", object["kind"].text(), object["metadata"]["name"].text(),
                   !formOf(objects)                 ? "The YAML tab has its fields."
                   : manifest::setsTheStage(object) ? "Each change holds for the whole run."
                   : changesWhereWritten(objects)   ? "Each change is made where it was written."
                                                    : "A change is applied at the present time.");
}

} // namespace

SelectionDraft::SelectionDraft(Session& session, QObject* parent)
    : QObject(parent), m_session(session), m_subject(subjectOf(Objects())), m_yamlFaults(makeFaultLabel()),
      m_form(new FormEditor(session)) {
    m_yaml->setAccessibleName("YAML of the selection");
    m_yaml->setFont(codeFont());
    m_yaml->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_yaml->setTabChangesFocus(true);
    m_yaml->setPlaceholderText("No manifest stands behind this.");
    auto* text = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(text, {12, 12, 12, 10}, 10);
    column->addWidget(m_yaml, 1);
    column->addWidget(m_yamlFaults);
    m_yamlPage = makePage(text);
    m_formPage = makePage(m_form);

    // Half-typed text is not called wrong.
    m_pause.setSingleShot(true);
    m_pause.setInterval(600);
    connect(&m_pause, &QTimer::timeout, this, &SelectionDraft::check);
    connect(m_yaml, &QPlainTextEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(m_yaml, &QPlainTextEdit::textChanged, this, &SelectionDraft::noteDraft);
    connect(&Drafts::of(session), &Drafts::replaced, this, [this] { load(m_original); });
    connect(m_form, &FormEditor::edited, this, [this] { m_yaml->setPlainText(yamlOf(m_form->draft())); });
    connect(m_form, &FormEditor::finished, this, [this](bool byEnter) {
        if (byEnter || changesWhereWritten(m_form->draft())) apply();
    });
    connect(&session, &Session::refused, this, [this] { m_sent.clear(); });
}

QWidget* SelectionDraft::makePage(QWidget* content) {
    auto* apply = new QPushButton("Apply");
    apply->setProperty("primary", true);
    auto* revert = new QPushButton("Revert");
    auto* copy = new QPushButton("Copy YAML");
    connect(apply, &QPushButton::clicked, this, &SelectionDraft::apply);
    connect(revert, &QPushButton::clicked, this, [this] {
        Drafts::of(m_session).drop(m_subject);
        load(m_original);
    });
    connect(copy, &QPushButton::clicked, this, [this] { QApplication::clipboard()->setText(m_yaml->toPlainText()); });
    const auto enable = [this, apply, revert, copy] {
        for (QPushButton* button : {apply, revert}) button->setEnabled(m_yaml->toPlainText() != m_originalText);
        copy->setEnabled(!m_yaml->document()->isEmpty());
    };
    connect(m_yaml, &QPlainTextEdit::textChanged, this, enable);
    enable();

    auto* buttons = makeLayout<QHBoxLayout>(nullptr, {12, 0, 12, 12}, 6);
    buttons->addWidget(apply);
    buttons->addWidget(revert);
    buttons->addStretch();
    buttons->addWidget(copy);
    auto* page = new QWidget;
    auto* layout = makeLayout<QVBoxLayout>(page);
    layout->addWidget(content, 1);
    layout->addLayout(buttons);
    return page;
}

void SelectionDraft::refresh() {
    m_session.ask(
        this, [selection = m_session.selection()](const Engine& engine) { return objectsBehind(engine, selection); },
        [this](const Objects& objects) {
            follow(objects);
            if (std::exchange(m_wantsFocus, false)) m_form->focusFirst();
        });
}

void SelectionDraft::focusForm() {
    m_wantsFocus = true;
    refresh();
}

void SelectionDraft::setOriginal(const Objects& objects) {
    m_original = objects;
    m_subject = subjectOf(objects);
}

void SelectionDraft::follow(const Objects& objects) {
    const auto sent = std::ranges::find(m_sent, objects);
    if (sent == m_sent.end()) {
        if (objects != m_original) load(objects);
        return;
    }
    // It is the user's own change coming back, and they may be typing in the next box by now.
    m_sent.erase(m_sent.begin(), sent + 1);
    if (!Drafts::of(m_session).all().contains(m_subject) && readDraft().value_or(Objects()) != objects)
        return load(objects);
    const bool untouched = readDraft().value_or(Objects()) == objects;
    Drafts::of(m_session).drop(m_subject);
    setOriginal(objects);
    m_originalText = untouched ? m_yaml->toPlainText() : yamlOf(objects);
    Q_EMIT m_yaml->textChanged();
}

void SelectionDraft::load(const Objects& objects) {
    m_sent.clear();
    setOriginal(objects);
    m_originalText = yamlOf(objects);
    const QString text = Drafts::of(m_session).all().value(m_subject, {.text = m_originalText}).text;
    // Setting it again would move the cursor of one who is typing.
    text == m_yaml->toPlainText() ? Q_EMIT m_yaml->textChanged() : m_yaml->setPlainText(text);
    showForm();
}

void SelectionDraft::noteDraft() {
    Drafts& drafts = Drafts::of(m_session);
    const QString text = m_yaml->toPlainText();
    text == m_originalText ? drafts.drop(m_subject) : drafts.keep(m_subject, {m_originalText, text});
}

manifest::Read<Objects> SelectionDraft::readDraft() const {
    return m_yaml->toPlainText() == m_originalText ? m_original : objectsIn(m_yaml->toPlainText());
}

void SelectionDraft::showForm() {
    const auto read = readDraft();
    const Objects objects = read ? *read : treesIn(m_yaml->toPlainText());
    m_form->setDraft(objects, !objects.empty() ? captionOf(objects)
                              : read           ? "No manifest stands behind this."
                                               : "Mend the YAML, or revert it, to see the form.");
    if (!check()) m_form->check();
}

bool SelectionDraft::check() {
    m_pause.stop();
    const QString yaml = m_yaml->toPlainText();
    const Notices faults =
        yaml == m_originalText ? Notices() : faultsOfYaml(yaml.toStdString(), catalogueOf(*m_session.frame()));
    showFaults(*m_yamlFaults, faults, true);
    return faults.empty();
}

void SelectionDraft::apply() {
    if (!check()) return;
    const Objects before = m_sent.empty() ? m_original : m_sent.back();
    const QString subject = m_subject, text = m_yaml->toPlainText();
    const QString base = Drafts::of(m_session).all().value(subject, {m_originalText}).base;
    Objects after = readDraft().value_or(before);
    if (base != m_originalText) after = rebased(std::move(after), objectsIn(base).value_or(Objects()), before);
    if (after == before || after.empty()) return;
    m_sent.push_back(after);

    const api::ObjectKey former = before.empty() ? api::ObjectKey() : keyOf(before.front()), key = keyOf(after.front());
    const bool renames = changesWhereWritten(before) && key.kind == former.kind && key != former;
    m_session.edit(
        qformat("Edit {}", before.empty() ? "the cluster" : former.name.view()),
        [before, after](const manifest::Document& document, Time at) {
            return withChanged(document, at, before, after);
        },
        [this, subject, text, renames, key, selection = m_session.selection()] {
            if (Drafts& drafts = Drafts::of(m_session); drafts.all().value(subject).text == text) drafts.drop(subject);
            if (renames && selection != Selection() && m_session.selection() == selection)
                m_session.select(Selection::ofObject(key));
            refresh();
        });
}

} // namespace stowage::views
