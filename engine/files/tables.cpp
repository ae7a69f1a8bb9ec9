#include "engine/files/tables.hpp"

#include "engine/core/text.hpp"
#include "engine/core/utf8.hpp"
#include "engine/files/bytes.hpp"
#include "engine/files/source_text.hpp"

#include <algorithm>

namespace stowage::files {
namespace {

Result<std::string> textOfTable(const std::string& path, const std::string& encoding) {
    const Result<std::string> bytes = readBytes(path);
    if (!bytes) return failure(bytes.error());
    if (bytes->starts_with("PK\3\4") || bytes->starts_with("\xd0\xcf\x11\xe0"))
        return failure("it is a workbook or an archive: save the sheet as CSV");
    return decodeText(*bytes, encoding);
}

} // namespace

manifest::Read<manifest::traces::Table> readTable(const std::string& path, const std::string& encoding) {
    const Name file(path == "-" ? "(standard input)" : path);
    const auto refusal = [file](int line, std::string message) {
        return tl::unexpected(Notices{{Severity::Error, {file, line}, {}, std::move(message)}});
    };
    Result<std::string> text = textOfTable(path, encoding);
    if (!text) return refusal(0, text.error());
    const std::string_view all = *text;
    if (all.find('\0') < all.find('\n'))
        return refusal(1, "it has null bytes, as UTF-16 has: name its encoding (--encoding), such as utf-16le");
    if (const std::optional<std::size_t> broken = findInvalidUtf8(all))
        return refusal(1 + static_cast<int>(std::ranges::count(all.substr(0, *broken), '\n')),
                       "this is not UTF-8 text: name its encoding (--encoding); Excel's plain CSV is windows-1252 in "
                       "Western Europe and the Americas");
    return manifest::traces::parseTable(std::move(*text), file.view());
}

bool isTablePath(std::string_view path) {
    if (path.ends_with(".gz")) path.remove_suffix(3);
    const std::size_t dot = path.rfind('.');
    return dot != std::string_view::npos && isOneOf(lowered(path.substr(dot + 1)), "csv tsv psv");
}

} // namespace stowage::files
