#include "app/cli/compare_schedulers.hpp"
#include "app/cli/console.hpp"
#include "app/cli/input.hpp"
#include "engine/analysis/compare/reports.hpp"
#include "engine/analysis/compare/setting.hpp"
#include "engine/files/render/survey.hpp"
#include "engine/manifest/edits/edits.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace stowage::cli {
namespace {

using manifest::Document;

struct Side {
    std::vector<std::string> paths;
    std::vector<std::string> settings;

    bool isEmpty() const { return paths.empty() && settings.empty(); }
};

struct CompareFlags {
    InputFlags input;
    std::vector<std::string> plainPaths;
    std::array<Side, 2> sides;
    SchedulersFlags schedulers;
    bool isWhole = false;
    std::string output = "text";
};

/// Gives the plain paths to the sides. `-f` takes every path after it, so with no side named they are its last two.
Result<void> dealPaths(CompareFlags& flags) {
    std::vector<std::string>&shared = flags.input.paths, &plain = flags.plainPaths;
    auto& [a, b] = flags.sides;
    if (plain.empty() && a.isEmpty() && b.isEmpty() && shared.size() >= 2) {
        plain.assign(shared.end() - 2, shared.end());
        shared.resize(shared.size() - 2);
    }
    if (plain.size() == 2) a.paths.insert(a.paths.begin(), plain.front());
    if (plain.size() == 1 && shared.empty())
        shared = plain;
    else if (!plain.empty())
        b.paths.insert(b.paths.begin(), plain.back());
    const bool hasInput = !shared.empty() || (!a.paths.empty() && !b.paths.empty());
    if (plain.size() > 2 || !hasInput || (a.isEmpty() && b.isEmpty()))
        return failure("compare takes two sides: stowctl compare A B, or stowctl compare -f SHARED [-a A] -b B");
    const auto fromStdin = [](const std::vector<std::string>& paths) { return std::ranges::count(paths, "-"); };
    if (fromStdin(shared) + fromStdin(a.paths) + fromStdin(b.paths) > 1)
        return failure("standard input can be read only once");
    return {};
}

manifest::Read<Document> documentOf(Document shared, const Side& side, const InputFlags& flags) {
    const auto own = readPart(flags, side.paths);
    if (!own) return own;
    shared.put(*own);
    manifest::Read<Document> document = std::move(shared);
    for (const std::string& setting : side.settings)
        if (document) document = analysis::withSetting(std::move(*document), setting);
    return document;
}

int runUnderSchedulers(CompareFlags flags) {
    if (!flags.sides[0].isEmpty() || !flags.sides[1].isEmpty())
        return refuse(
            "--schedulers makes its own sides of one document, so -a, -b, --set-a and --set-b do not go with it");
    flags.input.paths.insert(flags.input.paths.end(), flags.plainPaths.begin(), flags.plainPaths.end());
    return compareUnderSchedulers(flags.input, flags.schedulers, flags.output, flags.isWhole);
}

int runComparison(CompareFlags flags) {
    if (flags.schedulers.isAsked) return runUnderSchedulers(std::move(flags));
    if (!flags.schedulers.only.empty() || !flags.schedulers.folder.empty())
        return refuse("--only and --export go with --schedulers");
    if (const Result<void> dealt = dealPaths(flags); !dealt) return refuse(dealt.error());
    std::vector<std::string> paths = flags.input.paths;
    for (const Side& side : flags.sides) paths.insert(paths.end(), side.paths.begin(), side.paths.end());
    if (const Notices unused = files::unusedSettings(paths, flags.input.render); !unused.empty()) return refuse(unused);
    // Without the shared files, which need have no nodes of their own.
    InputFlags bare = flags.input;
    bare.paths.clear();
    bare.render = {};
    auto input = readInput(bare);
    if (!input) return refuse(input.error());
    const auto shared = documentOf(std::move(input->document), {flags.input.paths}, flags.input);
    if (!shared) return refuse(shared.error());
    const auto a = documentOf(*shared, flags.sides[0], flags.input);
    if (!a) return refuse(a.error());
    const auto b = documentOf(*shared, flags.sides[1], flags.input);
    if (!b) return refuse(b.error());
    const auto report = analysis::compare::compareDocuments(*a, *b, input->options);
    if (!report) return refuse(report.error());
    std::exit(print(flags.output == "json" ? comparisonJson(*report) : comparisonText(*report, flags.isWhole)));
}

} // namespace

Command compareCommand() {
    const auto flags = std::make_shared<CompareFlags>();
    std::vector<Flag> shared = flags->input.forRunning();
    shared.front().required = false;
    shared.front().help = "What both sides have. If no side is named, its last two paths are A and B";
    const std::vector<Flag> own{
        {"paths", &flags->plainPaths, "PATH", "A and B"},
        {"-a,--side-a", &flags->sides[0].paths, "PATH", "What only A has; it replaces shared objects of the same name"},
        {"-b,--side-b", &flags->sides[1].paths, "PATH", "The same for B"},
        {"--set-a", &flags->sides[0].settings, "FIELD=VALUE",
         "Set a field of A's Scenario: autoscaler.model=Karpenter"},
        {"--set-b", &flags->sides[1].settings, "FIELD=VALUE", "The same for B"},
        {"--all", &flags->isWhole, {}, "List everything, not the first few of each list"},
        outputFlag(flags->output)};
    return {"compare", "Run two documents on one clock, or one under every scheduler",
            shared + own + flags->schedulers.all(), [flags] { return runComparison(*flags); }};
}

} // namespace stowage::cli
