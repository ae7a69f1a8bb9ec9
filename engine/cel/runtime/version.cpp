#include "engine/cel/runtime/version.hpp"

#include "engine/cel/runtime/characters.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

namespace stowage::cel {
namespace {

using Rest = std::optional<std::string_view>;

/// Cuts `text` at its first `separator`, and returns what followed.
Rest cut(std::string_view& text, char separator) {
    const std::size_t at = text.find(separator);
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view rest = text.substr(at + 1);
    text = text.substr(0, at);
    return rest;
}

std::string_view nextPart(Rest& rest) {
    std::string_view part = rest.value_or("");
    rest = cut(part, '.');
    return part;
}

bool isNumeric(std::string_view part) {
    return std::ranges::all_of(part, isDigit);
}

bool isIdentifier(std::string_view part) {
    return std::ranges::all_of(part, [](char c) { return isDigit(c) || isLetter(c) || c == '-'; });
}

std::string digitsProblem(std::string_view digits, std::string_view subject) {
    if (digits.size() > 1 && digits[0] == '0')
        return fmt::format("{} must not contain leading zeroes {}", subject, quote(digits));
    if (parseWhole<std::uint64_t>(digits)) return {};
    return fmt::format("strconv.ParseUint: parsing {}: {}", quote(digits),
                       digits.empty() ? "invalid syntax" : "value out of range");
}

std::string invalidCharacters(std::string_view where, std::string_view part) {
    return fmt::format("Invalid character(s) found in {} {}", where, quote(part));
}

std::string suffixProblem(Rest prerelease, Rest build) {
    while (prerelease) {
        const std::string_view part = nextPart(prerelease);
        if (part.empty()) return "Prerelease is empty";
        if (!isIdentifier(part)) return invalidCharacters("prerelease", part);
        if (!isNumeric(part)) continue;
        if (std::string problem = digitsProblem(part, "Numeric PreRelease version"); !problem.empty()) return problem;
    }
    while (build) {
        const std::string_view part = nextPart(build);
        if (part.empty()) return "Build meta data is empty";
        if (!isIdentifier(part)) return invalidCharacters("build meta data", part);
    }
    return {};
}

std::strong_ordering comparePart(std::string_view left, std::string_view right) {
    if (isNumeric(left) != isNumeric(right)) return isNumeric(right) <=> isNumeric(left);
    return isNumeric(left) && left.size() != right.size() ? left.size() <=> right.size() : left <=> right;
}

int compareParts(Rest left, Rest right) {
    while (left && right) {
        const std::strong_ordering order = comparePart(nextPart(left), nextPart(right));
        if (std::is_neq(order)) return std::is_lt(order) ? -1 : 1;
    }
    return left.has_value() - right.has_value();
}

} // namespace

std::string versionProblem(std::string_view text) {
    static constexpr std::array<std::string_view, 3> kWhere{"major number", "minor number", "patch number"};
    static constexpr std::array<std::string_view, 3> kSubject{"Major number", "Minor number", "Patch number"};
    if (text.empty()) return "Version string empty";
    Rest rest = text;
    std::array<std::string_view, 3> numbers{nextPart(rest), nextPart(rest)};
    if (!rest) return "No Major.Minor.Patch elements found";
    numbers[2] = *rest;
    const Rest build = cut(numbers[2], '+');
    const Rest prerelease = cut(numbers[2], '-');
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (!isNumeric(numbers[i])) return invalidCharacters(kWhere[i], numbers[i]);
        if (std::string problem = digitsProblem(numbers[i], kSubject[i]); !problem.empty()) return problem;
    }
    return suffixProblem(prerelease, build);
}

Result<std::string> normalizeVersion(std::string_view text) {
    Rest rest = text.substr(text.starts_with('v') ? 1 : 0);
    std::string normal;
    for (int position = 0; position < 3; ++position) {
        std::string_view part = !rest ? "0" : position < 2 ? nextPart(rest) : *rest;
        if (!rest && position < 2 && part.find_first_of("+-") != std::string_view::npos)
            return failure("short version cannot contain PreRelease/Build meta data");
        if (position > 0) normal += '.';
        if (part.size() > 1) {
            part.remove_prefix(std::min(part.find_first_not_of('0'), part.size()));
            if (part.empty() || !isDigit(part[0])) normal += '0';
        }
        normal += part;
    }
    return normal;
}

std::uint64_t versionNumber(std::string_view version, int position) {
    Rest rest = version;
    for (int i = 0; i < position; ++i) nextPart(rest);
    const std::string_view part = nextPart(rest);
    return parseWhole<std::uint64_t>(part.substr(0, part.find_first_of("+-"))).value_or(0);
}

int compareVersions(std::string_view left, std::string_view right) {
    cut(left, '+');
    cut(right, '+');
    const Rest leftPrerelease = cut(left, '-');
    const Rest rightPrerelease = cut(right, '-');
    if (const int order = compareParts(left, right); order != 0) return order;
    if (leftPrerelease && rightPrerelease) return compareParts(leftPrerelease, rightPrerelease);
    return rightPrerelease.has_value() - leftPrerelease.has_value();
}

} // namespace stowage::cel
