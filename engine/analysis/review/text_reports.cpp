#include "engine/analysis/reports/text_table.hpp"
#include "engine/analysis/review/reports.hpp"
#include "engine/analysis/review/wording.hpp"
#include "engine/core/left_out.hpp"
#include "engine/core/spoken.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/ranges.h>

namespace stowage::analysis::review {
namespace {

constexpr std::size_t kFewWorkloads = 5, kFewRows = 25;

template <typename Item>
std::span<const Item> firstOf(const std::vector<Item>& items, std::size_t few, bool isWhole) {
    return std::span(items).first(isWhole ? items.size() : std::min(few, items.size()));
}

std::string rest(std::size_t all, std::size_t listed, std::string_view indent = "") {
    return all == listed ? "" : fmt::format("{}and {} more (--all lists them)\n", indent, all - listed);
}

/// A table of the first few items, and how many it leaves out.
template <typename Item, typename RowOf>
std::string tableOf(TextRow heading, const std::vector<Item>& items, bool isWhole, RowOf rowOf) {
    std::vector<TextRow> rows{std::move(heading)};
    for (const Item& item : firstOf(items, kFewRows, isWhole)) rows.push_back(rowOf(item));
    const std::string more = rest(items.size(), rows.size() - 1);
    std::string text = tabulate(std::move(rows));
    return text.insert(text.empty() ? 0 : text.size() - 1, more);
}

std::string gpusIn(double gpus) {
    return formatGpus(gpus) + (formatGpus(gpus) == "1" ? " GPU" : " GPUs");
}

std::string messageLines(const Messages& messages, std::string_view indent) {
    if (messages.agreement == Agreement::OwnReading)
        return fmt::format("{}recorded: {}\n", indent, printable(inOneLine(messages.recorded.value_or("nothing"))));
    if (messages.recorded && messages.agreement == Agreement::Same)
        return fmt::format("{}both say: {}\n", indent, printable(inOneLine(messages.own)));
    const std::string own = fmt::format("{}Stowage:  {}\n", indent, printable(inOneLine(messages.own)));
    return messages.recorded ? fmt::format("{}recorded: {}\n{}", indent, printable(inOneLine(*messages.recorded)), own)
                             : own;
}

std::string causeList(const Review& review, const std::string& leftOut, bool isWhole) {
    std::string text = leftOut.empty() ? "" : leftOut + "\n\n";
    if (review.causes.empty()) return text + (leftOut.empty() ? "Nothing waits.\n\n" : "None of the rest waits.\n\n");
    text += "WAITING WORK, BY THE GPUS THAT IT BLOCKS\n";
    const auto causes = firstOf(review.causes, kFewRows, isWhole);
    for (const Cause& cause : causes) {
        text += fmt::format("{}. {}\n   {}; {}; {}\n", &cause - causes.data() + 1, printable(cause.title),
                            gpusIn(cause.gpus), describePods(cause.pods, cause.missingPods, cause.waitingOn),
                            countOf(std::ssize(cause.work), "workload"));
        const auto listed = firstOf(cause.work, kFewWorkloads, isWhole);
        for (const WaitingWork& work : listed)
            text += fmt::format("     {}: {}; {}\n", printable(toString(work.messages.workload)), gpusIn(work.gpus),
                                describePods(work.pods, work.missingPods, cause.waitingOn));
        text +=
            rest(cause.work.size(), listed.size(), "     ") + messageLines(cause.work.front().messages, "   ") + "\n";
    }
    return text + rest(review.causes.size(), causes.size());
}

std::string disagreementList(const Review& review, bool isWhole) {
    if (review.totals.recorded() == 0) return {};
    std::vector<Messages> differing;
    std::ranges::copy_if(review.messages, std::back_inserter(differing),
                         [](const Messages& each) { return each.agreement < Agreement::SameReasons; });
    std::string text = describeAgreement(review.totals) + ".\n";
    const auto listed = firstOf(differing, kFewRows, isWhole);
    for (const Messages& each : listed)
        text += fmt::format("  {}{}\n{}", printable(toString(each.workload)),
                            each.pod.empty() ? "" : fmt::format(" ({})", countOf(each.count, "pod")),
                            messageLines(each, "    "));
    return text + rest(differing.size(), listed.size(), "  ") + "\n";
}

std::string labelTable(const Review& review) {
    std::vector<TextRow> rows{{"READ AS", "LABEL", "VALUES"}};
    for (std::size_t role = 0; role < review.labels.size(); ++role)
        if (const LabelUse& use = review.labels[role]; !use.key.empty())
            rows.push_back(
                {kRoleFields[role], use.key.str() + (use.isPicked ? " (picked)" : ""), std::to_string(use.values)});
    return tabulate(std::move(rows));
}

std::string headline(const Review& review) {
    const Totals& totals = review.totals;
    std::string text;
    if (!review.takenAt.empty())
        text = printable(fmt::format("Snapshot {}{}taken {}", review.context, review.context.empty() ? "" : ", ",
                                     review.takenAt)) +
               "\n";
    for (const std::string& gap : review.gaps) text += fmt::format("Beware: {}.\n", printable(gap));
    if (review.time > Time{0}) text += fmt::format("After {} of simulated time\n", formatDuration(review.time));
    return text + fmt::format("{}, {} of them odd. {} of {} in use. {} Pending; {} waiting, for {}.\n\n",
                              countOf(totals.nodes, "node"), totals.oddNodes, totals.gpusInUse,
                              countOf(totals.gpus, "GPU"), countOf(totals.pendingPods, "pod"),
                              countOf(totals.waitingWorkloads, "workload"), gpusIn(totals.gpusBlocked));
}

/// A bundle has hundreds that say the same of one kind, so each message is given once. Errors come first.
std::string noticeList(const Notices& notices, bool isWhole) {
    std::vector<std::pair<const Notice*, int>> distinct;
    std::map<std::string_view, std::size_t> places;
    for (const Notice& notice : notices) {
        const auto [place, isNew] = places.try_emplace(notice.message, distinct.size());
        if (isNew || isWhole)
            distinct.emplace_back(&notice, 1);
        else
            ++distinct[place->second].second;
    }
    std::ranges::stable_sort(
        distinct, {}, [](const auto& entry) { return std::pair(entry.first->severity, !entry.first->leavesWorkOut); });
    std::string text;
    const auto listed = firstOf(distinct, 2 * kFewWorkloads, isWhole);
    for (const auto& [notice, count] : listed)
        text += fmt::format("{}: {}{}\n", toString(notice->severity), printable(toString(*notice)),
                            count > 1 ? fmt::format(" (and {} more like it)", count - 1) : "");
    return text + rest(distinct.size(), listed.size());
}

std::string describeChange(double before, double after) {
    const std::string size = formatGpus(after - before);
    return size == "0" || size == "-0" ? "0" : (after > before ? "+" : "") + size;
}

} // namespace

std::vector<Figure> figuresOf(const Totals& totals) {
    const auto figure = [](const char* field, const char* label, double value) { return Figure{field, label, value}; };
    return {figure("nodes", "Nodes", totals.nodes),
            figure("readyNodes", "Nodes Ready", totals.readyNodes),
            figure("oddNodes", "Odd nodes", totals.oddNodes),
            figure("gpus", "GPUs", totals.gpus),
            figure("gpusInUse", "GPUs in use", totals.gpusInUse),
            figure("gpusFree", "GPUs free", totals.gpusFree),
            figure("gpusFailed", "GPUs failed", totals.gpusFailed),
            figure("gpusLost", "GPUs lost to odd nodes", totals.gpusLost),
            figure("gpusBlocked", "GPUs waited for", totals.gpusBlocked),
            figure("runningPods", "Pods running", totals.runningPods),
            figure("pendingPods", "Pods Pending", totals.pendingPods),
            figure("waitingWorkloads", "Workloads waiting", totals.waitingWorkloads)};
}

std::string describePods(int pods, int missingPods, cluster::WaitingOn waitingOn) {
    if (pods == 0) return missingPods == 0 ? "no pods" : countOf(missingPods, "pod") + " not made";
    return fmt::format("{} {}{}", countOf(pods, "pod"), isStuck(waitingOn) ? "stuck" : "Pending",
                       missingPods == 0 ? "" : fmt::format(", {} not made", missingPods));
}

std::string describeAgreement(const Totals& totals) {
    return fmt::format("{} of {} agree with Stowage's, {} word for word", totals.agreeing(),
                       countOf(totals.recorded(), "recorded message"),
                       totals.messages[static_cast<std::size_t>(Agreement::Same)]);
}

std::string describeOddities(const OddNode& node) {
    std::string text;
    for (const OddNode::Oddity& oddity : node.oddities) text += (text.empty() ? "" : ". ") + oddity.text;
    return text;
}

std::string firstOfLinks(std::span<const Link> links) {
    return links.front().says + (links.size() > 1 ? fmt::format("; and {} more", links.size() - 1) : "");
}

std::string reviewText(const Review& review, const std::vector<Match>& matches, const Notices& notices, bool isWhole) {
    std::string text =
        headline(review) + causeList(review, describeLeftOut(notices), isWhole) + disagreementList(review, isWhole);
    text += tableOf({"ODD NODE", "POOL", "GPUS LOST", "WHAT"}, review.oddNodes, isWhole, [](const OddNode& node) {
        return TextRow{node.name.str(), node.pool.str(), std::to_string(node.gpusLost), describeOddities(node)};
    });
    text += tableOf({"IDLE NODE", "POOL", "USED", "A DAY", "KEPT BY"}, review.idleNodes, isWhole, [](const Stay& stay) {
        return TextRow{stay.node.str(), stay.pool.str(), fmt::format("{:.0f}%", 100 * stay.use),
                       stay.costPerDay ? (stay.isExamplePrice ? "~" : "") + spokenMoney(*stay.costPerDay) : "",
                       firstOfLinks(std::span(stay.chain).subspan(1))};
    });
    text += tableOf({"NODE", "WHAT WOULD BLOCK A DRAIN"}, review.blockedDrains, isWhole, [](const BlockedDrain& drain) {
        return TextRow{drain.node.str(), firstOfLinks(drain.blockers)};
    });
    text += tableOf({"POOL", "TYPE", "MACHINE", "NODES", "GPUS", "BLOCKS", "RACKS", "NVLINK", "ZONES"}, review.pools,
                    isWhole, [](const PoolFacts& pool) {
                        return TextRow{pool.pool.str(),
                                       pool.machineType.str(),
                                       pool.machine.str(),
                                       std::to_string(pool.nodes),
                                       fmt::format("{}/{}", pool.gpusInUse, pool.gpus),
                                       std::to_string(pool.blocks),
                                       std::to_string(pool.racks),
                                       std::to_string(pool.nvLinkDomains),
                                       fmt::format("{}", fmt::join(pool.zones, ","))};
                    });
    text += labelTable(review);
    text += tableOf({"MATCH", "STATE", "POOL OR NODE", "GPUS"}, matches, isWhole, [](const Match& match) {
        return TextRow{toString(match.key), std::string(toString(match.state)), match.place.str(),
                       formatGpus(match.gpus)};
    });
    text += noticeList(notices, isWhole);
    if (text.ends_with("\n\n")) text.pop_back();
    return text;
}

std::string differenceTable(const std::vector<Difference>& differences, bool isWhole) {
    std::vector<TextRow> rows{{"OBJECT", "CHANGE", "DETAIL"}};
    std::map<Name, std::size_t> counts;
    for (const Difference& each : differences)
        if (++counts[each.key.kind] <= kFewRows || isWhole)
            rows.push_back(
                {toString(each.key), std::string(toString(each.change)), each.detail.empty() ? "-" : each.detail});
    std::string text = tabulate(std::move(rows));
    for (const auto& [kind, count] : counts)
        if (count > kFewRows && !isWhole)
            text.insert(text.size() - 1, rest(count, kFewRows, printable(kind.view()) + ": "));
    return text;
}

std::string diffText(const SnapshotDiff& diff, bool isWhole) {
    std::vector<TextRow> rows{{"FIGURE", "BEFORE", "AFTER", "CHANGE"}};
    const std::vector<Figure> before = figuresOf(diff.totals[0]), after = figuresOf(diff.totals[1]);
    for (std::size_t i = 0; i < before.size(); ++i)
        rows.push_back({before[i].label, formatGpus(before[i].value), formatGpus(after[i].value),
                        describeChange(before[i].value, after[i].value)});
    const std::string causes =
        tableOf({"GPUS", "PODS", "CAUSE OF WAITING"}, diff.causes, isWhole, [](const CauseChange& cause) {
            return TextRow{fmt::format("{} -> {}", formatGpus(cause.gpus[0]), formatGpus(cause.gpus[1])),
                           fmt::format("{} -> {}", cause.pods[0], cause.pods[1]), cause.title};
        });
    return tabulate(std::move(rows)) + causes + differenceTable(diff.objects, isWhole) +
           (diff.objects.empty() ? "No object differs.\n"
                                 : fmt::format("Objects that differ: {}.\n", diff.objects.size()));
}

} // namespace stowage::analysis::review
