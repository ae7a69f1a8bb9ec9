#pragma once

#include "engine/manifest/syntax/value.hpp"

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
manifest::Value readQuantity(const std::string& text);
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
constexpr Spelling kQuantity{textOf, readQuantity};
constexpr Spelling kNames{showEach<textOf>, readNames};

} // namespace spelling

} // namespace stowage::views
