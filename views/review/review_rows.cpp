#include "views/review/review_rows.hpp"

#include "engine/analysis/review/reports.hpp"
#include "engine/core/text.hpp"
#include "views/canvas/colouring.hpp"
#include "views/theme/text.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::views {
namespace {

using cluster::WaitingOn;

QString gpusOrBlank(double gpus) {
    return gpus > 0 ? qstr(spokenGpus(gpus)) : " ";
}

std::string someOf(const std::vector<Name>& names, std::string_view noun) {
    return names.size() > 3 ? spokenCount(names.size(), noun) : fmt::format("{}", fmt::join(names, ", "));
}

std::string countIfAny(int count, std::string_view noun) {
    return count > 0 ? spokenCount(count, noun) : "";
}

} // namespace

Row rowOf(const review::Cause& cause, int rank) {
    const bool hasWord = cause.waitingOn != WaitingOn::Nothing && cause.waitingOn != WaitingOn::Scheduler;
    return {qstr(cause.title),
            dotted({review::describePods(cause.pods, cause.missingPods, cause.waitingOn),
                    spokenCount(cause.work.size(), "workload"), someOf(cause.tenants, "tenant")}),
            hasWord ? qstr(toString(cause.waitingOn)) : "",
            isStuck(cause.waitingOn) ? Tone::Bad : Tone::Warning,
            cause.gpus > 0 ? qstr(spokenGpus(cause.gpus)) : "no GPUs",
            seriesColour(rank)};
}

Row rowOf(const review::WaitingWork& work, WaitingOn waitingOn) {
    const api::ObjectKey& key = work.messages.workload;
    Row row{qstr(key.name),
            dotted({key.kind.view(), key.ns.view(), review::describePods(work.pods, work.missingPods, waitingOn)})};
    if (work.messages.recorded && work.messages.agreement == review::Agreement::Differs)
        std::tie(row.badge, row.tone) = verdictOf(work.messages.agreement);
    row.trailing = gpusOrBlank(work.gpus);
    return row;
}

Row rowOf(const review::Messages& messages) {
    const auto [verdict, tone] = verdictOf(messages.agreement);
    return {dotted({messages.workload.name.view(), messages.workload.ns.view()}), qstr(messages.recorded.value_or("")),
            verdict, tone, messages.pod.empty() ? "no pods" : qstr(spokenCount(messages.count, "pod"))};
}

Row rowOf(const review::OddNode& node) {
    constexpr std::array kWords{"Not Ready",     "No GPUs",      "GPU missing",  "Unhealthy",
                                "Broken slices", "NIC missing",  "Rejects pods", "Cordoned",
                                "Tainted",       "Other driver", "Odd condition"};
    const review::OddNode::Kind kind = node.oddities.front().kind;
    return {dotted({node.name.view(), node.pool.view()}), qstr(describeOddities(node)),
            kWords[static_cast<std::size_t>(kind)], kind >= review::OddNode::Kind::Cordoned ? Tone::Warning : Tone::Bad,
            node.gpusLost > 0 ? qformat("{} lost", spokenGpus(node.gpusLost)) : " "};
}

Row rowOf(const analysis::Stay& stay) {
    return {dotted({stay.node.view(), stay.pool.view()}), qstr(review::firstOfLinks(std::span(stay.chain).subspan(1))),
            stay.use == 0 ? "Idle" : qformat("{:.0f}% used", 100 * stay.use),
            stay.isOwned || stay.keepers.empty() ? Tone::Muted : Tone::Warning,
            stay.costPerDay ? qformat("{}{} a day", stay.isExamplePrice ? "about " : "", spokenMoney(*stay.costPerDay))
                            : " "};
}

Row rowOf(const review::BlockedDrain& drain) {
    const bool isRefused = drain.blockers.front().about.kind != "Pod";
    return {qstr(drain.node), qstr(review::firstOfLinks(drain.blockers)), isRefused ? "Budget" : "Needs a flag",
            isRefused ? Tone::Warning : Tone::Muted, qstr(spokenCount(drain.blockers.size(), "pod"))};
}

Row rowOf(const review::PoolFacts& pool) {
    const std::string gpus = fmt::format("{} of {} in use", spokenNumber(pool.gpusInUse), spokenGpus(pool.gpus));
    return {dotted({pool.pool.empty() ? "In no pool" : pool.pool.view(), pool.machineType.view()}),
            dotted({spokenCount(pool.nodes, "node"), pool.product.view(), countIfAny(pool.blocks, "block"),
                    countIfAny(pool.racks, "rack"), countIfAny(pool.nvLinkDomains, "NVLink domain"),
                    someOf(pool.zones, "zone")}),
            pool.isNodePool ? "NodePool" : "", Tone::Accent, pool.gpus > 0 ? qstr(gpus) : " "};
}

Row rowOf(const review::Match& match) {
    using enum review::State;
    const review::State state = match.state;
    const Tone tone = state == Running || state == Ready                       ? Tone::Good
                      : state == Failed || state == Stuck || state == NotReady ? Tone::Bad
                      : state == Succeeded || state == Terminating             ? Tone::Muted
                                                                               : Tone::Warning;
    return {qstr(match.key.name), dotted({match.key.kind.view(), match.key.ns.view(), match.place.view()}),
            qstr(toString(state)), tone, gpusOrBlank(match.gpus)};
}

std::pair<QString, Tone> verdictOf(review::Agreement agreement) {
    constexpr std::array kWords{"Differs", "It fits", "Same reasons", "Same words", "Own reading"};
    constexpr std::array kTones{Tone::Bad, Tone::Warning, Tone::Good, Tone::Good, Tone::Muted};
    return {kWords[static_cast<std::size_t>(agreement)], kTones[static_cast<std::size_t>(agreement)]};
}

Selection selectionOf(const review::Messages& messages) {
    return messages.pod.empty() ? Selection::ofObject(messages.workload)
                                : Selection::ofPod(messages.workload.ns, messages.pod);
}

} // namespace stowage::views
