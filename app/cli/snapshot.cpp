#include "engine/live/snapshot.hpp"

#include "app/cli/console.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/whole_file.hpp"

#include <cstdio>

namespace stowage::cli {

int snapshot(const SnapshotFlags& flags) {
    const Result<Duration> timeout = parseDuration(flags.requestTimeout);
    if (!timeout) return refuse("--request-timeout: " + timeout.error());
    const live::SnapshotOptions options{{flags.kubeconfig, flags.context, *timeout}, flags.redact, flags.pageSize};
    int announced = -1;
    const Result<live::Snapshot> taken = live::takeSnapshot(options, [&](const live::Progress& progress) {
        if (flags.showsProgress && progress.kinds > 0 &&
            std::exchange(announced, progress.kindsDone) != progress.kindsDone)
            fmt::print(stderr, "{} of {}: {}\n", progress.kindsDone + 1, progress.kinds, progress.kind);
        return true;
    });
    if (!taken) return refuse(taken.error());

    const bool isJson = flags.outputFile.ends_with(".json") || flags.outputFile.ends_with(".json.gz");
    const std::string text = isJson ? taken->toJson() : taken->toYaml();
    for (const std::string& gap : taken->gaps) complain({.severity = Severity::Warning, .message = gap});
    if (flags.outputFile == "-") return print(text);
    if (const Result<void> saved = manifest::writeWholeFile(flags.outputFile, text); !saved)
        return refuse(Notices{{Severity::Error, {Name(flags.outputFile)}, {}, saved.error()}});
    return print(fmt::format("Saved {} in {}\n", countOf(std::ssize(taken->objects) - 1, "object"),
                             printable(flags.outputFile)));
}

} // namespace stowage::cli
