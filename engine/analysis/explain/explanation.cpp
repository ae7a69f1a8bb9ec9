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
    if (!story.funnel.empty()) page.heading(story.funnelTitle());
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

void addChain(Page& page, const Chain& chain) {
    if (chain.size() > 1) page.heading("What lies behind it");
    for (const Link& link : chain.size() > 1 ? std::span(chain).subspan(1) : std::span<const Link>())
        page.line("{:{}}{}: {}", "", 2 * link.depth, toString(link.about), link.says);
}

void addEvents(Page& page, const std::vector<Saying>& events) {
    if (!events.empty()) page.heading("What the cluster's Events said");
    for (const Saying& event : events) page.line("  {}: {}", captionOf(event), event.message);
}

/// `verb` is what the subject does once it is fixed.
void addFixes(Page& page, const FixSearch& search, std::string_view verb) {
    page.heading(search.fixes.empty() ? "No fix was found" : "Fixes, best first");
    for (std::size_t i = 0; i < search.fixes.size(); ++i) {
        const Fix& fix = search.fixes[i];
        page.line("  {}. {}", i + 1, fix.description);
        if (fix.isLastResort) page.line("     {}", kLastResort);
        page.line("     {} at {}. Costs {}. Disturbs {}.", capitalized(std::string(verb)), formatDuration(fix.startsAt),
                  describeCost(fix), describeDisturbed(fix));
        addChange(page, fix);
    }
    if (search.startsByItself) page.line("  Left alone, it {} at {}.", verb, formatDuration(*search.startsByItself));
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
    Explanation explanation{inquiry.key,
                            run.now(),
                            story.has_value(),
                            story ? *story : WaitingStory{describeNotWaiting(run, inquiry.key)},
                            findFixes(inquiry, run),
                            measureHeadroom(run, inquiry.key),
                            recordedEventsOf(run.world(), inquiry.key)};
    if (const cluster::NodeId id =
            inquiry.key.kind == "Node" ? run.cluster().findNode(inquiry.key.name) : cluster::NodeId()) {
        const cluster::Node& node = run.cluster()[id];
        StaySurvey survey(run.world());
        explanation.story.chain = explanation.stay.emplace(survey.stayOf(node)).chain;
        if (!node.symptoms.empty())
            explanation.story.chain.insert(explanation.story.chain.begin() + 1,
                                           {inquiry.key, "It reports " + describe(node.symptoms.front())});
        explanation.story.summary = summaryOf(explanation.story.chain);
        explanation.drainBlockers = survey.drainBlockersOf(node);
    }
    return explanation;
}

std::string describeSearch(const FixSearch& search) {
    const std::string reruns = countOf(search.reruns, "rerun");
    if (search.budgetRanOut)
        return fmt::format("The budget ran out after {}, so there may be other or smaller fixes.", reruns);
    if (search.fixes.empty())
        return search.reruns == 0 ? "There was no change to try." : fmt::format("Nothing helped, in {}.", reruns);
    return fmt::format("Each was seen to work in a rerun; the search took {}.", reruns);
}

std::string explanationText(const Explanation& explanation) {
    Page page;
    const WaitingStory& story = explanation.story;
    page.line("{} at {}: {}", toString(explanation.key), formatDuration(explanation.time), story.summary);
    addChain(page, story.chain);
    if (explanation.stay) {
        if (explanation.stay->isLittleUsed()) addFixes(page, explanation.search, "goes");
        if (!explanation.drainBlockers.empty()) page.heading("What would block a drain");
        for (const Link& blocker : explanation.drainBlockers) page.line("  {}", blocker.says);
    }
    if (!explanation.waits) {
        if (!explanation.stay && explanation.search.reruns > 0) addFixes(page, explanation.search, "starts");
        addEvents(page, explanation.events);
        return page.take();
    }
    addServers(page, story);
    addFixes(page, explanation.search, "starts");
    addHeadroom(page, explanation.headroom);
    if (!story.message.empty()) {
        page.heading("What kubectl would show");
        page.line("  {}", inOneLine(story.message));
    }
    addEvents(page, explanation.events);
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
