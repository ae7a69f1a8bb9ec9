// The baseline for reading YAML: libyaml's events, each thrown away.

#include <cstdio>

#include <yaml.h>

int main(int argc, char** argv) {
    std::FILE* file = argc == 2 ? std::fopen(argv[1], "rb") : nullptr;
    if (!file) return 2;
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_file(&parser, file);
    for (yaml_event_t event; yaml_parser_parse(&parser, &event); yaml_event_delete(&event))
        if (event.type == YAML_STREAM_END_EVENT) return 0;
    return 1;
}
