#include "engine/manifest/decode/name_forms.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

constexpr std::string_view kLowerOrDigit = "abcdefghijklmnopqrstuvwxyz0123456789";

/// `inner` may not stand at either end.
bool isMadeOf(std::string_view text, std::string_view letters, std::string_view inner) {
    const auto isLetter = [letters](char c) { return letters.find(c) != std::string_view::npos; };
    return !text.empty() && isLetter(text.front()) && isLetter(text.back()) &&
           std::ranges::all_of(text, [&](char c) { return isLetter(c) || inner.find(c) != std::string_view::npos; });
}

} // namespace

bool isSubdomain(std::string_view text) {
    return text.empty() || (text.size() <= 253 && std::ranges::all_of(split(text, '.'), [](std::string_view part) {
                                return isMadeOf(part, kLowerOrDigit, "-");
                            }));
}

Name dnsLabel(const Field& field) {
    if (const std::string_view text = field.text();
        !text.empty() && (text.size() > 63 || !isMadeOf(text, kLowerOrDigit, "-")))
        field.fail("must be at most 63 lower-case letters, digits and '-', with no '-' at either end");
    return field.name();
}

Name subdomain(const Field& field) {
    if (!isSubdomain(field.text()))
        field.fail("must be lower-case letters, digits, '-' and '.', with a letter or a digit at each end");
    return field.name();
}

Name labelKey(const Field& field) {
    static const std::string kLetters = fmt::format("{}ABCDEFGHIJKLMNOPQRSTUVWXYZ", kLowerOrDigit);
    const std::string_view text = field.text();
    const std::size_t start = text.find('/') + 1;
    const bool isSound = start != 1 && isSubdomain(text.substr(0, std::max<std::size_t>(start, 1) - 1)) &&
                         text.size() - start <= 63 && isMadeOf(text.substr(start), kLetters, "-_.");
    if (!text.empty() && !isSound) field.fail("must be the key of a label, such as example.com/rack");
    return field.name();
}

} // namespace stowage::manifest
