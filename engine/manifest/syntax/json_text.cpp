#include "engine/manifest/syntax/json_text.hpp"

#include "engine/manifest/syntax/parsers.hpp"

#include <charconv>

#include <fmt/format.h>
#include <re2/re2.h>

namespace stowage::manifest {
namespace {

/// YAML has more spellings of a number than JSON has: `0x1f`, `0o17`, `0644`, `1_000`, `+1`, `.5`.
std::string jsonNumber(std::string text) {
    static const RE2 kJson(R"(-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)");
    if (RE2::FullMatch(text, kJson)) return text;
    std::erase(text, '_');
    const bool isNegative = text.starts_with('-');
    std::string_view digits = std::string_view(text).substr(isNegative || text.starts_with('+') ? 1 : 0);
    const int base = digits.starts_with("0x") ? 16 : digits.size() > 1 && digits[0] == '0' ? 8 : 10;
    const std::string_view whole = digits.substr(digits.starts_with("0x") || digits.starts_with("0o") ? 2 : 0);
    std::uint64_t integer = 0;
    if (const auto read = std::from_chars(whole.data(), whole.data() + whole.size(), integer, base);
        read.ec == std::errc() && read.ptr == whole.data() + whole.size())
        return fmt::format("{}{}", isNegative ? "-" : "", integer);
    double real = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), real);
    return fmt::format("{}", isNegative ? -real : real);
}

} // namespace

void writeValue(JsonWriter& json, const Value& value) {
    switch (value.type()) {
    case Value::Type::Null: return json.value(std::nullopt);
    case Value::Type::Bool: return json.value(value.text() == "true");
    case Value::Type::Number: return json.raw(jsonNumber(value.text()));
    case Value::Type::String: return json.value(value.text());
    case Value::Type::List: return json.list(value.children(), [&json](const Value& item) { writeValue(json, item); });
    case Value::Type::Map: break;
    }
    json.object([&] {
        for (const Value& member : value.children()) writeValue(json.key(member.key()), member);
    });
}

std::string toJson(const Value& value) {
    std::string out;
    JsonWriter json(out, JsonWriter::Layout::OneLine);
    writeValue(json, value);
    return out;
}

Value fromJson(std::string text) {
    text.reserve(text.size() + kJsonPadding);
    Value tree;
    return parseJson(text, tree) ? tree : Value();
}

} // namespace stowage::manifest
