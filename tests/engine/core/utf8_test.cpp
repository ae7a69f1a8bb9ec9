#include "engine/core/utf8.hpp"
#include "tests/support/catch.hpp"

namespace stowage {

TEST_CASE("Characters are counted by code point, and a broken byte as one", "[utf8]") {
    CHECK(countCharacters("aö€🚲") == 4);
    CHECK(characterOffset("aö€🚲", 3) == 6);
    CHECK(characterOffset("aö€🚲", 9) == 10);
    CHECK(nextCharacter("ö", 2) == 3);
    CHECK(countCharacters("\xe2\x82 \xff") == 4);
}

TEST_CASE("The first byte that is not UTF-8 is found", "[utf8]") {
    CHECK_FALSE(findInvalidUtf8(std::string("ö\0🚲\uffff", 10)));
    // Latin-1, a stray tail, an overlong slash, a surrogate, one past U+10FFFF, and one that is cut short.
    for (const std::string broken : {"\xf6 ", "\x80", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"})
        CHECK(findInvalidUtf8("ö" + broken) == 2U);
}

TEST_CASE("Folding takes away case, accents and width", "[utf8]") {
    CHECK((foldedCharacter(U'É') == U"e"));
    CHECK((foldedCharacter(U'ệ') == U"e"));
    CHECK((foldedCharacter(U'Ａ') == U"a"));
    CHECK((foldedCharacter(U'Д') == U"д"));
    CHECK(foldedCharacter(U'\u0301').empty());
}

} // namespace stowage
