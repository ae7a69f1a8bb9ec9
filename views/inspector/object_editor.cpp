#include "views/inspector/object_editor.hpp"

#include "engine/manifest/edits.hpp"
#include "engine/manifest/yaml_writer.hpp"
#include "views/theme/text.hpp"
#include "views/theme/widgets.hpp"

#include <QApplication>
#include <QClipboard>
#include <QHBoxLayout>
#include <QLayoutItem>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace stowage::views {
namespace {

using manifest::Value;

QString yamlOf(const std::vector<Value>& objects) {
    QStringList documents;
    for (const Value& object : objects) documents += qstr(manifest::toYaml(object));
    return documents.join("---\n");
}

/// A pod's workload, a server's Node or else its pool, and for the cluster its Scenario.
std::vector<Value> objectsBehind(const Engine& engine, const Selection& selection) {
    const Frame& frame = *engine.frame;
    const Located at = locate(frame, selection);
    const auto lookUp = [&](const api::ObjectKey& key) {
        return manifest::objectAndCompanions(engine.document, key, frame.time);
    };
    if (at.workload >= 0) return lookUp(frame.workloads[at.workload].key);
    if (at.server >= 0) {
        const simulation::ServerView& server = frame.servers[at.server];
        const std::vector<Value> node = lookUp(server.node->key);
        return node.empty() ? lookUp({Name("stowage"), Name("NodePool"), Name(), server.pool}) : node;
    }
    const manifest::ManifestPtr scenario = engine.document.scenarioManifest();
    return scenario && selection == Selection() ? std::vector{scenario->tree()} : std::vector<Value>();
}

} // namespace

ObjectEditor::ObjectEditor(Session& session, QObject* parent) : QObject(parent), m_session(session) {
    m_yaml->setAccessibleName("YAML of the selection");
    m_yaml->setFont(codeFont());
    m_yaml->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_yaml->setTabChangesFocus(true);
    m_yaml->setPlaceholderText("No manifest stands behind this.");
    m_yamlPage = makePage(m_yaml);

    auto* fields = new QWidget;
    setSurface(fields, "panel");
    auto* column = makeLayout<QVBoxLayout>(fields);
    m_form = makeLayout<QGridLayout>(nullptr, {4, 0, 4, 0}, 6);
    column->addLayout(m_form);
    column->addStretch();
    auto* scroller = new QScrollArea;
    scroller->setWidget(fields);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    m_formPage = makePage(scroller);
}

QWidget* ObjectEditor::makePage(QWidget* content) {
    auto* apply = new QPushButton("Apply");
    apply->setProperty("primary", true);
    auto* revert = new QPushButton("Revert");
    auto* copy = new QPushButton("Copy YAML");
    connect(apply, &QPushButton::clicked, this, &ObjectEditor::apply);
    connect(revert, &QPushButton::clicked, this, [this] { load(m_original); });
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
    layout->addLayout(buttons);
    return page;
}

void ObjectEditor::refresh() {
    m_session.ask(
        this, [selection = m_session.selection()](const Engine& engine) { return objectsBehind(engine, selection); },
        [this](const std::vector<Value>& objects) {
            if (objects != m_original) load(objects);
        });
}

void ObjectEditor::load(const std::vector<Value>& objects) {
    m_original = objects;
    m_originalText = yamlOf(objects);
    m_yaml->setPlainText(m_originalText);
    showForm();
}

manifest::Read<std::vector<Value>> ObjectEditor::readDraft() const {
    if (m_yaml->toPlainText() == m_originalText) return m_original;
    return manifest::readText(m_yaml->toPlainText().toStdString(), "YAML").map([](const manifest::Document& draft) {
        std::vector<Value> objects;
        for (const manifest::ManifestPtr& object : draft.manifests()) objects.push_back(object->tree());
        return objects;
    });
}

void ObjectEditor::showForm() {
    const int focused = m_form->indexOf(QApplication::focusWidget());
    clearLayout(m_form);
    const auto draft = readDraft();
    m_inForm = draft.value_or(std::vector<Value>());
    const std::vector<FormField> fields = formFieldsOf(m_inForm);
    QString about = "No manifest stands behind this.";
    if (!draft) about = listed(draft.error());
    if (!m_inForm.empty()) {
        const Value& object = m_inForm.front();
        const bool staged = object["apiVersion"].text().starts_with("stowage/");
        about = qformat("{} {}. {}", object["kind"].text(), object["metadata"]["name"].text(),
                        fields.empty() ? "The YAML tab has its fields."
                        : staged       ? "A change holds for the whole run."
                                       : "A change is applied at the present time.");
    }
    m_form->addWidget(makeParagraph(about, draft ? Tone::Muted : Tone::Bad, 12), 0, 0, 1, 2);
    for (const FormField& field : fields) addField(field);
    if (QLayoutItem* same = m_form->itemAt(focused)) same->widget()->setFocus();
}

void ObjectEditor::addField(const FormField& field) {
    auto* box = new QLineEdit(qstr(field.text));
    box->setAccessibleName(qstr(field.label));
    box->setPlaceholderText(qstr(field.example));
    connect(box, &QLineEdit::textEdited, this, [this, write = field.write](const QString& text) {
        write(m_inForm, text.trimmed().toStdString());
        m_yaml->setPlainText(yamlOf(m_inForm));
    });
    connect(box, &QLineEdit::returnPressed, this, &ObjectEditor::apply);

    auto* label = new ElidedLabel(Tone::Plain, 12);
    label->setText(qstr(field.label));
    label->setFixedWidth(116);
    const int row = m_form->count() / 2 + 1;
    m_form->addWidget(label, row, 0);
    m_form->addWidget(box, row, 1);
    QWidget::setTabOrder(row > 1 ? m_form->itemAtPosition(row - 1, 1)->widget() : m_form->parentWidget(), box);
}

void ObjectEditor::apply() {
    if (m_yaml->toPlainText() == m_originalText) return;
    const std::string name = m_original.empty() ? "the cluster" : m_original.front()["metadata"]["name"].text();
    m_session.edit(qformat("Edit {}", name),
                   [before = m_original, draft = readDraft()](const manifest::Document& document, Time at) {
                       return draft.and_then([&](const std::vector<Value>& after) {
                           return manifest::withRevised(document, at, before, after);
                       });
                   });
}

} // namespace stowage::views
