#include "engine/manifest/syntax/parsers.hpp"

#include <cstring>

#include <simdjson.h>

namespace stowage::manifest {
namespace {

namespace json = simdjson::ondemand;
static_assert(kJsonPadding >= simdjson::SIMDJSON_PADDING);

/// Throws simdjson_error.
class JsonTreeBuilder {
public:
    JsonTreeBuilder(std::string_view text, int firstLine)
        : m_end(text.data() + text.size()), m_lineEnd(lineEndFrom(text.data())), m_line(firstLine) {}

    void build(json::value source, Value& target, int depth) {
        if (depth > kMostDepth) throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
        const std::string_view token = source.raw_json_token();
        for (; m_lineEnd < token.data(); ++m_line) m_lineEnd = lineEndFrom(m_lineEnd + 1);
        std::vector<Value>& children = target.children();
        std::size_t count = 0;
        const auto nextChild = [&](std::string_view key) -> Value& {
            if (count == children.size()) children.emplace_back();
            children[count].setKey(key);
            return children[count++];
        };
        switch (token.empty() ? ' ' : token.front()) {
        case '{':
            target.overwrite(Value::Type::Map, {}, m_line);
            for (json::field field : source.get_object()) {
                Value& member = nextChild(field.unescaped_key());
                build(field.value(), member, depth + 1);
            }
            break;
        case '[':
            target.overwrite(Value::Type::List, {}, m_line);
            for (json::value item : source.get_array()) build(item, nextChild({}), depth + 1);
            break;
        case '"': target.overwrite(Value::Type::String, source.get_string(), m_line); break;
        case 't':
        case 'f': target.overwrite(Value::Type::Bool, bool(source.get_bool()) ? "true" : "false", m_line); break;
        default: numberOrNull(token.substr(0, token.find_first_of(" \t\r\n")), target);
        }
        if (count < children.size()) children.resize(count);
    }

private:
    const char* lineEndFrom(const char* from) const {
        const void* found = std::memchr(from, '\n', static_cast<std::size_t>(m_end - from));
        return found ? static_cast<const char*>(found) : m_end;
    }

    void numberOrNull(std::string_view token, Value& target) const {
        const Value value = plainScalar(token);
        if (value.type() != Value::Type::Number && token != "null")
            throw simdjson::simdjson_error(simdjson::NUMBER_ERROR);
        target.overwrite(value.type(), value.text(), m_line);
    }

    const char* m_end;
    const char* m_lineEnd;
    int m_line;
};

} // namespace

bool parseJson(std::string_view text, Value& tree, int firstLine) {
    // Its buffers are several times the size of the text, so only a small one is kept for the next call.
    constexpr std::size_t kLargestKept = 1 << 20;
    thread_local json::parser kept;
    json::parser large;
    try {
        json::document document =
            (text.size() > kLargestKept ? large : kept).iterate(text.data(), text.size(), text.size() + kJsonPadding);
        JsonTreeBuilder(text, firstLine).build(document.get_value(), tree, 0);
        const char* rest = nullptr;
        return document.current_location().get(rest) == simdjson::OUT_OF_BOUNDS;
    } catch (const simdjson::simdjson_error&) {
        return false;
    }
}

} // namespace stowage::manifest
