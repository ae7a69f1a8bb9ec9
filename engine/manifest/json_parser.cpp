#include "engine/manifest/parsers.hpp"

#include <algorithm>

#include <simdjson.h>

namespace stowage::manifest {
namespace {

namespace json = simdjson::ondemand;
static_assert(kJsonPadding >= simdjson::SIMDJSON_PADDING);

/// Throws simdjson_error.
class TreeBuilder {
public:
    TreeBuilder(std::string_view text, int firstLine, const ValueSink& sink)
        : m_counted(text.data()), m_line(firstLine), m_sink(sink) {}

    Value build(json::value source, int depth, bool isListOfObjects = false) {
        if (depth > kMostDepth) throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
        const std::string_view token = source.raw_json_token();
        const int line = lineAt(token.data());
        switch (json::json_type(source.type())) {
        case json::json_type::object: return map(source.get_object(), depth, line);
        case json::json_type::array: return list(source.get_array(), depth, line, isListOfObjects);
        case json::json_type::string:
            return {Value::Type::String, std::string(std::string_view(source.get_string())), line};
        case json::json_type::boolean: return {Value::Type::Bool, bool(source.get_bool()) ? "true" : "false", line};
        default: break;
        }
        const Value value = plainScalar(token.substr(0, token.find_first_of(" \t\n")));
        if (value.type() == Value::Type::String) throw simdjson::simdjson_error(simdjson::NUMBER_ERROR);
        return {value.type(), value.text(), line};
    }

private:
    int lineAt(const char* position) {
        m_line += static_cast<int>(std::count(m_counted, position, '\n'));
        m_counted = position;
        return m_line;
    }

    /// Gathers children in a buffer that is reused, so that each container is allocated once and at its size.
    Value container(Value::Type type, int line, std::size_t first) {
        Value value(type, {}, line);
        std::vector<Value>& gathered = m_gathered.children();
        const auto begin = gathered.begin() + static_cast<std::ptrdiff_t>(first);
        value.children().assign(std::make_move_iterator(begin), std::make_move_iterator(gathered.end()));
        gathered.erase(begin, gathered.end());
        return value;
    }

    Value map(json::object source, int depth, int line) {
        const std::size_t first = m_gathered.children().size();
        for (json::field field : source) {
            const std::string_view key = field.unescaped_key();
            Value member = build(field.value(), depth + 1, depth == 0 && key == "items");
            const int memberLine = member.line();
            m_gathered.addMember(std::string(key), std::move(member), memberLine);
        }
        return container(Value::Type::Map, line, first);
    }

    Value list(json::array source, int depth, int line, bool isListOfObjects) {
        const std::size_t first = m_gathered.children().size();
        for (json::value element : source) {
            const char* start = element.raw_json_token().data();
            Value item = build(element, depth + 1);
            if (isListOfObjects && item.find("kind"))
                m_sink(std::move(item), objectAt(start, element.current_location()));
            else
                m_gathered.append(std::move(item));
        }
        return container(Value::Type::List, line, first);
    }

    static std::string_view objectAt(const char* start, const char* nextToken) {
        const std::string_view text(start, static_cast<std::size_t>(nextToken - start));
        return text.substr(0, text.rfind('}') + 1);
    }

    const char* m_counted;
    int m_line;
    const ValueSink& m_sink;
    Value m_gathered = Value::list();
};

} // namespace

bool parseJson(std::string_view text, const ValueSink& sink, int firstLine) {
    try {
        json::parser parser;
        TreeBuilder builder(text, firstLine, sink);
        json::document_stream documents = parser.iterate_many(text.data(), text.size(), text.size() + 1);
        for (auto document : documents) sink(builder.build(document.get_value(), 0), {});
        return documents.truncated_bytes() == 0;
    } catch (const simdjson::simdjson_error&) {
        return false;
    }
}

} // namespace stowage::manifest
