#include "engine/manifest/saving/yaml_spans.hpp"

#include "engine/core/utf8.hpp"
#include "engine/manifest/saving/text_edits.hpp"
#include "engine/manifest/syntax/yaml_events.hpp"

namespace stowage::manifest {
namespace {

using Form = YamlSpan::Form;

class SpanReader : YamlEvents {
public:
    explicit SpanReader(std::string_view text) : YamlEvents(text), m_text(text) {
        for (std::size_t at = 0; at <= text.size(); at = nextCharacter(text, at)) m_offsets.push_back(at);
    }

    std::optional<YamlSpan> root() {
        while (next())
            if (m_event.type == YAML_MAPPING_START_EVENT || m_event.type == YAML_SEQUENCE_START_EVENT) {
                YamlSpan span = value();
                return m_parser.error == YAML_NO_ERROR ? std::optional(std::move(span)) : std::nullopt;
            }
        return std::nullopt;
    }

private:
    /// False at the end of a collection or of the text, and at a fault.
    bool next() {
        return advance() && m_event.type != YAML_NO_EVENT && m_event.type != YAML_STREAM_END_EVENT &&
               m_event.type != YAML_MAPPING_END_EVENT && m_event.type != YAML_SEQUENCE_END_EVENT;
    }

    /// libyaml counts characters.
    std::size_t offsetOf(const yaml_mark_t& mark) const { return m_offsets[mark.index]; }

    YamlSpan value() {
        YamlSpan span{.begin = offsetOf(m_event.start_mark), .end = offsetOf(m_event.end_mark)};
        span.entry = span.begin;
        const bool isMap = m_event.type == YAML_MAPPING_START_EVENT;
        if (!isMap && m_event.type != YAML_SEQUENCE_START_EVENT) {
            if (m_event.type == YAML_ALIAS_EVENT) span.form = Form::Alias;
            // A block scalar takes in the blank lines after it.
            while (span.end > span.begin && (m_text[span.end - 1] == '\n' || m_text[span.end - 1] == ' ')) --span.end;
            return span;
        }
        const bool isFlow = isMap ? m_event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                                  : m_event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
        span.form = isFlow ? Form::Flow : Form::Block;
        for (std::size_t from = span.begin; next(); from = span.children.back().end) {
            span.children.push_back(isMap ? member() : value());
            if (!isMap && !isFlow) span.children.back().entry = dashAfter(from);
        }
        span.end = isFlow || span.children.empty() ? offsetOf(m_event.end_mark) : span.children.back().end;
        return span;
    }

    YamlSpan member() {
        const std::size_t entry = offsetOf(m_event.start_mark);
        std::string key;
        if (m_event.type == YAML_SCALAR_EVENT)
            key.assign(reinterpret_cast<const char*>(m_event.data.scalar.value), m_event.data.scalar.length);
        next();
        YamlSpan span = value();
        span.key = std::move(key);
        span.entry = entry;
        return span;
    }

    /// Comments, and the list's anchor, may come first.
    std::size_t dashAfter(std::size_t at) const {
        while (at < m_text.size() && m_text[at] != '-')
            at = m_text[at] == '#' || m_text[at] == '&' ? endOfLine(m_text, at) : at + 1;
        return at;
    }

    std::string_view m_text;
    std::vector<std::size_t> m_offsets;
};

void collectComments(std::string_view text, const YamlSpan& span, std::size_t& at, std::string& comments) {
    const auto passTo = [&](std::size_t end) {
        for (; at < end; ++at) {
            if (text[at] != '#' || (at > 0 && text[at - 1] != ' ' && text[at - 1] != '\n')) continue;
            comments.append(text.substr(at, endOfLine(text, at) - at)) += '\n';
            at = endOfLine(text, at);
        }
    };
    passTo(span.begin);
    for (const YamlSpan& child : span.children) collectComments(text, child, at, comments);
    if (span.form == Form::Flow) passTo(span.end);
    at = std::max(at, span.end);
}

} // namespace

std::optional<YamlSpan> spansOf(std::string_view text) {
    return SpanReader(text).root();
}

std::string commentsIn(std::string_view text, const YamlSpan& span, std::size_t end) {
    std::string comments;
    std::size_t at = span.entry;
    collectComments(text, {.form = Form::Flow, .begin = at, .end = end, .children = {span}}, at, comments);
    return comments;
}

} // namespace stowage::manifest
