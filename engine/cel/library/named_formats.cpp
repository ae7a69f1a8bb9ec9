#include "engine/cel/library/library.hpp"
#include "engine/cel/library/url.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <utility>

#include <re2/re2.h>

namespace stowage::cel {
namespace {

using Complaints = std::vector<std::string>;

bool fitsPattern(std::string_view text, const RE2& pattern) {
    return RE2::FullMatch({text.data(), text.size()}, pattern);
}

/// One of the API's rules for names. The wording is upstream's, since a selector can read it.
struct NameRule {
    std::size_t mostBytes;
    std::string_view unit;
    RE2 pattern;
    std::string_view demand;
    std::vector<std::string_view> examples;

    Complaints check(std::string_view text) const {
        Complaints complaints;
        if (text.size() > mostBytes) complaints.push_back(fmt::format("must be no more than {} {}", mostBytes, unit));
        if (fitsPattern(text, pattern)) return complaints;
        std::string shown;
        for (const std::string_view example : examples)
            shown += fmt::format("{}'{}', ", shown.empty() ? "" : " or ", example);
        complaints.push_back(
            fmt::format("{} (e.g. {}regex used for validation is '{}')", demand, shown, pattern.pattern()));
        return complaints;
    }
};

Complaints checkSubdomain(std::string_view text) {
    static const NameRule kRule{253,
                                "characters",
                                R"([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)",
                                "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, "
                                "'-' or '.', and must start and end with an alphanumeric character",
                                {"example.com"}};
    return kRule.check(text);
}

Complaints checkLabel(std::string_view text) {
    static const NameRule kRule{63,
                                "characters",
                                "[a-z0-9]([-a-z0-9]*[a-z0-9])?",
                                "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', "
                                "and must start and end with an alphanumeric character",
                                {"my-name", "123-abc"}};
    Complaints complaints = kRule.check(text);
    if (text.find('.') != std::string_view::npos && checkSubdomain(text).empty())
        complaints.back() = "must not contain dots";
    return complaints;
}

Complaints checkLetterLabel(std::string_view text) {
    static const NameRule kRule{63,
                                "characters",
                                "[a-z]([-a-z0-9]*[a-z0-9])?",
                                "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start "
                                "with an alphabetic character, and end with an alphanumeric character",
                                {"my-name", "abc-123"}};
    return kRule.check(text);
}

/// A prefix may end in a dash. Upstream puts one letter in place of the dash and the character before it.
template <Complaints (*Check)(std::string_view)>
Complaints checkPrefix(std::string_view text) {
    if (text.size() < 2 || !text.ends_with('-')) return Check(text);
    return Check(std::string(text.substr(0, text.size() - 2)) + "a");
}

Complaints checkLabelValue(std::string_view text) {
    static const NameRule kRule{63,
                                "bytes",
                                "(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?",
                                "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' "
                                "or '.', and must start and end with an alphanumeric character",
                                {"MyValue", "my_value", "12345"}};
    return kRule.check(text);
}

Complaints checkQualifiedName(std::string_view text) {
    static const NameRule kRule{63,
                                "bytes",
                                "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]",
                                "must consist of alphanumeric characters, '-', '_' or '.', and must start and end with "
                                "an alphanumeric character",
                                {"MyName", "my.name", "123-abc"}};
    const std::size_t slash = text.find('/');
    if (slash != text.rfind('/'))
        return {fmt::format("a valid label key {} with an optional DNS subdomain prefix and '/' (e.g. "
                            "'example.com/MyName')",
                            kRule.check(text).back())};
    Complaints complaints;
    const auto add = [&complaints](std::string_view part, const Complaints& found) {
        for (const std::string& complaint : found) complaints.push_back(fmt::format("{} part {}", part, complaint));
    };
    const Complaints empty{"must be non-empty"};
    if (slash != std::string_view::npos) add("prefix", slash == 0 ? empty : checkSubdomain(text.substr(0, slash)));
    const std::string_view name = text.substr(slash + 1);
    if (name.empty()) add("name", empty);
    add("name", kRule.check(name));
    return complaints;
}

Complaints unless(bool isValid, std::string complaint) {
    return isValid ? Complaints{} : Complaints{std::move(complaint)};
}

Complaints checkUri(std::string_view text) {
    const std::string problem = requestUrlProblem(text);
    return unless(problem.empty(), problem);
}

Complaints checkUuid(std::string_view text) {
    static const RE2 kShape("[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}");
    return unless(fitsPattern(text, kShape), "does not match the UUID format");
}

Complaints checkBase64(std::string_view text) {
    static const RE2 kShape("([[:alnum:]+/]{4})*[[:alnum:]+/]{2}(==|[[:alnum:]+/]=|[[:alnum:]+/]{2})");
    return unless(fitsPattern(text, kShape), "invalid base64");
}

bool isDate(std::string_view text) {
    return readInstant(std::string(text) + "T00:00:00Z").has_value();
}

Complaints checkDate(std::string_view text) {
    return unless(isDate(text), "invalid date");
}

Complaints checkDateTime(std::string_view text) {
    static const RE2 kShape(R"(([^t]*)t(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:[^t]\d+)?(?:z|[+-]\d\d:\d\d)(?s:t.*)?)");
    std::string date;
    return unless(RE2::FullMatch(lowered(text), kShape, &date) && isDate(date), "invalid datetime");
}

struct NamedFormat {
    std::string_view function;
    Complaints (*check)(std::string_view);
};

/// The value of a format is its position here.
constexpr NamedFormat kNamedFormats[] = {
    {"format.dns1123Label", checkLabel},
    {"format.dns1123Subdomain", checkSubdomain},
    {"format.dns1035Label", checkLetterLabel},
    {"format.dns1123LabelPrefix", checkPrefix<checkLabel>},
    {"format.dns1123SubdomainPrefix", checkPrefix<checkSubdomain>},
    {"format.dns1035LabelPrefix", checkPrefix<checkLetterLabel>},
    {"format.qualifiedName", checkQualifiedName},
    {"format.labelValue", checkLabelValue},
    {"format.uri", checkUri},
    {"format.uuid", checkUuid},
    {"format.byte", checkBase64},
    {"format.date", checkDate},
    {"format.datetime", checkDateTime},
};

Value formatNumbered(std::int64_t position) {
    return {.kind = Kind::Format, .integer = position};
}

Value formatNamed(const Call& call) {
    call.context.work(call[0].size);
    const std::string function = fmt::format("format.{}", call[0].text());
    const NamedFormat* found = std::ranges::find(kNamedFormats, function, &NamedFormat::function);
    return found == std::end(kNamedFormats) ? Value::none() : call.context.some(formatNumbered(found - kNamedFormats));
}

Value validate(const Call& call) {
    std::vector<Value> items;
    for (const std::string& complaint : kNamedFormats[call[0].integer].check(call[1].text()))
        items.push_back(call.context.text(complaint));
    return items.empty() ? Value::none() : call.context.some(call.context.list(items));
}

template <std::size_t... Position>
constexpr auto buildNamedFormats(std::index_sequence<Position...> /*positions*/) {
    return std::array{Definition{"format.named", "string -> optional(format)", formatNamed},
                      Definition{".validate", "format string -> optional(list(string))", validate, Cost::Validate},
                      Definition{kNamedFormats[Position].function, "-> format",
                                 [](const Call&) { return formatNumbered(Position); }}...};
}

} // namespace

std::span<const Definition> namedFormatFunctions() {
    static constexpr auto kTable = buildNamedFormats(std::make_index_sequence<std::size(kNamedFormats)>());
    return kTable;
}

} // namespace stowage::cel
