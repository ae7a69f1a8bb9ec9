#include "engine/manifest/traces/spelling.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/core/utf8.hpp"

namespace stowage::manifest::traces {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00a0";

/// Beyond ASCII: the signs of Latin-1, and the block of general punctuation.
bool isSign(char32_t point) {
    return (point >= 0x80 && point < 0xC0) || point == U'×' || point == U'÷' || (point >= 0x2000 && point < 0x2070);
}

/// Of a folded character: the plain letter or digit that stands for it, a dash for punctuation, and 0 for the rest.
char plainForm(char32_t point) {
    // Unicode takes these for letters of their own, not for accented ones.
    constexpr std::u32string_view kOwnLetters = U"æðøþđħıĸłŋœŧ";
    constexpr std::string_view kTheirForms = "adotdhiklnot";
    static_assert(kOwnLetters.size() == kTheirForms.size());
    if ((point >= 'a' && point <= 'z') || (point >= '0' && point <= '9')) return static_cast<char>(point);
    if (point < 0x80 || isSign(point)) return '-';
    const std::size_t own = kOwnLetters.find(point);
    return own == kOwnLetters.npos ? '\0' : kTheirForms[own];
}

} // namespace

std::string_view trimmed(std::string_view text) {
    const auto isSpace = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
    while (!text.empty() && (isSpace(text.front()) || text.starts_with(kNoBreakSpace)))
        text.remove_prefix(isSpace(text.front()) ? 1 : kNoBreakSpace.size());
    while (!text.empty() && (isSpace(text.back()) || text.ends_with(kNoBreakSpace)))
        text.remove_suffix(isSpace(text.back()) ? 1 : kNoBreakSpace.size());
    return text;
}

std::string slugOf(std::string_view text) {
    std::string slug;
    bool hasOtherLetters = false;
    for (std::string_view rest = text; !rest.empty();) {
        const char32_t point = takeCharacter(rest);
        // Folding would make letters of some signs, such as `º` and `²`.
        for (const char32_t part : foldedCharacter(isSign(point) ? U'-' : point)) {
            const char plain = plainForm(part);
            hasOtherLetters |= plain == 0;
            if (plain != 0 && plain != '-')
                slug += plain;
            else if (!slug.empty() && slug.back() != '-')
                slug += '-';
        }
    }
    if (slug.ends_with('-')) slug.pop_back();
    if (hasOtherLetters) slug += (slug.empty() ? "" : "-") + nameSuffix(hashText(text));
    return slug;
}

std::string nameOf(std::string_view text, std::string_view fallback) {
    constexpr std::size_t kLongest = 44, kSuffix = 6;
    const std::string slug = slugOf(text);
    if (slug.size() > kLongest) return slug.substr(0, kLongest - kSuffix) + "-" + nameSuffix(hashText(slug));
    return slug.empty() ? std::string(fallback) : slug;
}

std::string inQuotes(std::string_view text) {
    constexpr std::size_t kLongest = 40;
    const std::size_t end = characterOffset(text, kLongest);
    return '"' + printable(text.substr(0, end)) + (end == text.size() ? "\"" : "…\"");
}

} // namespace stowage::manifest::traces
