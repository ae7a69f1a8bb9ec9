#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace stowage::manifest {

/// Where a value stands in the text of a YAML document, in bytes.
struct YamlSpan {
    enum class Form : std::uint8_t { Scalar, Alias, Block, Flow };

    Form form = Form::Scalar;
    std::string key;       ///< Of a member of a map.
    std::size_t entry = 0; ///< Where its key or its dash is; with neither, `begin`.
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<YamlSpan> children;
};

/// Of the first document that is not empty. Empty if there is none, or the text does not parse.
std::optional<YamlSpan> spansOf(std::string_view text);
/// Every comment from the value's key or dash up to `end`, each on a line of its own.
std::string commentsIn(std::string_view text, const YamlSpan& span, std::size_t end);

} // namespace stowage::manifest
