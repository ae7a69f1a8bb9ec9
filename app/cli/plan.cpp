#include "app/cli/console.hpp"
#include "app/cli/input.hpp"
#include "engine/analysis/planner/answer_report.hpp"
#include "engine/analysis/planner/design_document.hpp"
#include "engine/analysis/planner/planner.hpp"
#include "engine/analysis/planner/wording.hpp"
#include "engine/core/left_out.hpp"
#include "engine/files/bytes.hpp"
#include "engine/files/source_text.hpp"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <utility>

namespace stowage::cli {
namespace {

namespace planner = analysis::planner;

struct PlanFlags {
    InputFlags input;
    std::string output = "text";
    std::string shard;
    std::vector<std::string> merge;
    int threads = 0;
    bool showsProgress = false;
};

/// A folder stands for the files in it.
std::vector<std::string> filesUnder(const std::string& path) {
    std::error_code error;
    std::vector<std::string> files;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(path, error))
        if (entry.is_regular_file(error) && !entry.path().filename().string().starts_with('.'))
            files.push_back(entry.path().string());
    std::ranges::sort(files);
    return files.empty() ? std::vector{path} : files;
}

manifest::Read<void> merge(const planner::Problem& problem, const std::vector<std::string>& paths,
                           planner::ShardResults& shardResults) {
    std::vector<planner::ShardFile> shards;
    for (const std::string& path : paths) {
        for (const std::string& file : filesUnder(path)) {
            Result<std::string> text =
                files::readBytes(file).and_then([](const std::string& bytes) { return files::decodeText(bytes); });
            if (!text) return tl::unexpected(Notices{{Severity::Error, {Name(file)}, {}, text.error()}});
            shards.push_back({file, std::move(*text)});
        }
    }
    return readShards(problem, shards, shardResults);
}

/// A line for each stage, and for each tenth of it.
std::function<void(const planner::Progress&)> progressLines() {
    return [last = std::pair<std::string, int>()](const planner::Progress& progress) mutable {
        const std::pair now(progress.stage,
                            progress.total > 0 ? progress.done * 10 / progress.total : progress.runs / 10);
        if (std::exchange(last, now) == now) return;
        fmt::print(stderr, "{}{}; {} runs so far\n", progress.stage,
                   progress.total > 0 ? fmt::format(", {} of {}", progress.done, progress.total) : "", progress.runs);
    };
}

int plan(const PlanFlags& flags) {
    if (!flags.shard.empty() && !flags.merge.empty()) return refuse("--shard and --merge cannot go together");
    const Result<planner::Shard> shard = planner::parseShard(flags.shard.empty() ? "0/1" : flags.shard);
    if (!shard) return refuse("--shard: " + shard.error());
    const manifest::Read<Input> input = readInput(flags.input);
    if (!input) return refuse(input.error());
    const manifest::Read<planner::ProblemPtr> problem = planner::poseProblem(input->document, input->options);
    if (!problem) return refuse(problem.error());

    planner::Supervision supervision{.threads = flags.threads};
    if (flags.showsProgress) supervision.onProgress = progressLines();
    if (!flags.shard.empty()) return print(*solveShard(*problem, *shard, supervision));
    planner::ShardResults shardResults;
    if (const manifest::Read<void> merged = merge(**problem, flags.merge, shardResults); !merged)
        return refuse(merged.error());
    const planner::Answer answer = *solve(*problem, supervision, shardResults);
    if (flags.output == "yaml") {
        warn(answer.notices);
        if (!answer.best.meetsTargets || !answer.best.isWithinLimits || !leftOutAmong(answer.notices).empty())
            complain({.message = headlineOf(answer)});
        return print(exportDesign(input->document, **problem, answer.best.sizes));
    }
    return print(flags.output == "json" ? jsonReport(answer) : textReport(answer));
}

} // namespace

Command planCommand() {
    const auto flags = std::make_shared<PlanFlags>();
    const std::vector<Flag> own{
        {"-o,--output",
         &flags->output,
         "FORMAT",
         "text, json, or yaml for the chosen pools and quotas",
         false,
         {"text", "json", "yaml"}},
        {"--threads",
         &flags->threads,
         "N",
         "Runs at a time; one for each core by default, and at most",
         false,
         {},
         1,
         1024},
        {"--progress", &flags->showsProgress, {}, "Report progress on standard error"},
        {"--shard", &flags->shard, "I/N", "Do part I of N, counted from 0, and print it for --merge"},
        {"--merge", &flags->merge, "PATH", "Answer from all the shards: their files, or a folder of them"}};
    return {"plan", "Find the cheapest pools that meet the input's Plan", flags->input.forRunning() + own,
            [flags] { return plan(*flags); }};
}

} // namespace stowage::cli
