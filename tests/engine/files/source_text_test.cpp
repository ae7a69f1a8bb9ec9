#include "engine/files/bytes.hpp"
#include "engine/files/source_text.hpp"
#include "tests/support/catch.hpp"

namespace stowage::files {
namespace {

std::string utf16(std::u16string_view text, bool bigEndian) {
    std::string bytes;
    for (const char16_t unit : text)
        for (const int shift : {bigEndian ? 8 : 0, bigEndian ? 0 : 8}) bytes += static_cast<char>(unit >> shift);
    return bytes;
}

std::string textOrFault(std::string_view bytes, const std::string& encoding = kUtf8) {
    const Result<std::string> text = decodeText(bytes, encoding);
    return text ? *text : "fault: " + text.error();
}

} // namespace

TEST_CASE("A text is in the encoding that its mark names, or else the user", "[files]") {
    struct Case {
        std::string name, bytes, encoding, want;
    };
    const Case cases[] = {
        {"UTF-16, little end first", utf16(u"\ufeffö🚲\r\n", false), kUtf8, "ö🚲\n"},
        {"UTF-16, big end first", utf16(u"\ufeffö🚲\r\n", true), kUtf8, "ö🚲\n"},
        {"UTF-16 with no mark", utf16(u"ö🚲", false), "utf-16le", "ö🚲"},
        {"Windows-1252", "\x80 \x8a \xf6\r\n", "windows-1252", "€ Š ö\n"},
        {"Windows-1251", "\xc4\xe0", "windows-1251", "Да"},
        {"UTF-8's mark against the user", "\xef\xbb\xbfö", "windows-1252", "ö"},
        {"UTF-16's mark against the user", utf16(u"\ufeffö", true), "windows-1252", "ö"},
        {"nothing", "", "windows-1252", ""},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            CHECK(textOrFault(c.bytes, c.encoding) == c.want);
        }
}

TEST_CASE("What cannot be decoded is refused", "[files]") {
    const std::string bicycle = utf16(u"\ufeffa🚲", false);
    CHECK(textOrFault(bicycle.substr(0, 6)) == "fault: it is not valid UTF-16LE at byte 5");
    CHECK(textOrFault(bicycle.substr(0, 6) + utf16(u"bc", false)) == "fault: it is not valid UTF-16LE at byte 5");
    CHECK(textOrFault("ab\x81", "windows-1252") == "fault: it is not valid windows-1252 at byte 3");
    CHECK_THAT(textOrFault("a", "klingon"), test::mentions("fault: there is no encoding \"klingon\""));
    CHECK(textOrFault("\x1f\x8b\x08 and no more") == "fault: its gzip data is damaged or cut short");
}

TEST_CASE("What lies across the blocks in which a file is read stays whole", "[files]") {
    for (std::size_t before = kBlockSize - 4; before <= kBlockSize + 1; ++before) {
        CAPTURE(before);
        const std::string filler(before - 1, 'x');
        CHECK((decodeText("#" + filler + "\r\na\r\n") == "#" + filler + "\na\n"));
        const std::u16string wide = u"\ufeff" + std::u16string(before / 2 - 1, u'x') + u"🚲\r\n";
        CHECK((decodeText(utf16(wide, false)) == std::string(before / 2 - 1, 'x') + "🚲\n"));
        const std::string mixed = "{\"" + filler.substr(6) + "\":1}\n---\na:\n  b: c\n";
        CHECK((decodeText(mixed) == mixed));
    }
}

} // namespace stowage::files
