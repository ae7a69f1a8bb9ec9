#include "engine/cel/library/format.hpp"

#include "engine/cel/runtime/characters.hpp"
#include "engine/cel/runtime/maps.hpp"
#include "engine/core/text.hpp"
#include "engine/core/utf8.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::cel {
namespace {

constexpr int kDefaultPrecision = 6;
constexpr int kMostPrecision = 1000;

struct Verb {
    std::string_view letters;
    std::string_view kinds;
    std::string_view refusal;
};

constexpr Verb kVerbs[] = {
    {"s",
     "string bool bytes int uint double map list type null_type google.protobuf.Duration google.protobuf.Timestamp",
     "string clause can only be used on strings, bools, bytes, ints, doubles, maps, lists, types, durations, and "
     "timestamps"},
    {"d", "int uint", "decimal clause can only be used on integers"},
    {"f", "double string", "fixed-point clause can only be used on doubles"},
    {"e", "double string", "scientific clause can only be used on doubles"},
    {"b", "int uint bool", "only integers and bools can be formatted as binary"},
    {"xX", "int uint string bytes", "only integers, byte buffers, and strings can be formatted as hex"},
    {"o", "int uint", "octal clause can only be used on integers"},
};

struct Clause {
    char letter;
    int precision = kDefaultPrecision;
};

/// Reads what follows a `%` off the front of `text`, for an argument of that kind.
Result<Clause> readClause(std::string_view& text, Kind kind) {
    const auto unreadable = [](const std::string& why) { return failure("could not parse formatting clause: " + why); };
    if (text.empty()) return failure("unexpected end of string");
    Clause clause{};
    if (text.starts_with('.')) {
        const std::size_t end = text.find_first_not_of("0123456789", 1);
        const auto precision = end == std::string_view::npos ? std::nullopt : parseWhole<int>(text.substr(1, end - 1));
        if (!precision || *precision > kMostPrecision) return unreadable("error while parsing precision");
        clause.precision = *precision;
        text.remove_prefix(end);
    }
    const std::string_view letter = text.substr(0, nextCharacter(text, 0));
    const Verb* verb = std::ranges::find_if(
        kVerbs, [letter](const Verb& candidate) { return candidate.letters.find(letter) != std::string_view::npos; });
    if (verb == std::end(kVerbs)) return unreadable(fmt::format("unrecognized formatting clause \"{}\"", letter));
    if (kind != Kind::Dyn && !isOneOf(kindName(kind), verb->kinds))
        return failure(fmt::format("error during formatting: {}, was given {}", verb->refusal, kindName(kind)));
    clause.letter = letter.front();
    text.remove_prefix(1);
    return clause;
}

/// Moves plain text from the front of `text` to `result`, and says whether a clause follows.
bool copyToClause(std::string_view& text, std::string& result) {
    while (!text.empty()) {
        const bool isClause = text.starts_with('%') && !text.starts_with("%%");
        if (!isClause) result += text.front();
        text.remove_prefix(text.starts_with("%%") ? 2 : 1);
        if (isClause) return true;
    }
    return false;
}

/// Upstream prints doubles for readers of American English: `1,234.5`, or with a raised exponent.
std::string spellDouble(double value, const Clause& clause) {
    static constexpr std::array<std::string_view, 10> kRaised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    if (!std::isfinite(value)) return std::isnan(value) ? "NaN" : value > 0 ? "∞" : "-∞";
    if (clause.letter == 'f') {
        std::string text = fmt::format("{:.{}f}", value, clause.precision);
        const std::size_t first = text.starts_with('-') ? 1 : 0;
        for (std::size_t at = std::min(text.find('.'), text.size()); at > first + 3;) text.insert(at -= 3, ",");
        return text;
    }
    const std::string plain = fmt::format("{:e}", value);
    const std::size_t exponent = plain.find('e');
    std::string text = plain.substr(0, exponent) + "\u202f×\u202f10" + (plain[exponent + 1] == '-' ? "⁻" : "");
    for (const char digit : plain.substr(exponent + 2)) text += kRaised[static_cast<std::size_t>(digit - '0')];
    return text;
}

std::string spellDigits(const Value& value, char letter) {
    const std::string pattern =
        fmt::format("{{:{}{}}}", value.isNumber() || value.kind == Kind::Bool ? "" : "02", letter);
    if (value.kind == Kind::Uint) return fmt::format(fmt::runtime(pattern), value.natural);
    if (value.kind == Kind::Int || value.kind == Kind::Bool) return fmt::format(fmt::runtime(pattern), value.integer);
    std::string text;
    for (const char byte : value.text()) text += fmt::format(fmt::runtime(pattern), static_cast<unsigned char>(byte));
    return text;
}

/// `%s`. Inside a collection, values are written as they would be in an expression.
Result<std::string> spell(Context& context, const Value& value, int depth) {
    context.visit(depth);
    context.work(std::uint64_t{value.size} * static_cast<std::uint64_t>(depth + 1) + sizeof(std::string));
    if (!isOneOf(kindName(value.kind), kVerbs[0].kinds))
        return failure(fmt::format("error during formatting: no formatting function for {}", kindName(value.kind)));
    const bool isMap = value.kind == Kind::Map;
    if (!isMap && value.kind != Kind::List) {
        if (depth == 0) return display(value);
        if (value.kind == Kind::String) return quote(value.text());
        if (value.kind == Kind::Bytes) return "b" + quote(value.text());
        if (value.kind == Kind::Duration) return fmt::format("duration({})", quote(display(value)));
        if (value.kind == Kind::Timestamp) return fmt::format("timestamp({})", quote(display(value)));
        if (value.kind != Kind::Double) return display(value);
        return std::isfinite(value.real) ? fmt::format("{:f}", value.real) : quote(display(value));
    }
    std::vector<std::pair<std::string, std::string>> members;
    const std::span<const Value> parts = isMap ? entriesOf(context, value) : value.items();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        Result<std::string> part = spell(context, parts[i], depth + 1);
        if (!part) return part;
        if (isMap && i % 2 == 1) {
            members.back().second = ":" + *part;
        } else {
            members.emplace_back(std::move(*part), "");
        }
    }
    if (isMap) std::ranges::sort(members);
    std::string text;
    for (const auto& [head, tail] : members) text.append(text.empty() ? "" : ", ").append(head).append(tail);
    return isMap ? "{" + text + "}" : "[" + text + "]";
}

