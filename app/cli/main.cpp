#include "app/cli/commands.hpp"

#include <CLI/CLI.hpp>

namespace {

using namespace stowage::cli;

void addInputFlags(CLI::App& command, InputFlags& flags) {
    command
        .add_option("-f,--filename", flags.paths,
                    "A YAML or JSON file (gzipped or not), a folder, an archive, or - for standard input")
        ->required()
        ->type_name("PATH");
    command.add_flag("--strict", flags.strict, "Stop at a bad file inside a folder, instead of skipping it");
    command.add_option("--kubernetes-version", flags.kubernetesVersion, "1.34 to 1.37")->type_name("VERSION");
}

void addRunFlags(CLI::App& command, RunFlags& flags) {
    command.add_option("-o,--output", flags.output, "text, json, or csv for each tenant's usage and cost")
        ->check(CLI::IsMember({"text", "json", "csv"}))
        ->type_name("FORMAT");
    command.add_option("--until", flags.until, "Stop at this simulated time: 90s, 1h30m, 54d")->type_name("DURATION");
    command.add_option("--feature-gates", flags.featureGates, "A=true,B=false")->type_name("GATES")->delimiter(',');
    command.add_option("--seed", flags.seed, "Breaks ties, and draws random failures")->type_name("N");
}

void addSnapshotFlags(CLI::App& command, SnapshotFlags& flags) {
    command.add_option("--output-file", flags.outputFile, "YAML, or by its name .json or .gz; - for standard output")
        ->required()
        ->type_name("FILE");
    command.add_option("--kubeconfig", flags.kubeconfig, "As for kubectl")->type_name("FILE");
    command.add_option("--context", flags.context, "As for kubectl")->type_name("NAME");
    command.add_flag("--redact", flags.redact, "Rename everything, the same way throughout");
    command.add_flag("--progress", flags.showsProgress, "Name each kind on standard error as it is read");
    command.add_option("--request-timeout", flags.requestTimeout, "For each page; 1m by default")
        ->type_name("DURATION");
    command.add_option("--chunk-size", flags.pageSize, "Objects in a page; 500 by default")
        ->check(CLI::Range(1, 100'000))
        ->type_name("N");
}

} // namespace

int main(int argc, char** argv) {
    CLI::App app("Plans Kubernetes GPU clusters: what lands where, and why the rest waits.", "stowctl");
    app.set_version_flag("--version", STOWAGE_VERSION);
    app.require_subcommand(1);

    InputFlags input;
    RunFlags run;
    CLI::App* simulateCommand = app.add_subcommand("simulate", "Run the input and print the result");
    addInputFlags(*simulateCommand, input);
    simulateCommand
        ->add_option("--cluster", input.cluster,
                     "Add nodes for manifests that have none: nvidia, example-driver or device-plugin")
        ->type_name("NAME");
    addRunFlags(*simulateCommand, run);
    CLI::App* convertCommand = app.add_subcommand("convert", "Print the input as a Kubernetes version would take it");
    addInputFlags(*convertCommand, input);

    SnapshotFlags source;
    CLI::App* snapshotCommand = app.add_subcommand("snapshot", "Read a live cluster through kubectl, and save it");
    addSnapshotFlags(*snapshotCommand, source);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? kRan : kBadInput;
    }
    if (*snapshotCommand) return snapshot(source);
    if (*convertCommand) return convert(input);
    return simulate(input, run);
}
