#include "engine/cel/library/format.hpp"
#include "engine/cel/library/library.hpp"
#include "engine/cel/runtime/characters.hpp"
#include "engine/core/utf8.hpp"

#include <algorithm>

namespace stowage::cel {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// Unicode's White_Space.
constexpr std::string_view kSpaces = "\t\n\v\f\r \u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007"
                                     "\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";

Value outOfRange(const Call& call, std::int64_t index) {
    return call.context.error("index out of range: {}", index);
}

std::int64_t lengthOf(std::string_view text) {
    return static_cast<std::int64_t>(countCharacters(text));
}

std::size_t offsetOf(std::string_view text, std::int64_t index) {
    return characterOffset(text, static_cast<std::size_t>(index));
}

/// The second argument. Looking for it can take the product of the lengths, which upstream's cost leaves out.
std::string_view sought(const Call& call) {
    call.context.work(std::uint64_t{call[0].size} * call[1].size / 64);
    return call[1].text();
}

Value charAt(const Call& call) {
    const std::string_view text = call[0].text();
    call.context.work(text.size());
    if (call[1].integer < 0 || call[1].integer > lengthOf(text)) return outOfRange(call, call[1].integer);
    const std::size_t start = offsetOf(text, call[1].integer);
    return Value::ofText(text.substr(start, nextCharacter(text, start) - start));
}

template <bool IsBackwards>
Value indexOf(const Call& call) {
    const std::string_view text = call[0].text();
    const std::string_view part = sought(call);
    const std::int64_t length = lengthOf(text);
    const bool hasStart = call.args.size() > 2;
    const std::int64_t start = call.integerOr(2, IsBackwards ? length : 0);
    if (part.empty()) return Value::ofInt(start);
    if (start < 0) return outOfRange(call, start);
    if (hasStart && start >= length) return Value::ofInt(-1);
    const std::size_t at =
        IsBackwards ? text.rfind(part, offsetOf(text, start)) : text.find(part, offsetOf(text, start));
    return Value::ofInt(at == kNowhere ? -1 : lengthOf(text.substr(0, at)));
}

Value substring(const Call& call) {
    const std::string_view text = call[0].text();
    const std::int64_t length = lengthOf(text);
    const std::int64_t start = call[1].integer;
    const std::int64_t end = call.integerOr(2, length);
    if (call.args.size() > 2 && start > end)
        return call.context.error("invalid substring range. start: {}, end: {}", start, end);
    for (const std::int64_t index : {start, end})
        if (index < 0 || index > length) return outOfRange(call, index);
    return Value::ofText(text.substr(0, offsetOf(text, end)).substr(offsetOf(text, start)));
}

template <char From, char To>
Value changeCase(const Call& call) {
    std::string text(call[0].text());
    for (char& c : text)
        if (c >= From && c < From + 26) c = static_cast<char>(c - From + To);
    return call.context.text(text);
}

Value trim(const Call& call) {
    const std::string_view text = call[0].text();
    std::size_t start = text.size();
    std::size_t end = 0;
    for (std::size_t at = 0, next = 0; at < text.size(); at = next) {
        next = nextCharacter(text, at);
        if (kSpaces.find(text.substr(at, next - at)) != kNowhere) continue;
        start = std::min(start, at);
        end = next;
    }
    return Value::ofText(end == 0 ? "" : text.substr(start, end - start));
}

Value replace(const Call& call) {
    const std::string_view text = call[0].text();
    const std::string_view old = sought(call);
    std::string result;
    std::size_t copied = 0;
    std::size_t at = text.find(old);
    for (std::int64_t left = call.integerOr(3, -1); left != 0 && at != kNowhere; left -= left > 0 ? 1 : 0) {
        call.context.work(call[2].size);
        result.append(text.substr(copied, at - copied)).append(call[2].text());
        copied = at + old.size();
        // Empty text is found before each character, and at the end.
        at = text.find(old, old.empty() ? nextCharacter(text, at) : copied);
    }
    return call.context.text(result.append(text.substr(copied)));
}

Value split(const Call& call) {
    std::string_view rest = call[0].text();
    const std::string_view separator = sought(call);
    const std::int64_t most = call.integerOr(2, -1);
    std::vector<Value> pieces;
    if (most == 0 || (rest.empty() && separator.empty())) return call.context.list(pieces);
    while (std::ssize(pieces) + 1 != most && !rest.empty()) {
        const std::size_t at = separator.empty() ? nextCharacter(rest, 0) : rest.find(separator);
        if (at >= rest.size()) break;
        call.context.work(sizeof(Value));
        pieces.push_back(Value::ofText(rest.substr(0, at)));
        rest.remove_prefix(at + separator.size());
    }
    pieces.push_back(Value::ofText(rest));
    return call.context.list(pieces);
}

Value join(const Call& call) {
    const std::string_view separator = call.args.size() > 1 ? call[1].text() : "";
    std::string result;
    for (const Value& item : call[0].items()) {
        if (item.kind != Kind::String) return call.context.error("join: invalid input: {}", display(item));
        call.context.work(item.size + separator.size());
        result.append(&item == call[0].data ? "" : separator).append(item.text());
    }
    return call.context.text(result);
}

Value format(const Call& call) {
    const Result<std::string> text = formatText(call.context, call[0].text(), call[1].items());
    return text ? call.context.text(*text) : call.context.text(text.error(), Kind::Error);
}

constexpr Definition kStrings[] = {
    {".contains", "string string -> bool",
     [](const Call& call) { return Value::ofBool(call[0].text().find(call[1].text()) != kNowhere); }, Cost::Search},
    {".startsWith", "string string -> bool",
     [](const Call& call) { return Value::ofBool(call[0].text().starts_with(call[1].text())); }, Cost::ScanSecond},
    {".endsWith", "string string -> bool",
     [](const Call& call) { return Value::ofBool(call[0].text().ends_with(call[1].text())); }, Cost::ScanSecond},
    {".charAt", "string int -> string", charAt},
    {".indexOf", "string string -> int", indexOf<false>, Cost::Items},
    {".indexOf", "string string int -> int", indexOf<false>, Cost::Items},
    {".lastIndexOf", "string string -> int", indexOf<true>, Cost::Items},
    {".lastIndexOf", "string string int -> int", indexOf<true>, Cost::Items},
    {".lowerAscii", "string -> string", changeCase<'A', 'a'>, Cost::Scan, ResultSize::Same},
    {".upperAscii", "string -> string", changeCase<'a', 'A'>, Cost::Scan, ResultSize::Same},
    {".substring", "string int -> string", substring, Cost::Scan, ResultSize::Same},
    {".substring", "string int int -> string", substring, Cost::Scan, ResultSize::Same},
    {".trim", "string -> string", trim, Cost::Scan, ResultSize::Same},
    {".replace", "string string string -> string", replace, Cost::ScanTwice, ResultSize::Replaced},
    {".replace", "string string string int -> string", replace, Cost::ScanTwice, ResultSize::Replaced},
    {".split", "string string -> list(string)", split, Cost::ScanTwice, ResultSize::Pieces},
    {".split", "string string int -> list(string)", split, Cost::ScanTwice, ResultSize::Pieces},
    {".join", "list(string) -> string", join, Cost::Join, ResultSize::Joined},
    {".join", "list(string) string -> string", join, Cost::Join, ResultSize::Joined},
    {".format", "string list(dyn) -> string", format, Cost::Scan},
    {"strings.quote", "string -> string", [](const Call& call) { return call.context.text(quote(call[0].text())); },
     Cost::Scan, ResultSize::Quoted},
};

} // namespace

std::span<const Definition> stringFunctions() {
    return kStrings;
}

} // namespace stowage::cel
