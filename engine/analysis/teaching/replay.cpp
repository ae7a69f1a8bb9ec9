#include "engine/analysis/teaching/replay.hpp"

#include "engine/analysis/html/topology_picture.hpp"
#include "engine/analysis/questions/patient_run.hpp"
#include "engine/core/left_out.hpp"
#include "engine/simulation/frame_builder.hpp"

#include <algorithm>
#include <map>

namespace stowage::analysis {
namespace {

using namespace html;
using simulation::Frame;

constexpr std::size_t kMostMoments = 400, kFewestMoments = 12, kMostPictureBytes = 12 << 20, kMostRows = 8;

/// Each instant at which something happened, or if those are too many, the last in each stretch of time.
std::vector<Time> momentsOf(const Frame& last, std::size_t most) {
    std::vector<Time> moments{Time{0}};
    for (const cluster::Event& event : last.history.events)
        if (event.time != moments.back()) moments.push_back(event.time);
    if (moments.back() != last.time) moments.push_back(last.time);
    if (moments.size() <= most) return moments;
    const Duration stretch = last.time / static_cast<std::int64_t>(most) + Duration{1};
    std::vector<Time> kept{Time{0}};
    for (std::size_t i = 1; i < moments.size(); ++i)
        if (i + 1 == moments.size() || moments[i + 1] / stretch != moments[i] / stretch) kept.push_back(moments[i]);
    return kept;
}

Markup storyOf(const Frame& frame, std::size_t firstEvent, const std::string& leftOut) {
    Markup story = markup("<p class=\"card lead\"><b>{}</b> of {} in use, <b>{}</b> failed. <b>{}</b> waiting.</p>",
                          spokenNumber(frame.summary.gpusAllocated), spokenCount(frame.summary.gpus, "GPU"),
                          spokenNumber(frame.summary.gpusFailed), spokenNumber(frame.summary.waitingWorkloads));
    Table waiting({"Workload", "Why"}, kMostRows), events({"About", "What"}, kMostRows);
    for (const simulation::WorkloadView& workload : frame.workloads)
        if (workload.state == cluster::WorkloadState::Waiting)
            waiting.add(markup("{}<small>{}</small>", shortened(workload.key.name.view(), 40), workload.key.ns),
                        shortened(workload.why->plainly(), 300));
    for (std::size_t i = frame.history.events.size(); i-- > firstEvent;) {
        const cluster::Event& event = frame.history.events[i];
        events.add(markup("{}<small>{}</small>", shortened(event.name.view(), 40), event.kind),
                   shortened(event.message, 200));
    }
    if (!leftOut.empty()) story += markup("<p class=\"card finding warning\">{}</p>", leftOut);
    if (const Markup table = waiting.finish(); !table.empty()) story += markup("<h2>Waiting</h2>{}", table);
    if (const Markup table = events.finish(); !table.empty())
        story += markup("<h2>Just happened, latest first</h2>{}", table);
    return story;
}

std::string pageOf(const std::string& title, const Frame& last, const Markup& templates) {
    return markup(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0} – Stowage replay</title>
<style>{1}</style></head>
<body><p class="kicker">Stowage replay · Kubernetes 1.{2}</p><h1>{0}</h1>
<noscript><p>The replay needs JavaScript.</p></noscript>
<div id="controls" class="card"><button id="play">Play</button><button id="back">Back</button><button id="next">Next</button>
<output id="clock"></output><input id="slider" type="range" aria-label="Time" min="0" max="{3}" value="0"></div>
<main><figure id="picture"></figure><div id="story" aria-live="polite"></div></main>
<footer>A simulation. The arrow keys step from one moment to the next.</footer>
{4}<script>{5}</script>
</body></html>
)",
                  title, builtinSource({"picture.css", "page.css", "replay.css"}), last.kubernetesMinor,
                  last.time.count(), templates, builtinSource({"replay.js"}))
        .source;
}

} // namespace

manifest::Read<std::string> htmlReplay(const ReportRequest& request) {
    const auto runInput = simulation::makeRunInput(request.document, request.options);
    if (!runInput) return tl::unexpected(runInput.error());
    simulation::Simulation whole(*runInput), run(*runInput);
    if (!runWhile(whole, request.at, request.keepGoing)) return {};
    const std::shared_ptr<const Frame> last = buildFrame(whole, nullptr);
    const Colours tenants = Colours::ofTenants(*last);
    const std::size_t affordable = kMostPictureBytes / (topologyPicture(*last, tenants, false).source.size() + 1);

    const std::string leftOut = describeLeftOut(last->notices);
    Markup templates;
    std::map<std::string, std::size_t> pictures;
    std::shared_ptr<const Frame> frame;
    for (const Time moment : momentsOf(*last, std::clamp(affordable, kFewestMoments, kMostMoments))) {
        if (!runWhile(run, moment, request.keepGoing)) return {};
        const std::size_t eventsBefore = frame ? frame->history.events.size() : 0;
        frame = buildFrame(run, frame.get());
        const auto [picture, isNew] = pictures.emplace(topologyPicture(*frame, tenants, false).source, pictures.size());
        if (isNew) templates += markup("<template id=\"p{}\">{}</template>\n", picture->second, Markup{picture->first});
        templates += markup("<template data-at=\"{}\" data-clock=\"{}\" data-picture=\"p{}\">{}</template>\n",
                            moment.count(), clockTime(moment), picture->second, storyOf(*frame, eventsBefore, leftOut));
    }
    return pageOf(titleOf(request), *last, templates);
}

} // namespace stowage::analysis
