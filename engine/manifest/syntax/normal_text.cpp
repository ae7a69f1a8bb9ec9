#include "engine/manifest/syntax/normal_text.hpp"

#include "engine/manifest/syntax/parsers.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace stowage::manifest {
namespace {

/// `kubectl cluster-info dump` prints each container's log between its lists. The lines stay, empty.
void blankOutLogs(std::string& text) {
    constexpr std::string_view kStart = "==== START logs for container ", kEnd = "==== END logs for container ";
    for (std::size_t from = text.find(kStart); from != std::string::npos; from = text.find(kStart, from + 1)) {
        if (from > 0 && text[from - 1] != '\n') continue;
        const std::size_t to = std::min(text.find('\n', text.find(kEnd, from)), text.size());
        for (; from < to; ++from)
            if (text[from] != '\n') text[from] = ' ';
    }
}

} // namespace

tl::unexpected<std::string> textTooLarge() {
    return failure("it is larger than the limit of 2 GiB (JSON: 8 GiB with its indentation)");
}

Result<void> TextNormaliser::add(std::string_view part) {
    const bool isFirst = std::exchange(m_seen, m_seen + part.size()) == 0;
    std::string_view text = withUnixLineEnds(part);
    if (isFirst) {
        if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
        m_dropsIndentation = startsLikeJson(text);
        if (m_expectedSize > kMostBytesKept && !m_dropsIndentation) return textTooLarge();
        m_text.reserve(std::min(m_expectedSize, kMostBytesKept) + kJsonPadding);
    }
    if (m_seen > kMostBytesRead || m_text.size() + text.size() > kMostBytesKept) return textTooLarge();
    m_text += m_dropsIndentation ? withoutIndentation(text) : text;
    return {};
}

std::string TextNormaliser::finish() {
    blankOutLogs(m_text);
    return std::move(m_text);
}

std::string_view TextNormaliser::withUnixLineEnds(std::string_view text) {
    if (text.empty()) return text;
    if (std::exchange(m_followsReturn, text.back() == '\r') && text.front() == '\n') text.remove_prefix(1);
    if (text.find('\r') == std::string_view::npos) return text;
    m_lines.clear();
    for (std::size_t end = text.find('\r'); end != std::string_view::npos; end = text.find('\r')) {
        m_lines.append(text.substr(0, end)) += '\n';
        text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
    }
    return m_lines += text;
}

/// It is over half of what kubectl prints. A `---` ends this, since YAML may follow.
std::string_view TextNormaliser::withoutIndentation(std::string_view text) {
    m_compact.resize(text.size());
    char* out = m_compact.data();
    for (const char *at = text.data(), *end = at + text.size(); at < end;) {
        if (m_startsLine) {
            m_dropsIndentation &= !std::string_view("---").starts_with(std::string_view(at, std::min(end, at + 3)));
            while (m_dropsIndentation && end - at >= 4 && std::memcmp(at, "    ", 4) == 0) at += 4;
            while (m_dropsIndentation && at < end && *at == ' ') ++at;
        }
        const auto* lineEnd = static_cast<const char*>(std::memchr(at, '\n', static_cast<std::size_t>(end - at)));
        m_startsLine = lineEnd != nullptr;
        out = std::copy(at, lineEnd ? lineEnd + 1 : end, out);
        at = lineEnd ? lineEnd + 1 : end;
    }
    return {m_compact.data(), out};
}

Result<std::string> normaliseText(std::string_view text) {
    TextNormaliser normaliser(text.size());
    return normaliser.add(text).map([&normaliser] { return normaliser.finish(); });
}

bool startsLikeJson(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\n{[");
    return first != std::string_view::npos && text[first] == '"' && text.substr(0, first).find_first_of("{[") < first;
}

} // namespace stowage::manifest
