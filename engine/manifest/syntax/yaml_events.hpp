#pragma once

#include <string_view>

#include <yaml.h>

namespace stowage::manifest {

/// A base for readers of libyaml's events, one at a time. The text must outlive it.
class YamlEvents {
public:
    YamlEvents(const YamlEvents&) = delete;
    YamlEvents& operator=(const YamlEvents&) = delete;

protected:
    explicit YamlEvents(std::string_view text) {
        yaml_parser_initialize(&m_parser);
        yaml_parser_set_input_string(&m_parser, reinterpret_cast<const unsigned char*>(text.data()), text.size());
    }
    ~YamlEvents() {
        yaml_event_delete(&m_event);
        yaml_parser_delete(&m_parser);
    }

    /// False at a fault.
    bool advance() {
        yaml_event_delete(&m_event);
        return yaml_parser_parse(&m_parser, &m_event) != 0;
    }

    yaml_parser_t m_parser{};
    yaml_event_t m_event{};
};

} // namespace stowage::manifest
