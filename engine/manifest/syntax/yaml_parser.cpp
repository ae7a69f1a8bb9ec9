#include "engine/core/text.hpp"
#include "engine/manifest/document/pieces.hpp"
#include "engine/manifest/syntax/parsers.hpp"
#include "engine/manifest/syntax/yaml_events.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/format.h>

namespace stowage::manifest {
namespace {

// Aliases of aliases can make a small file stand for billions of values. The share keeps a file of many small
// documents in bounds too; kubectl allows half of it.
constexpr std::size_t kMostAliasedForEachWritten = 200, kAliasedAnyway = 10'000;
constexpr std::size_t kMostAliasedValues = 2'000'000;

bool isNumber(std::string_view text) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    if (text.empty() || (text[0] != '.' && (text[0] < '0' || text[0] > '9'))) return false;
    if (text.starts_with("0x") || text.starts_with("0o"))
        return text.size() > 2 && text.find_first_not_of("0123456789abcdefABCDEF", 2) == std::string_view::npos;
    std::string digits(text);
    std::erase(digits, '_');
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return error == std::errc() && end == digits.data() + digits.size();
}

std::size_t weigh(const Value& value, int depth) {
    if (depth > kMostDepth) return kMostAliasedValues + 1;
    std::size_t weight = 1 + value.text().size() / 64;
    for (const Value& child : value.children()) weight += weigh(child, depth + 1);
    return weight;
}

/// libyaml names the rule that was broken. Where the cause is a usual slip, at `row` (from 0) or just before, say so.
std::string adviceOn(std::string_view text, std::size_t row, int firstLine) {
    constexpr std::size_t kRowsBefore = 2;
    std::string advice;
    for (std::size_t at = 0; at <= row && !text.empty(); ++at) {
        const std::string_view whole = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(whole.size() + 1, text.size()));
        if (at + kRowsBefore < row) continue;
        const std::string_view content = whole.substr(std::min(whole.find_first_not_of(' '), whole.size()));
        const int line = firstLine + static_cast<int>(at);
        if (content.starts_with('\t') && at == row)
            advice = "; indent with spaces, not tabs";
        else if (content.starts_with("```"))
            advice = fmt::format("; remove the Markdown fence on line {}", line);
        else if (content.starts_with("//") || content.starts_with("/*"))
            advice = fmt::format("; line {} is a comment of a kind that JSON and YAML do not have", line);
        else if (content.find("\xc2\xa0") != std::string_view::npos)
            advice = fmt::format("; line {} has a no-break space, which does not count as a space", line);
    }
    return advice;
}

std::string_view viewOf(const yaml_char_t* text) {
    return text ? reinterpret_cast<const char*>(text) : "";
}

/// Builds the values of one piece of text from libyaml's events. Throws SyntaxError.
class YamlTreeBuilder : YamlEvents {
public:
    YamlTreeBuilder(std::string_view text, int firstLine) : YamlEvents(text), m_text(text), m_firstLine(firstLine) {}

    std::vector<Value> documents() {
        std::vector<Value> found;
        while (next() != YAML_STREAM_END_EVENT) {
            if (m_event.type != YAML_DOCUMENT_START_EVENT) continue;
            next();
            if (Value value = build(0); !value.isNull()) found.push_back(std::move(value));
        }
        return found;
    }

private:
    int line() const { return m_firstLine + static_cast<int>(m_event.start_mark.line); }

    yaml_event_type_t next() {
        if (!advance()) throw describeFailure();
        return m_event.type;
    }

    SyntaxError describeFailure() const {
        const std::string_view problem = m_parser.problem ? m_parser.problem : "it cannot be parsed";
        if (m_parser.error == YAML_READER_ERROR) {
            const auto lines = std::ranges::count(m_text.substr(0, m_parser.problem_offset), '\n');
            return {m_firstLine + static_cast<int>(lines), fmt::format("this is not UTF-8 text: {}", problem)};
        }
        SyntaxError error{m_firstLine + static_cast<int>(m_parser.problem_mark.line), std::string(problem)};
        if (m_parser.context)
            error.message += fmt::format(" ({} that starts on line {})", m_parser.context,
                                         m_firstLine + static_cast<int>(m_parser.context_mark.line));
        error.message += adviceOn(m_text, m_parser.problem_mark.line, m_firstLine);
        return error;
    }

