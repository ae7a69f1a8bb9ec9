#include "engine/live/renamed_patterns.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

namespace stowage::live {

std::string withWordsRenamed(std::string_view pattern, Pseudonyms& pseudonyms) {
    // Escapes, ranges, counts and flags. Letters that a class merely lists are renamed, since they may spell a name.
    static const RE2 kPiece(R"((\\[pP]\{\w+\}|\\[A-Za-z]|\[\^?(?:\w-\w|\\.|[-._])+\]|\{[\d,]+\}|\(\?[imsU-]*[:)])|)"
                            R"(((?:[\w/\x{80}-\x{10FFFF}-]|\\[.-])+)|((?s).))");
    std::string result, syntax, literal, other;
    for (re2::StringPiece rest(pattern.data(), pattern.size());
         RE2::Consume(&rest, kPiece, &syntax, &literal, &other);) {
        std::erase(literal, '\\');
        std::string renamed = pseudonyms.rename(literal);
        RE2::GlobalReplace(&renamed, R"(\.)", R"(\\.)");
        result += syntax + renamed + other;
    }
    return result;
}

std::string renamedPattern(std::string_view pattern, const std::set<std::string>& subjects, Pseudonyms& pseudonyms) {
    std::string renamed = withWordsRenamed(pattern, pseudonyms);
    const RE2 before(std::string(pattern), RE2::Quiet), after(renamed, RE2::Quiet);
    bool picksTheSame = after.ok();
    std::vector<std::string> picked;
    for (const std::string& subject : subjects) {
        const std::string pseudonym = pseudonyms.rename(subject);
        const bool isPicked = RE2::PartialMatch(subject, before);
        if (isPicked) picked.push_back(RE2::QuoteMeta(pseudonym));
        picksTheSame = picksTheSame && isPicked == RE2::PartialMatch(pseudonym, after);
    }
    return picksTheSame || !before.ok() ? renamed : fmt::format("^({})$", fmt::join(picked, "|"));
}

} // namespace stowage::live
