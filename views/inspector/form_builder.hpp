#pragma once

#include "views/inspector/form_fields.hpp"

#include <QStringList>

namespace stowage::views {

/// How a field is typed on one line. What cannot be read is kept as a string, for the decoder to name the fault.
struct Spelling {
    std::string (*show)(const manifest::Value&);
    manifest::Value (*read)(const std::string&);
};

namespace spelling {

std::string textOf(const manifest::Value& value);
manifest::Value readWord(const std::string& text);
manifest::Value readNumber(const std::string& text);
manifest::Value readNames(const std::string& text);
/// The pieces between commas and spaces.
QStringList itemsOf(const std::string& text);

template <std::string (*show)(const manifest::Value&)>
std::string showEach(const manifest::Value& items) {
    std::string text = items.text();
    for (const manifest::Value& item : items.children()) text += (text.empty() ? "" : ", ") + show(item);
    return text;
}

constexpr Spelling kWord{textOf, readWord};
constexpr Spelling kNumber{textOf, readNumber};
constexpr Spelling kNames{showEach<textOf>, readNames};

} // namespace spelling

/// Makes the boxes for one object. A path is as a fault names it: `spec.jobs[2].gpus`.
class FormBuilder {
public:
    explicit FormBuilder(const manifest::Value& object) : m_object(object) {}

    void section(std::string heading) { m_section = std::move(heading); }
    FormField& box(std::string label, const std::string& path, Spelling spelling, std::string example,
                   std::string help = {});
    /// The first is what an absent field means.
    void choice(std::string label, const std::string& path, std::vector<std::string> choices, std::string help = {});
    void flag(std::string label, const std::string& path, bool usually, std::string help);

    std::vector<FormField> take() { return std::move(m_fields); }

private:
    const manifest::Value& m_object;
    std::string m_section;
    std::vector<FormField> m_fields;
};

} // namespace stowage::views
