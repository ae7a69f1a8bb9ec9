#include "app/cli/console.hpp"
#include "app/cli/input.hpp"
#include "engine/analysis/html/html_report.hpp"
#include "engine/analysis/teaching/replay.hpp"
#include "engine/core/left_out.hpp"
#include "engine/files/whole_file.hpp"
#include "engine/manifest/edits/pools_and_quotas.hpp"
#include "engine/simulation/frame_builder.hpp"

#include <filesystem>

namespace stowage::cli {
namespace {

struct ReportFlags {
    InputFlags input;
    std::string output = "html";
    std::string file;
    std::string title;
    bool noFixes = false;
};

manifest::Read<std::string> textOf(const ReportFlags& flags, const Input& input) {
    const analysis::ReportRequest request{
        .document = input.document, .options = input.options, .title = flags.title, .findsFixes = !flags.noFixes};
    if (flags.output == "html") return analysis::htmlReport(request);
    if (flags.output == "replay") return analysis::htmlReplay(request);
    const auto runInput = simulation::makeRunInput(input.document, input.options);
    if (!runInput) return tl::unexpected(runInput.error());
    if (flags.output == "yaml") {
        const manifest::Document chosen = manifest::poolsAndQuotas(input.document, (*runInput)->until.value_or(kNever));
        if (!chosen.manifests().empty()) return chosen.toYaml();
        return manifest::fault("the input has no pools, quotas or queues");
    }
    simulation::Simulation run(*runInput);
    run.runToEnd();
    warn(leftOutAmong(run.notices()));
    return analysis::topologySvg(*buildFrame(run, nullptr));
}

int report(const ReportFlags& flags) {
    std::error_code error;
    for (const std::string& path : flags.input.paths)
        if (std::filesystem::equivalent(path, flags.file, error))
            return refuse(fmt::format("--output-file: {} is one of the inputs", flags.file));
    const auto input = readInput(flags.input);
    if (!input) return refuse(input.error());
    const manifest::Read<std::string> text = textOf(flags, *input);
    if (!text) return refuse(text.error());
    if (flags.file.empty() || flags.file == "-") return print(*text);
    const Result<void> written =
        files::writeWholeFile(flags.file, *text, files::permissionsOfCopies(flags.input.paths));
    return written ? kRan : refuse(fmt::format("{}: {}", flags.file, written.error()));
}

} // namespace

Command reportCommand() {
    const auto flags = std::make_shared<ReportFlags>();
    const std::vector<Flag> own{
        {"--output-file", &flags->file, "FILE", "In place of standard output"},
        {"-o,--output",
         &flags->output,
         "FORMAT",
         "html by default; replay has a time slider, svg is the topology alone, yaml the pools and quotas",
         false,
         {"html", "replay", "svg", "yaml"}},
        {"--title", &flags->title, "TEXT", "The Scenario's name by default"},
        {"--no-fixes", &flags->noFixes, {}, "Do not look for fixes, which takes reruns"}};
    return {"report", "Write the run as one self-contained HTML page", flags->input.forRunning() + own,
            [flags] { return report(*flags); }};
}

} // namespace stowage::cli
