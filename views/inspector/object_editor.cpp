#include "views/inspector/object_editor.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/document/recorded.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/edits/merge.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"
#include "views/session/drafts.hpp"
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

QString yamlOf(const std::vector<Value>& objects) {
    QStringList documents;
    for (const Value& object : objects) documents += qstr(manifest::toYaml(object));
    return documents.join("---\n");
}

manifest::Read<std::vector<Value>> objectsIn(const QString& yaml) {
    return manifest::readText(yaml.toStdString(), "YAML").map([](const manifest::Document& draft) {
        std::vector<Value> objects;
        for (const manifest::ManifestPtr& object : draft.manifests()) objects.push_back(object->tree());
        return objects;
    });
}

/// As `--select` would name it.
QString subjectOf(const std::vector<Value>& objects) {
    if (objects.empty()) return "the cluster";
    const api::ObjectKey key = manifest::namespacedKeyOf(objects.front());
    if (manifest::isPool(objects.front())) return qformat("pool/{}", key.name);
    if (key.kind == "Scenario") return "the Scenario";
    return key.kind == "Node" ? qformat("node/{}", key.name)
                              : qformat("{}/{}/{}", lowered(key.kind.view()), key.ns, key.name);
}

/// The objects may have changed since the draft was begun. Only what was typed is to be applied.
std::vector<Value> rebased(std::vector<Value> draft, const std::vector<Value>& base, const std::vector<Value>& now) {
    std::vector<std::string> conflicts;
    for (std::size_t i = 0; draft.size() == base.size() && base.size() == now.size() && i < now.size(); ++i)
        draft[i] = manifest::mergeValues(base[i], draft[i], now[i], conflicts);
    return draft;
}

/// A pod's workload, a server's Node or else its pool, and for the cluster its Scenario.
std::vector<Value> objectsBehind(const Engine& engine, const Selection& selection) {
    const Frame& frame = *engine.frame;
    const Located at = locate(frame, selection);
    const auto lookUp = [&](const api::ObjectKey& key) {
        std::vector<Value> objects = manifest::objectAndCompanions(engine.document, key, frame.time);
        for (Value& object : objects) object = manifest::notForApply(std::move(object));
        return objects;
    };
    if (at.workload >= 0) return lookUp(frame.workloads[at.workload].key);
    if (at.pool >= 0) return lookUp(selection.key);
    if (at.server >= 0) {
        const simulation::ServerView& server = frame.servers[at.server];
        const std::vector<Value> node = lookUp(server.node->key);
        return node.empty() ? lookUp(Selection::ofPool(server.pool).key) : node;
    }
    return selection == Selection() ? std::vector{manifest::scenarioOf(engine.document)} : std::vector<Value>();
}

/// What the reader finds, and then what a pool's machine cannot be.
Notices faultsOf(const QString& yaml, topology::Catalogue catalogue) {
    const auto draft = manifest::readText(yaml.toStdString(), "YAML");
    if (!draft) return draft.error();
    Notices faults;
    for (const manifest::ManifestPtr& object : draft->manifests()) catalogue.add(object->object);
    for (const manifest::ManifestPtr& object : draft->manifests())
        if (const auto pool = api::as<api::NodePool>(object->object))
            if (const auto factory = topology::NodeFactory::create(pool, catalogue); !factory)
                faults.push_back(pool->notice(Severity::Error, factory.error()));
    return faults;
}

const topology::Catalogue& catalogueOf(const Frame& frame) {
    return frame.catalogue ? *frame.catalogue : topology::Catalogue::builtin();
}

} // namespace

