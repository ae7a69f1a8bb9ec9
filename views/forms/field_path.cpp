#include "views/forms/field_path.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/syntax/value_edits.hpp"

namespace stowage::views {

FieldPath::FieldPath(const char* keys) : m_text(keys) {
    for (const std::string_view key : split(keys, '.')) m_steps.emplace_back(key);
}

FieldPath FieldPath::operator/(std::string_view key) const {
    FieldPath longer = *this;
    longer.m_steps.emplace_back(key);
    longer.m_text += fmt::format("{}{}", m_text.empty() ? "" : ".", key);
    return longer;
}

FieldPath FieldPath::item(std::size_t index) const {
    FieldPath longer = *this;
    longer.m_steps.push_back(std::to_string(index));
    longer.m_text += fmt::format("[{}]", index);
    return longer;
}

bool FieldPath::holds(std::string_view field) const {
    if (!field.starts_with(m_text)) return false;
    field.remove_prefix(m_text.size());
    return field.empty() || field.front() == '.' || field.front() == '[';
}

const manifest::Value& FieldPath::in(const manifest::Value& object) const {
    const manifest::Value* found = &object;
    for (const std::string& step : m_steps) {
        const std::int64_t index = found->isList() ? parseInteger(step).value_or(-1) : -1;
        found = index >= 0 && index < std::ssize(found->children()) ? &found->children()[index] : &(*found)[step];
    }
    return *found;
}

void FieldPath::set(manifest::Value& object, manifest::Value value) const {
    manifest::setField(object, m_steps, std::move(value));
}

} // namespace stowage::views
