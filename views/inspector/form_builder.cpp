#include "views/inspector/form_builder.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "views/theme/text.hpp"

#include <QRegularExpression>

#include <algorithm>

namespace stowage::views {

using manifest::Value;

namespace {

std::vector<std::string> stepsOf(std::string path) {
    std::ranges::replace(path, '[', '.');
    std::erase(path, ']');
    const std::vector<std::string_view> steps = split(path, '.');
    return {steps.begin(), steps.end()};
}

const Value& valueAt(const Value& object, const std::vector<std::string>& steps) {
    const Value* found = &object;
    for (const std::string& step : steps) {
        const std::int64_t index = found->isList() ? parseInteger(step).value_or(-1) : -1;
        found = index >= 0 && index < std::ssize(found->children()) ? &found->children()[index] : &(*found)[step];
    }
    return *found;
}

Value readFlag(const std::string& text) {
    return Value::boolean(text == "yes");
}

} // namespace

std::string spelling::textOf(const Value& value) {
    return value.text();
}

Value spelling::readWord(const std::string& text) {
    return Value::string(text);
}

Value spelling::readNumber(const std::string& text) {
    static const QRegularExpression kNumeral("^-?(0|[1-9][0-9]*)([.][0-9]+)?$");
    return kNumeral.match(qstr(text)).hasMatch() ? Value(Value::Type::Number, text) : Value::string(text);
}

QStringList spelling::itemsOf(const std::string& text) {
    static const QRegularExpression kSeparator("[,\\s]+");
    return qstr(text).split(kSeparator, Qt::SkipEmptyParts);
}

Value spelling::readNames(const std::string& text) {
    Value names = Value::list();
    for (const QString& name : itemsOf(text)) names.append(Value::string(name.toStdString()));
    return names;
}

FormField& FormBuilder::box(std::string label, const std::string& path, Spelling spelling, std::string example,
                            std::string help) {
    const std::vector<std::string> steps = stepsOf(path);
    const auto write = [steps, spelling](std::vector<Value>& objects, const std::string& text) {
        manifest::setField(objects.front(), steps, text.empty() ? Value() : spelling.read(text));
    };
    return m_fields.emplace_back(FormField{std::move(label), std::move(example),
                                           spelling.show(valueAt(m_object, steps)), write, path,
                                           std::exchange(m_section, {}), std::move(help)});
}

void FormBuilder::choice(std::string label, const std::string& path, std::vector<std::string> choices,
                         std::string help) {
    FormField& field = box(std::move(label), path, spelling::kWord, {}, std::move(help));
    if (field.text.empty()) field.text = choices.front();
    if (std::ranges::count(choices, field.text) == 0) choices.push_back(field.text);
    field.choices = std::move(choices);
}

void FormBuilder::flag(std::string label, const std::string& path, bool usually, std::string help) {
    FormField& field = box(std::move(label), path, {spelling::textOf, readFlag}, {}, std::move(help));
    field.text = (field.text.empty() ? usually : field.text == "true") ? "yes" : "no";
    field.choices = {"yes", "no"};
}

} // namespace stowage::views
