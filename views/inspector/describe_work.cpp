#include "engine/analysis/questions/placed.hpp"
#include "engine/analysis/questions/waiting.hpp"
#include "engine/analysis/questions/what_if.hpp"
#include "engine/core/text.hpp"
#include "views/inspector/describe.hpp"
#include "views/theme/text.hpp"

#include <algorithm>

namespace stowage::views {
namespace {

using simulation::GangView;
using simulation::PodView;
using simulation::WorkloadView;

std::pair<std::string_view, Tone> stateOf(const PodView& pod) {
    if (pod.terminating) return {"terminating", Tone::Warning};
    if (pod.stuck) return {pod.ailment.empty() ? "stuck" : pod.ailment.view(), Tone::Bad};
    if (pod.server < 0) return {"pending", Tone::Warning};
    if (pod.readyAt) return {"starting", Tone::Accent};
    return pod.idle ? std::pair("idle", Tone::Warning) : std::pair("running", Tone::Muted);
}

void addGang(Sheet& sheet, const GangView& gang, int depth) {
    const bool running = gang.placed >= gang.quorum;
    const int count = running ? gang.placed : gang.fit;
    sheet.bar(qstr(gang.name), count, gang.quorum,
              running ? qformat("{} placed", count) : qformat("{} of {} fit", count, gang.quorum),
              count >= gang.quorum ? Tone::Plain : Tone::Warning);
    sheet.lines.back().indent = depth;
    std::string where = gang.domain.empty() ? "" : (running ? "in " : "closest: ") + gang.domain.str();
    if (where.empty() && !gang.topologyKey.empty()) where = "within one " + gang.topologyKey.str();
    sheet.text(dotted({"needs " + countOf(gang.quorum, gang.children.empty() ? "pod" : "group"),
                       gang.members < gang.quorum ? fmt::format("only {} exist", gang.members) : "", where}),
               Tone::Muted);
    sheet.lines.back().indent = depth;
    for (const GangView& child : gang.children) addGang(sheet, child, depth + 1);
}

void addGangs(Sheet& sheet, const WorkloadView& workload) {
    if (!workload.gangs.empty()) sheet.heading("Gang");
    for (const GangView& gang : workload.gangs) addGang(sheet, gang, 0);
}

/// Plain words first, then the evidence, then upstream's message.
void addWaiting(Sheet& sheet, const Engine& engine, const api::ObjectKey& key, const WorkloadView& workload) {
    const auto story = analysis::explainWaiting(engine.playback->simulation(), key);
    sheet.waits = story.has_value();
    // The rest of the chain is drawn beneath.
    if (story)
        sheet.callout(
            qstr(analysis::summaryOf({story->chain.front()}) + story->summary.substr(summaryOf(story->chain).size())),
            Tone::Warning);
    describeDisagreements(sheet, *engine.frame,
                          [&](const simulation::Disagreement& each) { return each.about == workload.key; });
    if (!story) return addGangs(sheet, workload);

    // Where it is only a matter of room, the servers tell more than the verdicts do.
    const bool contested = sheet.lines.back().kind != Sheet::Line::Kind::Callout ||
                           workload.why->waitingOn == cluster::WaitingOn::Quota ||
                           workload.why->waitingOn == cluster::WaitingOn::Provisioning;
    analysis::Chain chain = story->chain;
    chain.front().says.clear(); // The callout has said it.
    describeChain(sheet, "What lies behind it", chain);
    // With the cause known, the cure is what is wanted next.
    const bool hasRoot = std::ranges::count_if(story->chain, &analysis::Link::isNews) > 1;
    if (hasRoot) sheet.fixes(key);
    if (contested) describeVerdicts(sheet, engine, key);
    describePlaceInLine(sheet, engine, workload.key);
    if (!story->funnel.empty()) sheet.heading(qstr(story->funnelTitle()));
    for (const analysis::FunnelStep& step : story->funnel)
        sheet.bar(qstr(step.label), step.servers, story->funnel.front().servers, qstr(spokenNumber(step.servers)),
                  step.servers == 0 ? Tone::Bad : Tone::Plain);
    describeNearestMisses(sheet, *story);
    if (!hasRoot) sheet.fixes(key);
    addGangs(sheet, workload);
    if (!contested) describeVerdicts(sheet, engine, key);
    describeHeadroom(sheet, engine, key);
    if (!story->message.empty()) {
        sheet.heading("What kubectl would show");
        sheet.code(qstr(story->message));
    }
    describeRecordedEvents(sheet, engine, key);
    describeBlockers(sheet, *story);
}

void addSpan(Sheet& sheet, const Engine& engine, const api::ObjectKey& key) {
    const std::optional<topology::Span> span = analysis::spanOf(engine.playback->simulation(), key);
    if (!span) return;
    sheet.heading("Span");
    const std::string servers = countOf(span->servers, "server");
    sheet.fact("Spread over", dotted({span->servers > 1 && servers != span->summary ? servers : "", span->summary}),
               span->zones > 1 ? Tone::Warning : Tone::Plain);
    if (!span->narrowestLink.empty())
        sheet.fact("Narrowest link", qformat("{}, {} GB/s", span->narrowestLink, spokenNumber(span->narrowestSpeed)));
    using Nics = topology::Span::NicAlignment;
    if (span->nics == Nics::SamePcieRoot) sheet.fact("NICs", "on their GPUs' PCIe roots", Tone::Good);
    if (span->nics == Nics::SameNumaNode) sheet.fact("NICs", "on their GPUs' NUMA nodes");
    if (span->nics == Nics::Misaligned) sheet.fact("NICs", "not beside their GPUs", Tone::Warning);
}

void addScores(Sheet& sheet, const Engine& engine, const PodView& pod) {
    const auto board = analysis::explainPlacement(engine.playback->simulation(), {pod.ns, pod.name});
    sheet.heading("Why this server");
    if (!board) return sheet.text("It was already placed in the input.", Tone::Muted);
    if (!board->chosenAs.empty())
        return sheet.text(qformat("{} had room. {}", countOf(board->feasible, "server"), board->chosenAs), Tone::Muted);
    if (board->plugins.empty()) return sheet.text("It was the only server with room.", Tone::Muted);

    constexpr std::array kPlaces{"1st", "2nd", "3rd"};
    const auto leaders = std::span(board->leaders).first(std::min(board->leaders.size(), kPlaces.size()));
    const bool tied = leaders.size() > 1 && leaders[0].total == leaders[1].total;
    sheet.text(qformat("{} had room. {}", countOf(board->feasible, "server"),
                       tied ? "The best scores were equal, so chance decided." : "This one scored highest."),
               Tone::Muted);
    QStringList places;
    QStringList totals;
    for (std::size_t i = 0; i < leaders.size(); ++i) {
        places += kPlaces[i];
        totals += QString::number(leaders[i].total);
        sheet.link(qstr(leaders[i].server), Selection::ofServer(leaders[i].server), kPlaces[i]);
    }
    sheet.numbers("Plugin", places, Tone::Muted);
    for (std::size_t plugin = 0; plugin < board->plugins.size(); ++plugin) {
        QStringList scores;
        for (const analysis::Scoreboard::Row& row : leaders) scores += QString::number(row.scores[plugin]);
        sheet.numbers(qstr(board->plugins[plugin]), scores);
    }
    sheet.numbers("Total", totals, Tone::Accent);
}

void addRecordedState(Sheet& sheet, const Engine& engine, const PodView& view) {
    const cluster::Cluster& cluster = engine.playback->simulation().cluster();
    const cluster::PodId id = cluster.findPod({view.ns, view.name});
    if (!id || !cluster[id].source) return;
    const api::PodStatus& status = cluster[id].source->status;
    sheet.fact("As recorded", qstr(capitalized(manifest::health::describeContainers(status))),
               view.stuck ? Tone::Bad : Tone::Warning);
    for (const api::UnhealthyDevice& device : status.unhealthyDevices)
        sheet.fact("Unhealthy", dotted({device.resource.view(), device.id.view()}), Tone::Bad);
}

void addPlace(Sheet& sheet, const Frame& frame, int index) {
    const PodView& pod = frame.pods[index];
    const WorkloadView& workload = frame.workloads[pod.workload];
    sheet.heading("Pod");
    if (workload.key.kind != "Pod")
        sheet.link(qstr(workload.key.name), Selection::ofObject(workload.key), qstr(workload.key.kind));
    if (pod.server >= 0) {
        const simulation::ServerView& server = frame.servers[pod.server];
        sheet.link(qstr(server.name()), Selection::ofServer(server.name()), "server");
        QStringList devices;
        for (const simulation::HoldView& hold : server.holds) {
            const topology::Unit& unit = server.layout->units[hold.unit];
            const QString part = qstr(shortName(*server.layout, unit.part));
            if (hold.pod == index) devices += unit.profile.empty() ? part : qstr(unit.profile) + " of " + part;
        }
        sheet.fact("Holds", devices.join(", "));
    }
    sheet.fact("Created", qstr(clockTime(pod.createdAt)));
    if (pod.startedAt) sheet.fact("Started", qstr(clockTime(*pod.startedAt)));
    if (pod.priority != 0) sheet.fact("Priority", QString::number(pod.priority));
}

} // namespace

void linkPods(Sheet& sheet, const Frame& frame, const std::vector<int>& pods, bool withServers) {
    constexpr std::size_t kMost = 16;
    // Those in trouble come first, since a long list is cut short.
    std::vector<int> ordered = pods;
    std::ranges::stable_sort(ordered, std::greater(), [&](int pod) { return stateOf(frame.pods[pod]).second; });
    for (const int index : std::span(ordered).first(std::min(ordered.size(), kMost))) {
        const PodView& pod = frame.pods[index];
        const auto [state, tone] = stateOf(pod);
        const QString value =
            tone != Tone::Muted ? qstr(state) : qstr(withServers ? frame.servers[pod.server].name() : pod.ns);
        sheet.link(qstr(pod.name), Selection::ofPod(pod.ns, pod.name), value, tone);
    }
    if (pods.size() > kMost) sheet.text(qformat("and {} more", pods.size() - kMost), Tone::Muted);
}

Sheet describeWorkload(const Engine& engine, int index) {
    const Frame& frame = *engine.frame;
    const WorkloadView& workload = frame.workloads[index];
    const std::string size = (workload.gangs.empty() ? "" : "gang of ") + countOf(workload.wantedPods, "pod");
    Sheet sheet{qstr(workload.key.name),
                dotted({workload.key.kind.view(), workload.key.ns.view(), workload.wantedPods > 0 ? size : ""})};
    const bool failed = workload.state == cluster::WorkloadState::Failed;
    if (failed)
        sheet.callout(qstr(workload.why->plainly().empty() ? "It failed." : workload.why->plainly()), Tone::Bad);
    if (failed && !workload.why->message.empty()) sheet.code(qstr(workload.why->message));
    if (failed && analysis::assessIfFixable(engine.playback->simulation().cluster(), workload.key))
        sheet.fixes(workload.key);
    addWaiting(sheet, engine, workload.key, workload);

    describeService(sheet, engine, workload.key);
    describeJourney(sheet, engine, workload.key);
    sheet.heading("Workload");
    sheet.fact("State", qstr(toString(workload.state)));
    if (!workload.pods.empty())
        sheet.fact("Pods running", qformat("{} of {}", workload.runningPods, workload.wantedPods));
    if (workload.gpus > 0) sheet.fact("Holds", qstr(spokenGpus(workload.gpus)));
    const auto idle = std::ranges::count_if(workload.pods, [&](int pod) { return frame.pods[pod].idle; });
    if (idle > 0) sheet.fact("Doing no work", qstr(countOf(idle, "placed pod")), Tone::Warning);
    sheet.fact("Submitted", qstr(workload.submittedAt < Time(0) ? spoken(-workload.submittedAt) + " before the snapshot"
                                                                : clockTime(workload.submittedAt)));
    if (workload.startedAt) sheet.fact("Started", qstr(clockTime(*workload.startedAt)));
    if (workload.workLost > Duration(0)) sheet.fact("Work lost", qstr(spoken(workload.workLost)), Tone::Warning);
    addSpan(sheet, engine, workload.key);

    if (!workload.pods.empty()) sheet.heading("Pods");
    linkPods(sheet, frame, workload.pods, true);
    const auto pending = std::ranges::find_if(workload.pods, [&](int pod) { return frame.pods[pod].server < 0; });
    if (pending != workload.pods.end()) describeClaims(sheet, engine, frame.pods[*pending]);
    sheet.buttons(gesturesFor(frame, Selection::ofObject(workload.key)));
    return sheet;
}

Sheet describePod(const Engine& engine, int index) {
    const Frame& frame = *engine.frame;
    const PodView& pod = frame.pods[index];
    const Selection selection = Selection::ofPod(pod.ns, pod.name);
    Sheet sheet{qstr(pod.name), dotted({"Pod", pod.ns.view(), stateOf(pod).first})};
    addWaiting(sheet, engine, selection.key, frame.workloads[pod.workload]);
    if (!sheet.waits && (pod.terminating || pod.idle)) {
        const QString why =
            pod.why ? qstr(pod.why->plainly())
            : pod.readyAt && !pod.stuck
                ? qformat("It holds its place while it starts, and is ready in {}.", spoken(*pod.readyAt - frame.time))
            : pod.stuck ? "It holds its place but does no work: its device or its server is dead."
                        : "It holds its place but does no work: its job lacks a member.";
        sheet.lines.insert(sheet.lines.begin(), {Sheet::Line::Kind::Callout, why, {}, stateOf(pod).second});
    }
    addPlace(sheet, frame, index);
    addRecordedState(sheet, engine, pod);
    sheet.buttons(gesturesFor(frame, selection));
    if (!sheet.waits) describeRecordedEvents(sheet, engine, selection.key);
    if (pod.server >= 0) addScores(sheet, engine, pod);
    describeClaims(sheet, engine, pod);
    return sheet;
}

} // namespace stowage::views
