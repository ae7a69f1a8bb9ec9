#pragma once

#include "engine/core/result.hpp"

#include <string>

namespace stowage::manifest {

constexpr std::size_t kMostBytesRead = std::size_t{8} << 30;
/// A little under 2 GiB, so that an int can count its lines.
constexpr std::size_t kMostBytesKept = (std::size_t{2} << 30) - 1024;
tl::unexpected<std::string> textTooLarge();

/// Makes UTF-8 what the parsers take: with no byte-order mark, and with Unix line ends. JSON also loses its
/// indentation, and a dump its logs. Every line keeps its number.
class TextNormaliser {
public:
    /// 0 if it is not known.
    explicit TextNormaliser(std::size_t expectedSize) : m_expectedSize(expectedSize) {}

    /// The first part tells whether the text is JSON.
    Result<void> add(std::string_view part);
    std::string finish();

private:
    std::string_view withUnixLineEnds(std::string_view text);
    std::string_view withoutIndentation(std::string_view text);

    std::size_t m_expectedSize;
    std::size_t m_seen = 0;
    bool m_followsReturn = false;
    bool m_dropsIndentation = false;
    bool m_startsLine = true;
    std::string m_lines, m_compact; ///< One part, after each step.
    std::string m_text;
};

Result<std::string> normaliseText(std::string_view text);

/// YAML in flow style opens with a bracket too, but seldom quotes its first key.
bool startsLikeJson(std::string_view text);

} // namespace stowage::manifest
