#include "engine/analysis/planner/wording.hpp"

#include "engine/core/left_out.hpp"
#include "engine/core/text.hpp"

#include <numeric>

#include <fmt/ranges.h>

namespace stowage::analysis::planner {
namespace {

using namespace std::chrono_literals;

/// Rounded up, so that a miss never reads as the target itself.
std::string roughly(Duration duration) {
    if (duration >= kNever) return "never";
    const Duration unit = duration > 24h ? Duration(1h) : duration > 10min ? Duration(1min) : Duration(1s);
    return formatDuration((duration + unit - 1ms) / unit * unit);
}

int nodesOf(const Design& design) {
    return std::accumulate(design.sizes.begin(), design.sizes.end(), 0);
}

} // namespace

std::string targetName(const Question& question, std::size_t target) {
    if (target == question.waits.size()) return "Inference short";
    const int most = question.waits[target].upToGpus, least = target == 0 ? 0 : question.waits[target - 1].upToGpus + 1;
    if (most == Question::kAnySize)
        return target == 0 ? "All jobs" : fmt::format("Jobs over {}", countOf(least - 1, "GPU"));
    if (least == most) return fmt::format("Jobs of {}", countOf(most, "GPU"));
    return target == 0 ? fmt::format("Jobs up to {}", countOf(most, "GPU"))
                       : fmt::format("Jobs of {} to {} GPUs", least, most);
}

std::string describe(Range<Duration> range) {
    const std::string least = roughly(range.least), most = roughly(range.most);
    return least == most ? most : fmt::format("{} to {}", least, most);
}

std::string describeFigure(const Design& design, std::size_t target) {
    const Duration most = design.figures[target].most;
    if (!design.isHopeless || most >= kNever) return describe(design.figures[target]);
    return most <= design.problem->targets[target] ? "not known"
                                                   : "over " + roughly(std::chrono::floor<std::chrono::minutes>(most));
}

std::string describeSizes(const Problem& problem, const Sizes& sizes) {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < sizes.size(); ++i)
        if (const Question::Candidate& candidate = problem.question->candidates[i]; sizes[i] > 0)
            parts.push_back(fmt::format("{}{} {}", candidate.terms == Question::Terms::OnDemand ? "up to " : "",
                                        sizes[i], candidate.name));
    return parts.empty() ? "no new nodes" : fmt::format("{}", fmt::join(parts, " + "));
}

std::string describeSizes(const Design& design) {
    return describeSizes(*design.problem, design.sizes);
}

std::string verdictOf(const Design& design) {
    const Problem& problem = *design.problem;
    if (design.meetsTargets && design.problem->leavesWorkOut) return "Enough for the work that is not left out";
    if (design.meetsTargets) return design.isWithinLimits ? "Meets every target" : "Meets every target, over budget";
    const auto excess = [&](std::size_t target) {
        return toSeconds(design.figures[target].most + 1min) / toSeconds(problem.targets[target] + 1min);
    };
    std::size_t worst = 0;
    for (std::size_t target = 1; target < design.figures.size(); ++target)
        if (excess(target) > excess(worst)) worst = target;
    const std::string figure = design.figures[worst].least >= kNever ? "never served" : describeFigure(design, worst);
    return fmt::format("{}: {}, against {}{}", targetName(*problem.question, worst), figure,
                       formatDuration(problem.targets[worst]),
                       design.worstLoss.empty() ? "" : fmt::format(", with a rack lost ({})", design.worstLoss));
}

std::string describe(const OneFewer& fewer, const Design& best) {
    const bool isBetter = fewer.design.meetsTargets && fewer.design.costPerHour < best.costPerHour &&
                          best.problem->question->goal == Question::Goal::Cheapest;
    return verdictOf(fewer.design) + (isBetter ? ", so try a finer step" : "");
}

std::string headlineOf(const Answer& answer) {
    const Design& best = answer.best;
    const Question& question = *best.problem->question;
    const bool isProven = answer.tally.untried == 0;
    if (!leftOutAmong(answer.notices).empty()) return "Work is left out. This design is only the best for the rest";
    if (!best.isWithinLimits) return "No design stays within the budget. This one comes closest";
    if (question.goal == Question::Goal::BestService)
        return isProven ? "The best service within the limits" : "The best service found within the limits";
    if (best.meetsTargets)
        return isProven ? "The cheapest design that meets every target"
                        : "The cheapest design found that meets every target";
    return fmt::format("No design{}{} meets every target. This one comes closest", isProven ? "" : " tried",
                       question.mostCostPerHour || question.mostKilowatts ? " within the limits" : "");
}

std::string describe(const DesignCounts& tally) {
    std::vector<std::string> parts{fmt::format("{} simulated", tally.simulated)};
    for (const auto& [count, fate] : {std::pair(tally.bounded, "ruled out by capacity"),
                                      {tally.dearer, "no cheaper"},
                                      {tally.pastLimits, "past the limits"},
                                      {tally.untried, "not tried"}})
        if (count > 0) parts.push_back(fmt::format("{} {}", count, fate));
    return fmt::format("Of {}: {}.{}", countOf(tally.designs, "design"), fmt::join(parts, ", "),
                       tally.untried > 0 ? " One of those could be better: raise the Plan's effort, or a step." : "");
}

std::string describe(const PolicyVerdict& verdict, const Design& best) {
    if (!verdict.whyNotTried.empty()) return fmt::format("Not tried: {}.", verdict.whyNotTried);
    if (!verdict.better) return verdict.tally.untried > 0 ? "Saves nothing in the designs tried." : "Saves nothing.";
    const Design& better = *verdict.better;
    const double saving = best.costPerHour - better.costPerHour;
    const int nodes = nodesOf(best) - nodesOf(better);
    const std::string design = fmt::format("{}, at {:.2f} an hour", describeSizes(better), better.costPerHour);
    if (better.meetsTargets && !best.meetsTargets) return fmt::format("Meets every target, with {}.", design);
    if (saving < 0.005 || !better.meetsTargets || best.problem->question->goal == Question::Goal::BestService)
        return fmt::format("Does better, with {}.", design);
    if (better.sizes == best.sizes)
        return fmt::format("Saves no hardware, but the same pools cost {:.2f} an hour less.", saving);
    return fmt::format("Saves {}{:.2f} an hour ({:.0f}%), with {}.", nodes > 0 ? countOf(nodes, "node") + " and " : "",
                       saving, 100 * saving / best.costPerHour, describeSizes(better));
}

} // namespace stowage::analysis::planner
