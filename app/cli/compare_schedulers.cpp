#include "app/cli/compare_schedulers.hpp"

#include "app/cli/console.hpp"
#include "engine/analysis/schedulers/reports.hpp"
#include "engine/core/text.hpp"
#include "engine/files/new_folder.hpp"

namespace stowage::cli {

std::vector<Flag> SchedulersFlags::all() {
    return {{"--schedulers", &isAsked, {}, "Run one document's work under kube-scheduler, Kueue, Volcano and KAI"},
            {"--only", &only, "NAMES", "Some of those: kube-scheduler,kueue,volcano,kai"},
            {"--export", &folder, "FOLDER", "Write each scheduler's manifests into this new or empty folder"}};
}

int compareUnderSchedulers(const InputFlags& input, const SchedulersFlags& flags, const std::string& output,
                           bool isWhole) {
    namespace schedulers = analysis::schedulers;
    if (input.paths.empty())
        return refuse("compare --schedulers takes a document: stowctl compare --schedulers -f PATH");
    const auto refuseExport = [&flags](const std::string& why) {
        return refuse(fmt::format("--export {}: {}", printable(flags.folder), why));
    };
    // Before the runs, which may be long.
    if (const Result<void> isFree = files::checkNewFolder(flags.folder, input.paths); !flags.folder.empty() && !isFree)
        return refuseExport(isFree.error());
    const auto read = readInput(input);
    if (!read) return refuse(read.error());
    schedulers::Question question{read->document, read->options};
    for (const std::string_view name : split(flags.only, ',')) question.only.emplace_back(name);
    const auto report = schedulers::compareSchedulers(question);
    if (!report) return refuse(report.error());
    if (!flags.folder.empty())
        if (const Result<void> written = files::writeNewFolder(flags.folder, schedulers::exportOf(*report),
                                                               files::permissionsOfCopies(input.paths));
            !written)
            return refuseExport(written.error());
    return print(output == "json" ? schedulersJson(*report) : schedulersText(*report, isWhole));
}

} // namespace stowage::cli