ObjectEditor::ObjectEditor(Session& session, QObject* parent) : QObject(parent), m_session(session) {
    m_yaml->setAccessibleName("YAML of the selection");
    m_yaml->setFont(codeFont());
    m_yaml->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_yaml->setTabChangesFocus(true);
    m_yaml->setPlaceholderText("No manifest stands behind this.");
    m_yamlPage = makePage(m_yaml);

    m_formPage = makePage(m_form);

    // Half-typed text is not called wrong.
    m_pause.setSingleShot(true);
    m_pause.setInterval(600);
    connect(&m_pause, &QTimer::timeout, this, &ObjectEditor::check);
    connect(m_yaml, &QPlainTextEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(m_yaml, &QPlainTextEdit::textChanged, this, &ObjectEditor::noteDraft);
    connect(&Drafts::of(session), &Drafts::replaced, this, [this] { load(m_original); });
    connect(m_form, &FormView::edited, this, [this](const FormField& field, const std::string& text) {
        field.write(m_inForm, text);
        m_yaml->setPlainText(yamlOf(m_inForm));
    });
    // A design is followed box by box. A workload's change may recreate it, so that waits to be asked for.
    connect(m_form, &FormView::finished, this, [this](bool byEnter) {
        if (byEnter || (!m_inForm.empty() && manifest::setsTheStage(m_inForm.front()))) apply();
    });
    connect(&session, &Session::refused, this, [this] { m_sent.clear(); });
}

QWidget* ObjectEditor::makePage(QWidget* content) {
    auto* apply = new QPushButton("Apply");
    apply->setProperty("primary", true);
    auto* revert = new QPushButton("Revert");
    auto* copy = new QPushButton("Copy YAML");
    connect(apply, &QPushButton::clicked, this, &ObjectEditor::apply);
    connect(revert, &QPushButton::clicked, this, [this] {
        Drafts::of(m_session).drop(subjectOf(m_original));
        load(m_original);
    });
    connect(copy, &QPushButton::clicked, this, [this] { QApplication::clipboard()->setText(m_yaml->toPlainText()); });
    const auto enable = [this, apply, revert, copy] {
        for (QPushButton* button : {apply, revert}) button->setEnabled(m_yaml->toPlainText() != m_originalText);
        copy->setEnabled(!m_yaml->document()->isEmpty());
    };
    connect(m_yaml, &QPlainTextEdit::textChanged, this, enable);
    enable();

    auto* buttons = makeLayout<QHBoxLayout>(nullptr, {}, 6);
    buttons->addWidget(apply);
    buttons->addWidget(revert);
    buttons->addStretch();
    buttons->addWidget(copy);
    auto* page = new QWidget;
    auto* layout = makeLayout<QVBoxLayout>(page, {12, 12, 12, 12}, 10);
    layout->addWidget(content, 1);
    QLabel* faults = m_faultLabels.emplace_back(makeParagraph({}, Tone::Bad, 12));
    faults->setProperty("callout", true);
    faults->setAccessibleName("What is wrong");
    faults->hide();
    layout->addWidget(faults);
    layout->addLayout(buttons);
    return page;
}

void ObjectEditor::refresh() {
    m_session.ask(
        this, [selection = m_session.selection()](const Engine& engine) { return objectsBehind(engine, selection); },
        [this](const Objects& objects) {
            follow(objects);
            if (std::exchange(m_wantsFocus, false)) m_form->focusFirst();
        });
}

void ObjectEditor::focusForm() {
    m_wantsFocus = true;
    refresh();
}

void ObjectEditor::follow(const Objects& objects) {
    const auto sent = std::ranges::find(m_sent, objects);
    if (sent == m_sent.end()) {
        if (objects != m_original) load(objects);
        return;
    }
    // It is the user's own change coming back, and they may be typing in the next box by now.
    m_sent.erase(m_sent.begin(), sent + 1);
    const bool otherMachine =
        !m_original.empty() && objects.front()["spec"]["machine"] != m_original.front()["spec"]["machine"];
    if (!Drafts::of(m_session).all().contains(subjectOf(m_original)) && readDraft().value_or(Objects()) != objects)
        return load(objects);
    const bool untouched = readDraft().value_or(Objects()) == objects;
    Drafts::of(m_session).drop(subjectOf(m_original));
    m_original = objects;
    m_originalText = untouched ? m_yaml->toPlainText() : yamlOf(objects);
    Q_EMIT m_yaml->textChanged();
    if (untouched && otherMachine) showForm();
}

void ObjectEditor::load(const Objects& objects) {
    m_sent.clear();
    m_original = objects;
    m_originalText = yamlOf(objects);
    const QString text = Drafts::of(m_session).all().value(subjectOf(objects), {.text = m_originalText}).text;
    // Setting it again would move the cursor of one who is typing.
    text == m_yaml->toPlainText() ? Q_EMIT m_yaml->textChanged() : m_yaml->setPlainText(text);
    showForm();
}

void ObjectEditor::noteDraft() {
    Drafts& drafts = Drafts::of(m_session);
    const QString text = m_yaml->toPlainText();
    text == m_originalText ? drafts.drop(subjectOf(m_original))
                           : drafts.keep(subjectOf(m_original), {m_originalText, text});
}

manifest::Read<std::vector<Value>> ObjectEditor::readDraft() const {
    return m_yaml->toPlainText() == m_originalText ? m_original : objectsIn(m_yaml->toPlainText());
}

void ObjectEditor::showForm() {
    const auto draft = readDraft();
    m_inForm = draft.value_or(Objects());
    const std::vector<FormField> fields = formFieldsOf(m_inForm, catalogueOf(*m_session.frame()));
    QString about = draft ? "No manifest stands behind this." : "Mend the YAML, or revert it, to see the form.";
    if (!m_inForm.empty()) {
        const Value& object = m_inForm.front();
        about = qformat("{} “{}”. {}", object["kind"].text(), object["metadata"]["name"].text(),
                        fields.empty()                   ? "The YAML tab has its fields."
                        : manifest::setsTheStage(object) ? "Each change holds for the whole run."
                                                         : "A change is applied at the present time.");
    }
    m_form->setFields(about, fields);
    check();
}

bool ObjectEditor::check() {
    constexpr std::size_t kMost = 3;
    m_pause.stop();
    const QString yaml = m_yaml->toPlainText();
    const Notices faults = yaml == m_originalText ? Notices() : faultsOf(yaml, catalogueOf(*m_session.frame()));
    for (QLabel* label : m_faultLabels) {
        const bool withLines = label->parentWidget() == m_yamlPage;
        QStringList lines;
        for (const Notice& fault : std::span(faults).first(std::min(faults.size(), kMost)))
            lines += (withLines && fault.location.line > 0 ? qformat("Line {}: ", fault.location.line) : QString()) +
                     qstr(fault.message);
        label->setText(breakable(lines.join('\n')));
        label->setVisible(!faults.empty());
    }
    m_form->markFaults(faults);
    return faults.empty();
}

void ObjectEditor::apply() {
    if (!check()) return;
    const Objects before = m_sent.empty() ? m_original : m_sent.back();
    const QString subject = subjectOf(m_original), text = m_yaml->toPlainText();
    const QString base = Drafts::of(m_session).all().value(subject, {m_originalText}).base;
    Objects after = readDraft().value_or(before);
    if (base != m_originalText) after = rebased(std::move(after), objectsIn(base).value_or(Objects()), before);
    if (after == before || after.empty()) return;
    m_sent.push_back(after);

    const auto nameOf = [](const Objects& objects) { return objects.front()["metadata"]["name"].text(); };
    const bool renamesPool = !before.empty() && manifest::isPool(before.front()) && manifest::isPool(after.front()) &&
                             nameOf(before) != nameOf(after);
    m_session.edit(
        qformat("Edit {}", before.empty() ? "the cluster" : nameOf(before)),
        [before, after](const manifest::Document& document, Time at) {
            return manifest::withRevised(document, at, before, after);
        },
        [this, subject, text, renamesPool, name = Name(nameOf(after)), selection = m_session.selection()] {
            if (Drafts& drafts = Drafts::of(m_session); drafts.all().value(subject).text == text) drafts.drop(subject);
            if (renamesPool && m_session.selection() == selection) m_session.select(Selection::ofPool(name));
            refresh();
        });
}

} // namespace stowage::views
