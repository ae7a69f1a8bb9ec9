#include "app/cli/command.hpp"

#include <CLI/CLI.hpp>

namespace {

using namespace stowage::cli;

void addFlag(CLI::App& parser, const Flag& flag) {
    const std::string names(flag.names), help(flag.help);
    if (bool* const* isSet = std::get_if<bool*>(&flag.target)) {
        parser.add_flag(names, **isSet, help);
        return;
    }
    CLI::Option* option =
        std::visit([&](auto* target) { return parser.add_option(names, *target, help); }, flag.target);
    option->type_name(std::string(flag.valueName))->required(flag.required);
    if (!flag.choices.empty()) option->check(CLI::IsMember(flag.choices));
    if (std::holds_alternative<int*>(flag.target)) option->check(CLI::Range(flag.least, flag.most).description(""));
}

} // namespace

int main(int argc, char** argv) {
    CLI::App app("Plans Kubernetes GPU clusters: what lands where, and why the rest waits.", "stowctl");
    app.set_version_flag("--version", STOWAGE_VERSION);
    app.require_subcommand(1);

    const std::vector<Command> commands = allCommands();
    for (const Command& command : commands) {
        CLI::App* parser = app.add_subcommand(std::string(command.name), std::string(command.summary));
        for (const Flag& flag : command.flags) addFlag(*parser, flag);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? kRan : kBadInput;
    }
    for (const Command& command : commands)
        if (app.got_subcommand(std::string(command.name))) return command.run();
    return kBadInput;
}
