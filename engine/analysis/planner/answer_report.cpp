#include "engine/analysis/planner/answer_report.hpp"

#include "engine/analysis/planner/design_document.hpp"
#include "engine/analysis/planner/wording.hpp"
#include "engine/analysis/reports/json_fields.hpp"
#include "engine/analysis/reports/text_table.hpp"
#include "engine/core/json_writer.hpp"
#include "engine/core/left_out.hpp"
#include "engine/core/text.hpp"

#include <numeric>

namespace stowage::analysis::planner {
namespace {

std::vector<std::size_t> indexes(std::size_t count) {
    std::vector<std::size_t> all(count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

std::string_view termsOf(const Question::Candidate& candidate) {
    return Question::kTermsNames[static_cast<std::size_t>(candidate.terms)];
}

std::string_view nameOf(Question::Policy policy) {
    return Question::kPolicyNames[static_cast<std::size_t>(policy)];
}

std::string money(double amount) {
    return fmt::format("{:.2f}", amount);
}

std::string billOf(const Design& design) {
    const Problem& problem = *design.problem;
    const std::string least = money(design.costRange.least), most = money(design.costRange.most);
    const double kilowatts = problem.kilowattsOf(design.sizes);
    return fmt::format("{} an hour{}, {:.0f} over {}{}", money(design.costPerHour),
                       least == most ? "" : fmt::format(" ({} to {})", least, most),
                       design.costPerHour * toSeconds(problem.horizon) / 3600, formatDuration(problem.horizon),
                       kilowatts > 0 ? fmt::format(", {:g} kW", kilowatts) : "");
}

std::string poolTable(const Design& design) {
    const Problem& problem = *design.problem;
    std::vector<TextRow> rows{{"POOL", "MACHINE", "TERMS", "NODES", "GPUS", "PRICE/H"}};
    for (std::size_t i = 0; i < design.sizes.size(); ++i) {
        const Question::Candidate& candidate = problem.question->candidates[i];
        rows.push_back({candidate.name.str(), candidate.machine.str(), std::string(termsOf(candidate)),
                        std::to_string(design.sizes[i]), std::to_string(design.sizes[i] * problem.supplies[i].gpus),
                        money(candidate.pricePerHour)});
    }
    return tabulate(std::move(rows));
}

std::string targetTable(const Design& design, const char* yes) {
    const Problem& problem = *design.problem;
    std::vector<TextRow> rows{
        {"TARGET", "AT MOST",
         fmt::format("ON {} SEED{}{}", problem.question->seeds, problem.question->seeds > 1 ? "S" : "",
                     problem.question->rackLost ? ", ANY RACK LOST" : ""),
         "MET"}};
    for (std::size_t i = 0; i < design.figures.size(); ++i)
        rows.push_back({targetName(*problem.question, i), formatDuration(problem.targets[i]), describeFigure(design, i),
                        design.figures[i].most <= problem.targets[i] ? yes : "no"});
    return tabulate(std::move(rows));
}

class AnswerWriter {
public:
    AnswerWriter(const Answer& answer, std::string& out)
        : m_answer(answer), m_leavesWorkOut(!leftOutAmong(answer.notices).empty()), m_json(out) {}

    void write() {
        const Design& best = m_answer.best;
        const Problem& problem = *best.problem;
        m_json.object([&] {
            m_json.field("apiVersion", "stowage/v1");
            m_json.field("kind", "PlanReport");
            m_json.field("summary", fmt::format("{}: {}", headlineOf(m_answer), describeSizes(best)));
            m_json.field("horizon", problem.horizon);
            m_json.field("seeds", problem.question->seeds);
            m_json.key("answer").object([&] { fields(best); });
            m_json.key("search").object([&] { fields(m_answer.tally); });
            writeObjects(m_json, "oneFewer", m_answer.oneFewer, [&](const OneFewer& fewer) {
                m_json.field("pool", problem.question->candidates[fewer.candidate].name);
                fields(fewer.design);
            });
            writeObjects(m_json, "policies", m_answer.policies, [&](const PolicyVerdict& verdict) { fields(verdict); });
            writeObjects(m_json, "designs", m_answer.measured, [&](const Design& design) {
                fields(design);
                m_json.field("onFrontier", isOnFrontier(design, m_answer.measured));
            });
            m_json.field("manifests", exportDesign(problem.document, problem, best.sizes));
            writeNotices(m_json, m_answer.notices);
        });
    }

private:
    void fields(const Design& design) {
        const Problem& problem = *design.problem;
        const auto unlessNever = [](Duration figure) { return figure < kNever ? std::optional(figure) : std::nullopt; };
        m_json.key("nodes").object([&] {
            for (std::size_t i = 0; i < design.sizes.size(); ++i)
                m_json.field(problem.question->candidates[i].name.view(), design.sizes[i]);
        });
        m_json.field("gpus", problem.gpusOf(design.sizes));
        m_json.field("kilowatts", problem.kilowattsOf(design.sizes));
        m_json.field("costPerHour", design.costPerHour);
        m_json.field("leastCostPerHour", design.costRange.least);
        m_json.field("mostCostPerHour", design.costRange.most);
        m_json.field("meetsTargets", design.meetsTargets && !m_leavesWorkOut);
        m_json.field("withinLimits", design.isWithinLimits);
        m_json.field("hopeless", design.isHopeless);
        m_json.field("verdict", verdictOf(design));
        writeObjects(m_json, "targets", indexes(design.figures.size()), [&](std::size_t i) {
            m_json.field("name", targetName(*problem.question, i));
            m_json.field("target", problem.targets[i]);
            m_json.field("least", unlessNever(design.figures[i].least));
            m_json.field("most", unlessNever(design.figures[i].most));
        });
    }

    void fields(const DesignCounts& tally) {
        m_json.field("proven", tally.untried == 0);
        m_json.field("designs", tally.designs);
        m_json.field("simulated", tally.simulated);
        m_json.field("bounded", tally.bounded);
        m_json.field("dearer", tally.dearer);
        m_json.field("pastLimits", tally.pastLimits);
        m_json.field("untried", tally.untried);
    }

    void fields(const PolicyVerdict& verdict) {
        m_json.field("policy", nameOf(verdict.policy));
        m_json.field("tried", verdict.whyNotTried.empty());
        m_json.field("verdict", describe(verdict, m_answer.best));
        m_json.key("better");
        if (!verdict.better) return m_json.value(std::nullopt);
        m_json.object([&] {
            fields(*verdict.better);
            m_json.field("manifests", exportDesign(m_answer.best.problem->document, *verdict.better->problem,
                                                   verdict.better->sizes));
        });
    }

    const Answer& m_answer;
    bool m_leavesWorkOut;
    JsonWriter m_json;
};

} // namespace

std::string textReport(const Answer& answer) {
    const Design& best = answer.best;
    std::string text = fmt::format("{}: {}.\nIt costs {}.\n{}\n\n", headlineOf(answer), printable(describeSizes(best)),
                                   billOf(best), describe(answer.tally));
    const std::string leftOut = describeLeftOut(answer.notices);
    if (!leftOut.empty()) text += leftOut + "\n\n";
    const char* const yes = leftOut.empty() ? "yes" : "not known";
    text += poolTable(best) + targetTable(best, yes);

    std::vector<TextRow> fewer{{"ONE NODE FEWER", "SAVES/H", "RESULT"}}, policies{{"POLICY", "RESULT"}},
        frontier{{"FRONTIER", "COST/H", "WORST P95 WAIT", "MEETS TARGETS"}};
    for (const auto& [candidate, design] : answer.oneFewer)
        fewer.push_back(
            {best.problem->question->candidates[candidate].name.str(),
             design.isHopeless && best.problem->isMetered ? "not known" : money(best.costPerHour - design.costPerHour),
             describe(OneFewer{candidate, design}, best)});
    for (const PolicyVerdict& verdict : answer.policies)
        policies.push_back({std::string(nameOf(verdict.policy)), describe(verdict, best)});
    for (const Design& design : answer.measured)
        if (isOnFrontier(design, answer.measured) || design.sizes == best.sizes)
            frontier.push_back({describeSizes(design), money(design.costPerHour), describe(design.wait()),
                                design.meetsTargets ? yes : "no"});
    text += tabulate(std::move(fewer)) + tabulate(std::move(policies)) + tabulate(std::move(frontier));
    for (const Notice& notice : answer.notices)
        text += fmt::format("{}: {}\n", toString(notice.severity), printable(toString(notice)));
    if (text.ends_with("\n\n")) text.pop_back();
    return text;
}

std::string jsonReport(const Answer& answer) {
    std::string text;
    AnswerWriter(answer, text).write();
    return text + "\n";
}

} // namespace stowage::analysis::planner
