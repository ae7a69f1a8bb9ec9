#include "engine/cel/library/regex.hpp"

#include "engine/cel/library/library.hpp"
#include "engine/core/utf8.hpp"

#include <re2/re2.h>

namespace stowage::cel {
namespace {

/// An expression can hold hundreds of patterns, and each keeps what it was given.
constexpr std::int64_t kMostPatternBytes = 1 << 20;
/// The work of compiling: for any pattern, for each of its bytes or instructions, and for one that turns out bad.
constexpr std::uint64_t kCompileWork = 1024;
constexpr std::uint64_t kInstructionWork = 64;
constexpr std::uint64_t kFailureWork = kMostPatternBytes;

std::string describeError(const RE2& pattern) {
    const auto say = [](std::string_view what, std::string_view where) {
        return fmt::format("error parsing regexp: {}: `{}`", what, where);
    };
    const std::string& part = pattern.error_arg();
    switch (pattern.error_code()) {
    case RE2::ErrorBadEscape: return say("invalid escape sequence", part);
    case RE2::ErrorBadCharClass:
    case RE2::ErrorBadCharRange: return say("invalid character class range", part);
    case RE2::ErrorMissingBracket: return say("missing closing ]", part);
    case RE2::ErrorMissingParen: return say("missing closing )", part);
    case RE2::ErrorUnexpectedParen: return say("unexpected )", part);
    case RE2::ErrorTrailingBackslash: return say("trailing backslash at end of expression", "");
    case RE2::ErrorRepeatArgument: return say("missing argument to repetition operator", part);
    case RE2::ErrorRepeatSize: return say("invalid repeat count", part);
    case RE2::ErrorRepeatOp: return say("invalid nested repetition operator", part);
    case RE2::ErrorBadPerlOp: return say("invalid or unsupported Perl syntax", part);
    default: return "error parsing regexp: " + pattern.error();
    }
}

/// The first match in the call's text that starts at `from` or later. Null only asks whether there is one.
bool search(const Call& call, const RE2& pattern, std::size_t from, re2::StringPiece* match) {
    const std::string_view text = call[0].text();
    call.context.work((text.size() - from) * static_cast<std::uint64_t>(pattern.ProgramSize()) / 16);
    return pattern.Match({text.data(), text.size()}, from, text.size(), RE2::UNANCHORED, match, match ? 1 : 0);
}

Value matches(const Call& call, const RE2& pattern) {
    return Value::ofBool(search(call, pattern, 0, nullptr));
}

Value find(const Call& call, const RE2& pattern) {
    re2::StringPiece match;
    return Value::ofText(search(call, pattern, 0, &match) ? std::string_view(match.data(), match.size()) : "");
}

Value findAll(const Call& call, const RE2& pattern) {
    const std::string_view text = call[0].text();
    std::vector<Value> found;
    re2::StringPiece match;
    std::size_t end = std::string_view::npos;
    for (std::size_t from = 0; from <= text.size() && std::ssize(found) != call.integerOr(2, -1);) {
        if (!search(call, pattern, from, &match)) break;
        const auto start = static_cast<std::size_t>(match.data() - text.data());
        // Go skips an empty match that touches the one before it.
        if (!match.empty() || start != end) found.push_back(Value::ofText(text.substr(start, match.size())));
        end = start + match.size();
        from = match.empty() ? nextCharacter(text, end) : end;
    }
    return call.context.list(found);
}

template <Value (*Use)(const Call&, const RE2&)>
Value withPattern(const Call& call) {
    if (call.pattern) return Use(call, *call.pattern);
    call.context.work(kCompileWork + kInstructionWork * call[1].size);
    const auto pattern = compilePattern(call[1].text());
    call.context.work(pattern ? kInstructionWork * static_cast<std::uint64_t>((*pattern)->ProgramSize())
                              : kFailureWork);
    if (pattern) return Use(call, **pattern);
    return call.context.error("{}{}", Use == matches ? "" : "Illegal regex: ", pattern.error());
}

constexpr Definition kRegexes[] = {
    {"matches", "string string -> bool", withPattern<matches>, Cost::Regex},
    {".matches", "string string -> bool", withPattern<matches>, Cost::Regex},
    {".find", "string string -> string", withPattern<find>, Cost::Regex, ResultSize::Part},
    {".findAll", "string string -> list(string)", withPattern<findAll>, Cost::Regex, ResultSize::Part},
    {".findAll", "string string int -> list(string)", withPattern<findAll>, Cost::Regex, ResultSize::Part},
};

} // namespace

Result<std::shared_ptr<const RE2>> compilePattern(std::string_view text) {
    RE2::Options options(RE2::Quiet);
    options.set_max_mem(kMostPatternBytes);
    auto pattern = std::make_shared<const RE2>(re2::StringPiece(text.data(), text.size()), options);
    if (!pattern->ok()) return failure(describeError(*pattern));
    return pattern;
}

std::span<const Definition> regexFunctions() {
    return kRegexes;
}

} // namespace stowage::cel
