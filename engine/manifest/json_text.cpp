#include "engine/manifest/json_text.hpp"

#include "engine/manifest/parsers.hpp"

#include <fmt/format.h>

namespace stowage::manifest {
namespace {

void appendString(std::string& out, std::string_view text) {
    out += '"';
    for (const char c : text) {
        if (c == '"' || c == '\\') out += '\\';
        if (static_cast<unsigned char>(c) < 0x20)
            out += fmt::format("\\u{:04x}", static_cast<int>(c));
        else
            out += c;
    }
    out += '"';
}

void append(std::string& out, const Value& value) {
    if (value.type() == Value::Type::String) return appendString(out, value.text());
    if (!value.isMap() && !value.isList()) {
        out += value.isNull() ? "null" : value.text();
        return;
    }
    out += value.isMap() ? '{' : '[';
    for (const Value& child : value.children()) {
        if (&child != &value.children().front()) out += ',';
        if (value.isMap()) {
            appendString(out, child.key());
            out += ':';
        }
        append(out, child);
    }
    out += value.isMap() ? '}' : ']';
}

} // namespace

std::string toJson(const Value& value) {
    std::string out;
    append(out, value);
    return out;
}

Value fromJson(std::string text) {
    text.reserve(text.size() + kJsonPadding);
    Value tree;
    return parseJson(text, tree) ? tree : Value();
}

} // namespace stowage::manifest