Result<std::string> spellArgument(Context& context, const Value& value, const Clause& clause) {
    if (clause.letter == 's') return spell(context, value, 0);
    if (clause.letter != 'f' && clause.letter != 'e') return spellDigits(value, clause.letter);
    if (value.kind == Kind::Double) return spellDouble(value.real, clause);
    // A string may stand for the doubles that have no literal.
    if (isOneOf(value.text(), "NaN Infinity -Infinity")) return spellDouble(*parseDouble(value.text()), clause);
    return failure(fmt::format("error during formatting: {} clause can only be used on doubles, was given string",
                               clause.letter == 'f' ? "fixed-point" : "scientific"));
}

std::string tooFewArguments(std::size_t index) {
    return fmt::format("index {} out of range", index);
}

} // namespace

Result<std::string> formatText(Context& context, std::string_view text, std::span<const Value> args) {
    std::string result;
    for (std::size_t i = 0; copyToClause(text, result); ++i) {
        if (i == args.size()) return failure(tooFewArguments(i));
        const Result<Clause> clause = readClause(text, args[i].kind);
        if (!clause) return failure(clause.error());
        context.work(2 * args[i].size + sizeof(std::string));
        const Result<std::string> piece = spellArgument(context, args[i], *clause);
        if (!piece) return piece;
        context.work(piece->size());
        result += *piece;
    }
    return result;
}

std::string formatProblem(std::string_view text, std::span<const FormatArgument> args) {
    std::size_t used = 0;
    for (std::string plain; copyToClause(text, plain); ++used) {
        if (used == args.size()) return tooFewArguments(used);
        const std::string_view start = text;
        for (const Kind kind : args[used]) {
            text = start;
            if (const Result<Clause> clause = readClause(text, kind); !clause) return clause.error();
        }
    }
    if (used == args.size()) return {};
    return fmt::format("too many arguments supplied to string.format (expected {}, got {})", used, args.size());
}

} // namespace stowage::cel
