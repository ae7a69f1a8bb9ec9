#include "engine/manifest/traces/spelling.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace stowage::manifest::traces {
namespace {

constexpr char32_t kBroken = 0xFFFFFFFF;
constexpr std::string_view kNoBreakSpace = "\u00a0";

/// Takes the first character off the text.
char32_t takeCharacter(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    const int length = std::countl_one(lead);
    if (length == 0) return lead;
    if (lead < 0xC2 || lead > 0xF4) return kBroken;
    char32_t point = lead & (0x7F >> length);
    for (int i = 1; i < length; ++i, text.remove_prefix(1)) {
        if (text.empty() || (text.front() & 0xC0) != 0x80) return kBroken;
        point = point << 6 | (text.front() & 0x3F);
    }
    return point;
}

/// The plain letter or digit that it is a form of, a dash for punctuation, and 0 for anything else.
char plainForm(char32_t point) {
    // U+00C0 to U+017F.
    constexpr std::string_view kLatin = "aaaaaaaceeeeiiiidnooooo-ouuuuytsaaaaaaaceeeeiiiidnooooo-ouuuuyty"
                                        "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
                                        "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
    static_assert(kLatin.size() == 0x180 - 0xC0);
    if (point >= 0xFF01 && point <= 0xFF5E) point -= 0xFEE0; // Full-width.
    if (point >= 'A' && point <= 'Z') return static_cast<char>(point - 'A' + 'a');
    if ((point >= 'a' && point <= 'z') || (point >= '0' && point <= '9')) return static_cast<char>(point);
    if (point < 0xC0 || (point >= 0x2000 && point < 0x2070)) return '-';
    return point < 0x180 ? kLatin[point - 0xC0] : '\0';
}

} // namespace

std::string asUtf8(std::string text) {
    std::string_view rest = text;
    bool isUtf8 = true;
    while (isUtf8 && !rest.empty()) isUtf8 = takeCharacter(rest) != kBroken;
    if (isUtf8) return text;

    constexpr std::array<std::string_view, 32> kFrom0x80{"€", "?", "‚", "ƒ", "„", "…", "†", "‡", "ˆ", "‰", "Š",
                                                         "‹", "Œ", "?", "Ž", "?", "?", "‘", "’", "“", "”", "•",
                                                         "–", "—", "˜", "™", "š", "›", "œ", "?", "ž", "Ÿ"};
    std::string converted;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x80)
            converted += c;
        else if (byte < 0xA0)
            converted += kFrom0x80[byte - 0x80];
        else
            converted += {static_cast<char>(0xC0 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3F))};
    }
    return converted;
}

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
        if (point >= 0x300 && point < 0x370) continue; // An accent, as macOS stores it.
        const char plain = plainForm(point);
        hasOtherLetters |= plain == 0;
        if (plain != 0 && plain != '-')
            slug += plain;
        else if (!slug.empty() && slug.back() != '-')
            slug += '-';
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
    constexpr int kLongest = 40;
    std::string_view rest = text;
    for (int i = 0; i < kLongest && !rest.empty(); ++i) takeCharacter(rest);
    return '"' + printable(text.substr(0, text.size() - rest.size())) + (rest.empty() ? "\"" : "…\"");
}

} // namespace stowage::manifest::traces
