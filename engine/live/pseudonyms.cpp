#include "engine/live/pseudonyms.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

namespace stowage::live {
namespace {

constexpr std::string_view kDigits = "0123456789";
/// Up to here a number is an ordinal or a count. A longer one may be an account.
constexpr std::size_t kMostPublicDigits = 4;

bool isNumber(std::string_view word) {
    return word.find_first_not_of(kDigits) == std::string_view::npos;
}

/// Of an IP or MAC address, also as a host's name spells it, a UUID, or a number in groups. Each is one word, or its
/// parts would stay.
std::size_t addressAtStartOf(std::string_view text) {
    static const RE2 kAddress = [] {
        const std::string byte = R"((?:25[0-5]|2[0-4]\d|[01]?\d?\d))", group = "[0-9a-f]{1,4}";
        const std::string forms[] = {
            fmt::format(R"({0}(?:\.{0}){{3}})", byte),
            fmt::format(R"((?:25[0-5]|2[0-4]\d|[01]?\d\d)(?:[-_]{}){{3}})", byte),
            fmt::format("{0}(?:[:-]{0}){{7}}", group),
            fmt::format("{0}(?::{0})*::(?:{0}(?::{0})*)?", group),
            fmt::format("{0}(?:-{0})+--(?:{0}(?:-{0})*)?", group),
            "[0-9a-f]{3,4}(?:[:-][0-9a-f]{3,4}){2,}",
            "[0-9a-f]{2}(?:[:-][0-9a-f]{2}){5}",
            "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
        };
        std::string any;
        for (const std::string& form : forms) any += (any.empty() ? "" : "|") + form;
        RE2::Options options;
        options.set_longest_match(true);
        return RE2("(?i)(" + any + ")(?:$|[^0-9a-z])", options);
    }();
    re2::StringPiece rest(text.data(), text.size()), found;
    return RE2::Consume(&rest, kAddress, &found) ? found.size() : 0;
}

/// Of the letters before a short number, so that `node2` still comes before `node10`; else of the whole word.
std::size_t stemOf(std::string_view word) {
    const std::size_t digit = word.find_first_of(kDigits);
    const bool isNumbered = digit > 0 && digit < word.size() && word.size() - digit <= kMostPublicDigits;
    return isNumbered && isNumber(word.substr(digit)) ? digit : word.size();
}

/// The shortest start that puts a name after `low` and before `high`. An empty one is no bound.
std::string startBetween(std::string_view low, std::string_view high) {
    std::string start;
    for (std::size_t i = 0;; ++i) {
        const int least = i < low.size() ? low[i] : 0, most = i < high.size() ? high[i] : 'z' + 1;
        if (const int letter = std::max<int>(least + 1, 'a'); letter < most) return start + static_cast<char>(letter);
        if (least < 'a') return start + (most == 'a' ? "a0" : "0");
        start += static_cast<char>(least);
        if (least < most) high = {};
    }
}

/// With no vowels, so that it spells nothing.
constexpr std::string_view kCodeLetters = "bcdfhjklnqrvwxz";

std::string codeOf(std::size_t number, std::size_t width) {
    std::string code(width, ' ');
    for (auto letter = code.rbegin(); letter != code.rend(); ++letter, number /= kCodeLetters.size())
        *letter = kCodeLetters[number % kCodeLetters.size()];
    return code;
}

/// Whether it is quoted, or is joined to another word as the parts of a name are.
bool standsAsName(std::string_view text, std::size_t start, std::size_t end) {
    const auto joins = [text](std::size_t mark, std::size_t beyond) {
        return mark < text.size() && beyond < text.size() && isOfWord(text[beyond]) &&
               (text[mark] == '-' || text[mark] == '.' || text[mark] == '_');
    };
    const bool isHyphenated =
        text.substr(start).starts_with("anti-affinity") || text.substr(0, end).ends_with("anti-affinity");
    return !isHyphenated &&
           (joins(start - 1, start - 2) || joins(end, end + 1) || (start > 0 && text[start - 1] == '"'));
}

} // namespace

void Pseudonyms::noteWorkload(std::string_view name) {
    if (!name.empty() && isNumber(name.substr(name.size() - 1))) m_numberedWorkloads.emplace(name);
}

std::size_t Pseudonyms::addressAt(std::string_view text, std::size_t start) const {
    const std::size_t length = addressAtStartOf(text.substr(start));
    for (std::size_t end = start + 1; end < start + length; ++end)
        for (std::size_t first = 0; text[end] == '-' && first <= start; ++first)
            if (m_numberedWorkloads.contains(text.substr(first, end - first)))
                return addressAtStartOf(text.substr(start, end - start));
    return length;
}

void Pseudonyms::forEachPiece(std::string_view whole, const Visit& visit) const {
    for (std::string_view text = whole; !text.empty();) {
        const auto take = [&](std::size_t length, bool isPrivate) {
            visit(text.substr(0, length), isPrivate);
            text.remove_prefix(length);
        };
        const std::size_t address = isOfWord(text.front()) ? addressAt(whole, whole.size() - text.size()) : 0;
        const std::size_t known = m_vocabulary.lengthAtStartOf(text);
        const std::string_view word = text.substr(0, std::ranges::find_if_not(text, isOfWord) - text.begin());
        if (address > known) {
            take(address, true);
        } else if (known > 0 || word.empty()) {
            take(std::max<std::size_t>(known, 1), false);
        } else if (isNumber(word)) {
            take(word.size(), word.size() - std::min(word.size(), word.find_first_not_of('0')) > kMostPublicDigits);
        } else {
            const std::size_t stem = stemOf(word);
            take(stem, !m_vocabulary.contains(word.substr(0, stem)));
            if (stem < word.size()) take(word.size() - stem, false);
        }
    }
}

std::string Pseudonyms::renamed(std::string_view text, bool isMessage) {
    const bool isOfGpuResource = text.find("/gpu") != std::string_view::npos;
    std::string result;
    forEachPiece(text, [&](std::string_view piece, bool isPrivate) {
        const auto start = static_cast<std::size_t>(piece.data() - text.data());
        if (!isPrivate ||
            (isMessage && m_vocabulary.isProse(piece) && !standsAsName(text, start, start + piece.size()))) {
            result += piece;
        } else if (m_areAssigned) {
            const auto word = m_words.find(piece);
            result += word == m_words.end() ? "x" : word->second.pseudonym;
        } else {
            std::string& meaning = m_words[std::string(piece)].meaning;
            if (meaning.empty() || isOfGpuResource) meaning = m_vocabulary.meaningIn(piece, isOfGpuResource);
            result += piece;
        }
    });
    return result;
}

std::string Pseudonyms::rename(std::string_view text) {
    const auto [entry, isNew] = m_renamed.try_emplace(std::string(text));
    if (isNew) entry->second = renamed(text, false);
    return entry->second;
}

std::string Pseudonyms::renameInMessage(std::string_view text) {
    return renamed(text, true);
}

void Pseudonyms::orderAround(std::string_view name) {
    forEachPiece(name, [this](std::string_view piece, bool isPrivate) {
        if (!isPrivate && piece.front() >= 'a' && piece.front() <= 'z') m_anchors.emplace(piece);
    });
}

bool Pseudonyms::isFree(const std::string& pseudonym) const {
    return !m_words.contains(pseudonym) && !m_vocabulary.contains(pseudonym);
}

void Pseudonyms::assignWords() {
    // With room to pass over each word of the user's.
    std::size_t width = 2, number = 0;
    for (std::size_t room = kCodeLetters.size() * kCodeLetters.size(); room < 2 * m_words.size();
         room *= kCodeLetters.size())
        ++width;
    for (auto& [text, word] : m_words) {
        if (isNumber(text)) continue;
        const auto high = m_anchors.upper_bound(text);
        const std::string start =
            startBetween(high == m_anchors.begin() ? "" : *std::prev(high), high == m_anchors.end() ? "" : *high);
        do word.pseudonym = start + 'x' + codeOf(number++, width) + word.meaning;
        while (!isFree(word.pseudonym));
    }
}

/// They stay numbers of as many digits, since a selector may ask for a greater one.
void Pseudonyms::assignNumbers() {
    std::map<std::size_t, std::size_t> nextOfLength;
    std::set<std::string> given;
    for (auto& [text, word] : m_words) {
        if (!isNumber(text)) continue;
        do word.pseudonym = fmt::format("1{:0{}}", nextOfLength[text.size()]++, text.size() - 1);
        while (!isFree(word.pseudonym) || !given.insert(word.pseudonym).second);
    }
}

void Pseudonyms::assign() {
    assignWords();
    assignNumbers();
    m_renamed.clear();
    m_areAssigned = true;
}

} // namespace stowage::live
