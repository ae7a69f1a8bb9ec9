#include "engine/manifest/syntax/yaml_writer.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/syntax/parsers.hpp"

#include <algorithm>

#include <yaml.h>

namespace stowage::manifest {
namespace {

/// Also what other YAML readers would take for a date, a time or a truth value.
bool needsQuotes(std::string_view text) {
    const bool looksLikeTime = text.find_first_not_of("0123456789-:.TZ+") == std::string_view::npos;
    return looksLikeTime || isOneOf(text, "y Y n N << = .inf -.inf .nan") ||
           plainScalar(text).type() != Value::Type::String;
}

class Writer {
public:
    explicit Writer(bool isFlow) : m_isFlow(isFlow) {
        yaml_emitter_initialize(&m_emitter);
        yaml_emitter_set_unicode(&m_emitter, 1);
        yaml_emitter_set_width(&m_emitter, -1);
        const auto append = [](void* text, unsigned char* bytes, std::size_t size) {
            static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), size);
            return 1;
        };
        yaml_emitter_set_output(&m_emitter, append, &m_text);
    }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { yaml_emitter_delete(&m_emitter); }

    std::string document(const Value& value) {
        send(yaml_stream_start_event_initialize(&m_event, YAML_UTF8_ENCODING));
        send(yaml_document_start_event_initialize(&m_event, nullptr, nullptr, nullptr, 1));
        write(value);
        send(yaml_document_end_event_initialize(&m_event, 1));
        yaml_emitter_flush(&m_emitter);
        return m_text;
    }

private:
    void send(int initialised) {
        if (initialised) yaml_emitter_emit(&m_emitter, &m_event);
    }

    void scalar(std::string text, yaml_scalar_style_t style) {
        send(yaml_scalar_event_initialize(&m_event, nullptr, nullptr, reinterpret_cast<yaml_char_t*>(text.data()),
                                          static_cast<int>(text.size()), 1, 1, style));
    }

    void string(const std::string& text) {
        const bool hasLines = text.find('\n') != std::string::npos;
        scalar(text, hasLines && !m_isFlow           ? YAML_LITERAL_SCALAR_STYLE
                     : hasLines || needsQuotes(text) ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                                     : YAML_ANY_SCALAR_STYLE);
    }

    void write(const Value& value) {
        if (value.isMap()) {
            send(yaml_mapping_start_event_initialize(&m_event, nullptr, nullptr, 1,
                                                     m_isFlow ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE));
            for (const Value& member : value.children()) {
                string(member.key());
                write(member);
            }
            send(yaml_mapping_end_event_initialize(&m_event));
        } else if (value.isList()) {
            send(yaml_sequence_start_event_initialize(&m_event, nullptr, nullptr, 1,
                                                      m_isFlow ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE));
            for (const Value& item : value.children()) write(item);
            send(yaml_sequence_end_event_initialize(&m_event));
        } else if (value.type() == Value::Type::String) {
            string(value.text());
        } else {
            scalar(value.isNull() ? "null" : value.text(), YAML_PLAIN_SCALAR_STYLE);
        }
    }

    bool m_isFlow;
    yaml_emitter_t m_emitter{};
    yaml_event_t m_event{};
    std::string m_text;
};

} // namespace

std::string toYaml(const Value& value) {
    return Writer(false).document(value);
}

std::string toFlowYaml(const Value& value) {
    // Inside brackets, a scalar gets the quotes that it would need there.
    const std::string list = Writer(true).document(Value::list({value}));
    return list.substr(1, list.rfind(']') - 1);
}

} // namespace stowage::manifest
