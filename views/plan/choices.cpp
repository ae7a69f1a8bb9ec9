#include "views/plan/choices.hpp"

#include "engine/analysis/planner/wording.hpp"
#include "views/theme/text.hpp"

#include <algorithm>

namespace stowage::views {
namespace {

using planner::Question;

/// As many as stay legible in a narrow window.
constexpr std::size_t kCellsInRow = 4;

std::string nameOfPolicy(Question::Policy policy) {
    return std::string(Question::kPolicyNames[static_cast<std::size_t>(policy)]);
}

void addCells(Sheet& sheet, const QString& heading, const std::vector<Sheet::Cell>& cells) {
    if (!cells.empty()) sheet.heading(heading);
    for (auto first = cells.begin(); first != cells.end();) {
        const auto last = first + std::min<std::ptrdiff_t>(kCellsInRow, cells.end() - first);
        sheet.cells({std::exchange(first, last), last});
    }
}

QString billOf(const planner::Design& design) {
    const planner::Problem& problem = *design.problem;
    const std::string least = spokenMoney(design.costRange.least), most = spokenRate(design.costRange.most);
    const double kilowatts = problem.kilowattsOf(design.sizes);
    return dotted({most.starts_with(least + " ") ? most : least + " to " + most,
                   fmt::format("{} over {}", spokenMoney(design.costPerHour * toSeconds(problem.horizon) / 3600),
                               spokenRound(problem.horizon)),
                   spokenGpus(problem.gpusOf(design.sizes)), kilowatts > 0 ? spokenNumber(kilowatts) + " kW" : ""});
}

void describeTargets(const planner::Design& design, Sheet& sheet) {
    const planner::Problem& problem = *design.problem;
    std::vector<Sheet::Cell> cells;
    for (std::size_t i = 0; i < design.figures.size(); ++i) {
        const bool isMet = design.figures[i].most <= problem.targets[i];
        cells.push_back({qstr(planner::targetName(*problem.question, i)),
                         qformat("{}\n{} {}", describeFigure(design, i), isMet ? "Target" : "Misses",
                                 formatDuration(problem.targets[i])),
                         !isMet              ? Tone::Warning
                         : design.isHopeless ? Tone::Muted
                                             : Tone::Good});
    }
    addCells(sheet,
             qformat("95th-percentile waits on {}{}",
                     spokenCount(static_cast<std::size_t>(problem.question->seeds), "seed"),
                     problem.question->rackLost ? ", with a rack lost" : ""),
             cells);
}

void describeAlternatives(const planner::Answer& answer, Sheet& sheet) {
    std::vector<Sheet::Cell> fewer, policies;
    for (const planner::OneFewer& each : answer.oneFewer) {
        const Name pool = answer.best.problem->question->candidates[each.candidate].name;
        const double saving = answer.best.costPerHour - each.design.costPerHour;
        const bool isKnown = !each.design.isHopeless || !each.design.problem->isMetered;
        fewer.push_back({isKnown
                             ? qformat("{}: {} {}", pool, saving < 0 ? "adds" : "saves", spokenRate(std::abs(saving)))
                             : qstr(pool),
                         qstr(describe(each, answer.best)), each.design.meetsTargets ? Tone::Good : Tone::Muted});
    }
    for (const planner::PolicyVerdict& verdict : answer.policies)
        policies.push_back({qstr(nameOfPolicy(verdict.policy)), qstr(describe(verdict, answer.best)),
                            verdict.better ? Tone::Accent : Tone::Muted});
    addCells(sheet, "One node fewer", fewer);
    addCells(sheet, "Would a policy save hardware?", policies);
    if (!answer.notices.empty()) sheet.heading("Notices");
    for (const Notice& notice : answer.notices)
        sheet.text(qstr(toString(notice)), notice.severity == Severity::Info ? Tone::Muted : Tone::Warning);
}

} // namespace

std::string ListedDesign::title() const {
    return (policy.empty() ? "" : policy + ": ") + describeSizes(design);
}

Tone ListedDesign::tone() const {
    if (!policy.empty()) return Tone::Accent;
    return design.meetsTargets && design.isWithinLimits && !design.problem->leavesWorkOut ? Tone::Good : Tone::Warning;
}

std::vector<ListedDesign> choicesOf(const PlanRun& run) {
    std::vector<ListedDesign> choices;
    for (const planner::Design& design : run.designs())
        choices.push_back({design,
                           {},
                           run.answer() && design.sizes == run.answer()->best.sizes,
                           isOnFrontier(design, run.designs())});
    if (!run.answer()) return choices;
    for (const planner::PolicyVerdict& verdict : run.answer()->policies)
        if (verdict.better) choices.push_back({*verdict.better, nameOfPolicy(verdict.policy)});
    std::ranges::stable_sort(choices, {}, [](const ListedDesign& choice) { return choice.design.costPerHour; });
    return choices;
}

Sheet describeChoice(const ListedDesign& choice, const PlanRun& run) {
    Sheet sheet{qstr(choice.title()), billOf(choice.design)};
    describeTargets(choice.design, sheet);
    if (choice.isAnswer) describeAlternatives(*run.answer(), sheet);
    return sheet;
}

} // namespace stowage::views