    Value build(int depth) {
        ++m_written;
        if (depth > kMostDepth)
            throw SyntaxError{line(), fmt::format("nested deeper than the limit of {}", kMostDepth)};
        if (m_event.type == YAML_ALIAS_EVENT) return alias(depth);
        const bool isScalar = m_event.type == YAML_SCALAR_EVENT, isList = m_event.type == YAML_SEQUENCE_START_EVENT;
        const std::string anchor(viewOf(isScalar ? m_event.data.scalar.anchor
                                        : isList ? m_event.data.sequence_start.anchor
                                                 : m_event.data.mapping_start.anchor));
        Value value = isScalar ? scalar() : isList ? list(depth) : map(depth);
        if (!anchor.empty()) m_anchors[anchor] = value;
        return value;
    }

    std::string_view scalarText() const {
        return {reinterpret_cast<const char*>(m_event.data.scalar.value), m_event.data.scalar.length};
    }

    Value scalar() const {
        const bool isPlain =
            m_event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE && viewOf(m_event.data.scalar.tag) != YAML_STR_TAG;
        if (!isPlain) return {Value::Type::String, std::string(scalarText()), line()};
        const Value value = plainScalar(scalarText());
        return {value.type(), value.text(), line()};
    }

    Value alias(int depth) {
        const std::string name(viewOf(m_event.data.alias.anchor));
        const auto found = m_anchors.find(name);
        if (found == m_anchors.end())
            throw SyntaxError{line(), fmt::format("no anchor &{} in this document", name), true};
        m_aliased += weigh(found->second, depth);
        const std::size_t most = std::min(kMostAliasedValues, kAliasedAnyway + kMostAliasedForEachWritten * m_written);
        if (m_aliased > most)
            throw SyntaxError{line(), fmt::format("aliases expand past the limit of {} values", most)};
        return found->second;
    }

    Value list(int depth) {
        Value value(Value::Type::List, {}, line());
        while (next() != YAML_SEQUENCE_END_EVENT) value.append(build(depth + 1));
        return value;
    }

    Value map(int depth) {
        Value value(Value::Type::Map, {}, line());
        std::vector<Value> merged;
        while (next() != YAML_MAPPING_END_EVENT) {
            const int keyLine = line();
            if (m_event.type != YAML_SCALAR_EVENT)
                throw SyntaxError{keyLine, "a key must be plain text; if this is a template, render it first"};
            std::string key(scalarText());
            next();
            Value member = build(depth + 1);
            if (key == "<<" && !member.isMap() &&
                !(member.isList() && std::ranges::all_of(member.children(), &Value::isMap)))
                throw SyntaxError{keyLine, "<< takes a map, or a list of maps"};
            if (key != "<<")
                value.addMember(std::move(key), std::move(member), keyLine);
            else if (member.isList())
                std::ranges::move(member.children(), std::back_inserter(merged));
            else
                merged.push_back(std::move(member));
        }
        for (const Value& source : merged)
            for (const Value& member : source.children())
                if (!value.find(member.key())) value.addMember(member.key(), member, member.line());
        return value;
    }

    std::string_view m_text;
    int m_firstLine;
    std::map<std::string, Value> m_anchors;
    std::size_t m_aliased = 0;
    std::size_t m_written = 0;
};

} // namespace

Value plainScalar(std::string_view text) {
    if (text.size() <= 5) {
        if (text.empty() || isOneOf(text, "~ null Null NULL")) return {};
        if (isOneOf(text, "true True TRUE yes Yes YES on On ON")) return Value::boolean(true);
        if (isOneOf(text, "false False FALSE no No NO off Off OFF")) return Value::boolean(false);
    }
    return {isNumber(text) ? Value::Type::Number : Value::Type::String, std::string(text)};
}

std::vector<SyntaxError> parseYaml(std::string_view text, const ValueSink& sink, int firstLine) {
    std::vector<SyntaxError> errors;
    for (const Piece& piece : yamlDocuments(text, firstLine)) {
        try {
            std::vector<Value> documents = YamlTreeBuilder(piece.text, piece.line).documents();
            for (Value& document : documents) sink(std::move(document), documents.size() == 1 ? piece.text : "");
        } catch (SyntaxError& error) {
            errors.push_back(std::move(error));
        }
    }
    return errors;
}

Value valueOfYaml(std::string_view text) {
    std::vector<Value> found;
    const auto errors = parseYaml(text, [&found](Value value, std::string_view) { found.push_back(std::move(value)); });
    return errors.empty() && found.size() == 1 ? std::move(found.front()) : Value();
}

} // namespace stowage::manifest
