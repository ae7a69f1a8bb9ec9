#include "engine/live/snapshot.hpp"

#include "app/cli/console.hpp"
#include "engine/core/text.hpp"
#include "engine/files/whole_file.hpp"

#include "engine/live/reader_role.hpp"
#include <cstdio>
#include <utility>

namespace stowage::cli {
namespace {

struct SnapshotFlags {
    std::string kubeconfig;
    std::string context;
    std::string outputFile;
    std::string requestTimeout = "1m";
    int pageSize = 500;
    bool redact = false;
    bool showsProgress = false;
};

int snapshot(const SnapshotFlags& flags) {
    const Result<Duration> timeout = parseDuration(flags.requestTimeout);
    if (!timeout) return refuse("--request-timeout: " + timeout.error());
    const live::SnapshotOptions options{{flags.kubeconfig, flags.context, *timeout}, flags.redact, flags.pageSize};
    std::string announced;
    const Result<live::Snapshot> taken = live::takeSnapshot(options, [&](const live::Progress& progress) {
        if (!flags.showsProgress || progress.kinds == 0) return true;
        const std::string line = fmt::format("{} of {}: {}{}{}", progress.kindsDone + 1, progress.kinds, progress.kind,
                                             progress.name.empty() ? "" : " ", printable(progress.name));
        if (std::exchange(announced, line) != line) fmt::print(stderr, "{}\n", line);
        return true;
    });
    if (!taken) return refuse(taken.error());

    const bool isJson = flags.outputFile.ends_with(".json") || flags.outputFile.ends_with(".json.gz");
    const std::string text = isJson ? taken->toJson() : taken->toYaml();
    for (const std::string& gap : taken->gaps) complain({.severity = Severity::Warning, .message = gap});
    if (flags.outputFile == "-") return print(text);
    if (const Result<void> saved = files::writeWholeFile(flags.outputFile, text); !saved)
        return refuse(Notices{{Severity::Error, {Name(flags.outputFile)}, {}, saved.error()}});
    return print(fmt::format("Saved {} in {}\n", countOf(std::ssize(taken->objects) - 1, "object"),
                             printable(flags.outputFile)));
}

} // namespace

Command snapshotCommand() {
    const auto flags = std::make_shared<SnapshotFlags>();
    return {"snapshot",
            "Read a live cluster through kubectl, and save it",
            {{"--output-file", &flags->outputFile, "FILE", "YAML, or by its name .json or .gz; - for standard output",
              true},
             {"--kubeconfig", &flags->kubeconfig, "FILE", "As for kubectl"},
             {"--context", &flags->context, "NAME", "As for kubectl"},
             {"--redact", &flags->redact, {}, "Rename everything, the same way throughout"},
             {"--progress", &flags->showsProgress, {}, "Name each kind on standard error as it is read"},
             {"--request-timeout", &flags->requestTimeout, "DURATION", "For each page; 1m by default"},
             {"--chunk-size", &flags->pageSize, "N", "Objects in a page; 500 by default", false, {}, 1, 100'000}},
            [flags] { return snapshot(*flags); }};
}

Command roleCommand() {
    return {"role", "Print the ClusterRole that snapshot needs", {}, [] {
                fmt::print("{}", live::readerRole());
                return 0;
            }};
}

} // namespace stowage::cli
