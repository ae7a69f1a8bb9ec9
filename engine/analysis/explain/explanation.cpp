#include "engine/analysis/explain/explanation.hpp"

#include "engine/analysis/explain/subject.hpp"
#include "engine/analysis/questions/what_if.hpp"
#include "engine/core/left_out.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::analysis {
namespace {

constexpr std::size_t kMostGroups = 12;

/// Users' names are in nearly every line, so each is made safe for a terminal.
class Page {
public:
    template <typename... Arguments>
    void line(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
        m_text += printable(fmt::format(pattern, std::forward<Arguments>(arguments)...)) + "\n";
    }
    void heading(std::string_view title) { m_text += fmt::format("\n{}\n", title); }
    std::string take() { return std::move(m_text); }

private:
    std::string m_text;
};

void addServers(Page& page, const WaitingStory& story) {
    if (!story.funnel.empty()) page.heading("Where the servers drop out");
    for (const FunnelStep& step : story.funnel) page.line("  {:>5}  {}", step.servers, step.label);
    const std::vector<BlockedServers> groups = groupByBlockers(story.servers);
    if (!groups.empty()) page.heading("What blocks each server");
    for (const BlockedServers& group : std::span(groups).first(std::min(groups.size(), kMostGroups))) {
        page.line("  {}", group.title());
        for (const std::string& blocker : group.blockers) page.line("    - {}", blocker);
    }
    if (groups.size() > kMostGroups)
        page.line("  and {} more kinds of server; -o json lists them all", groups.size() - kMostGroups);
    if (!story.nearestMisses.empty()) page.heading("Nearest misses");
    for (const NearMiss& miss : story.nearestMisses) page.line("  {} {}", miss.server, miss.how);
}

void addChange(Page& page, const Fix& fix) {
    const std::string script = scriptOf(fix);
    for (const std::string_view line : split(fix.diff, '\n')) page.line("       {}", line);
    if (!script.empty()) page.line("     Run:");
    for (const std::string_view line : split(script, '\n')) page.line("       {}", line);
    if (!fix.manual.empty()) page.line("     No command does this:");
    for (const std::string& sentence : fix.manual) page.line("       {}", sentence);
    page.line("");
}

void addFixes(Page& page, const FixSearch& search) {
    page.heading(search.fixes.empty() ? "No fix was found" : "Fixes, smallest first");
    for (std::size_t i = 0; i < search.fixes.size(); ++i) {
        const Fix& fix = search.fixes[i];
        page.line("  {}. {}", i + 1, fix.description);
        page.line("     Starts at {}. Costs {}. Disturbs {}.", formatDuration(fix.startsAt), describeCost(fix),
                  describeDisturbed(fix));
        addChange(page, fix);
    }
    if (search.startsByItself) page.line("  Left alone, it starts at {}.", formatDuration(*search.startsByItself));
    for (const std::string& note : search.notes) page.line("  {}", note);
    page.line("  {}{}", describeSearch(search),
              search.fixes.empty() ? "" : " --fix N prints one as a file for stowctl simulate.");
}

void addHeadroom(Page& page, const Headroom& headroom) {
    page.heading(fmt::format("Free GPUs: {}{}", headroom.freeGpus,
                             headroom.failedGpus > 0 ? fmt::format(", and {} failed", headroom.failedGpus) : ""));
    for (const Headroom::Share& share : headroom.shares) page.line("  {:>5}  {}", share.gpus, share.reason);
    if (!headroom.largest.empty()) page.heading("The largest job that fits now");
    for (const Headroom::LargestJob& job : headroom.largest)
        page.line("  {}{}", job.model.empty() ? "" : job.model.str() + ": ", describe(job));
}

} // namespace

Explanation explain(const Inquiry& inquiry, const simulation::Simulation& run) {
    const std::optional<WaitingStory> story = explainWaiting(run, inquiry.key);
    return {inquiry.key,
            run.now(),
            story.has_value(),
            story ? *story : WaitingStory{describeNotWaiting(run, inquiry.key)},
            findFixes(inquiry, run),
            measureHeadroom(run, inquiry.key)};
}

std::string describeSearch(const FixSearch& search) {
    const std::string reruns = countOf(search.reruns, "rerun");
    if (search.budgetRanOut)
        return fmt::format("The budget ran out after {}, so there may be other or smaller fixes.", reruns);
    if (search.fixes.empty())
        return search.reruns == 0 ? "There was no change to try." : fmt::format("It still waited in {}.", reruns);
    return fmt::format("Each was seen to work in a rerun; the search took {}.", reruns);
}

std::string explanationText(const Explanation& explanation) {
    Page page;
    const WaitingStory& story = explanation.story;
    page.line("{} at {}: {}", toString(explanation.key), formatDuration(explanation.time), story.summary);
    if (!explanation.waits) return page.take();
    if (!story.inTheWay.empty()) page.heading("In the way");
    for (const api::ObjectKey& key : story.inTheWay) page.line("  {}", toString(key));
    addServers(page, story);
    addFixes(page, explanation.search);
    addHeadroom(page, explanation.headroom);
    if (!story.message.empty()) {
        page.heading("What kubectl would show");
        page.line("  {}", story.message);
    }
    return page.take();
}

std::string overviewText(const simulation::Simulation& run) {
    Page page;
    const std::vector<WaitingLine> lines = listWaiting(run);
    page.line("At {}, {} waiting{}", formatDuration(run.now()),
              countOf(std::ssize(lines), "workload") + (lines.size() == 1 ? " is" : " are"), lines.empty() ? "." : ":");
    if (const std::string leftOut = describeLeftOut(run.notices()); !leftOut.empty()) page.line("  {}", leftOut);
    for (const WaitingLine& each : lines) page.line("  {}: {}", toString(each.key), each.why->plainly());
    addHeadroom(page, measureHeadroom(run));
    return page.take();
}

} // namespace stowage::analysis
