#include "engine/analysis/planner/search.hpp"

#include "engine/analysis/planner/threads.hpp"

#include <algorithm>

namespace stowage::analysis::planner {
namespace {

/// How much more headroom each scouting step has, at first.
constexpr double kFirstStride = 1.12;
/// For the ladder alone: the part of the time for which a node on demand is expected to be paid.
constexpr double kOnDemandUse = 0.6;

double likelyCostOf(const Problem& problem, const Sizes& sizes) {
    double cost = problem.fixedCostOf(sizes);
    for (std::size_t i = 0; i < sizes.size(); ++i)
        if (const auto& candidate = problem.question->candidates[i]; candidate.terms == Question::Terms::OnDemand)
            cost += kOnDemandUse * sizes[i] * candidate.pricePerHour;
    return cost;
}

} // namespace

Search::Search(ProblemPtr problem, TrialResults& results, Supervisor& supervisor, std::optional<Rank> bar)
    : m_problem(problem), m_supervisor(supervisor), m_judge(std::move(problem), results, supervisor),
      m_bar(std::move(bar)), m_isTried(m_problem->designCount()) {
    for (std::size_t design = 0; design < m_isTried.size(); ++design)
        m_headroom.push_back(m_judge.headroomOf(m_problem->sizesOf(design)));
    buildLadder();
}

void Search::buildLadder() {
    std::vector<std::tuple<double, double, std::size_t>> designs;
    for (std::size_t design = 0; design < m_headroom.size(); ++design)
        if (const Sizes sizes = m_problem->sizesOf(design); m_problem->isWithinLimits(sizes))
            designs.emplace_back(likelyCostOf(*m_problem, sizes), -m_headroom[design], design);
    std::ranges::sort(designs);
    for (const auto& [cost, tightness, design] : designs)
        if (m_ladder.empty() || m_headroom[design] > m_headroom[m_ladder.back()]) m_ladder.push_back(design);
}

std::vector<Design> Search::scout() {
    m_supervisor.beginStage("Trying likely designs", 0);
    const std::size_t top = m_ladder.size() - 1;
    const auto rungWith = [&](double headroom) {
        const auto rung =
            std::ranges::lower_bound(m_ladder, headroom, {}, [&](std::size_t d) { return m_headroom[d]; });
        return std::min(top, static_cast<std::size_t>(rung - m_ladder.begin()));
    };
    std::vector<Design> measured;
    const auto meets = [&](std::size_t rung, Judge::Depth depth) {
        const std::size_t design = m_ladder[rung];
        measured.push_back(m_judge.measure(m_problem->sizesOf(design), depth));
        m_supervisor.show(measured.back());
        if (measured.back().meetsTargets || depth == Judge::Depth::Whole) {
            m_judge.recall(design, m_bar);
            m_isTried[design] = true;
        }
        return measured.back().meetsTargets;
    };

    // From where the GPUs just match the work, it strides up or down until the verdict changes.
    std::size_t rung = rungWith(1);
    const bool goesDown = meets(rung, Judge::Depth::UntilItMisses);
    for (double stride = kFirstStride; goesDown ? rung > 0 : rung < top; stride *= kFirstStride) {
        const double headroom = m_headroom[m_ladder[rung]];
        rung = goesDown ? std::min(rung - 1, rungWith(headroom / stride))
                        : std::max(rung + 1, rungWith(headroom * stride));
        if (meets(rung, Judge::Depth::UntilItMisses) != goesDown) break;
    }
    if (!m_bar.get()) {
        measured.pop_back();
        meets(top, Judge::Depth::Whole);
    }
    return measured;
}

std::vector<std::size_t> Search::contenders() const {
    const Rank bar = best();
    std::vector<std::size_t> designs;
    for (std::size_t design = 0; design < m_headroom.size(); ++design)
        if (m_supervisor.isExhaustive() ? m_problem->isWithinLimits(m_problem->sizesOf(design))
                                        : m_judge.prospectOf(design, bar) == Judge::Prospect::Open)
            designs.push_back(design);
    std::ranges::stable_sort(designs, std::greater(), [this](std::size_t design) { return m_headroom[design]; });
    return designs;
}

void Search::sweep(const std::string& stage, Shard shard) {
    std::vector<std::size_t> designs = contenders();
    if (!m_supervisor.isExhaustive())
        designs.resize(std::min<std::size_t>(designs.size(), m_problem->question->effort));
    for (const std::size_t design : designs) m_isTried[design] = true;
    // Cheapest first, so that the first to meet the targets rules out all the rest.
    if (m_problem->question->goal == Question::Goal::Cheapest && best().meetsAll() && !m_problem->isMetered)
        std::ranges::stable_sort(designs, {},
                                 [this](std::size_t d) { return m_problem->fixedCostOf(m_problem->sizesOf(d)); });
    std::erase_if(designs, [shard](std::size_t design) {
        return mixHash(0, design) % static_cast<std::uint64_t>(shard.count) != static_cast<std::uint64_t>(shard.index);
    });

    m_supervisor.beginStage(stage, designs.size());
    for (const std::size_t design : designs) m_judge.recall(design, m_bar);
    runInOrder(designs.size(), [&](std::size_t i) {
        m_supervisor.throwIfCancelled();
        if (m_supervisor.isExhaustive() || m_judge.prospectOf(designs[i], best()) == Judge::Prospect::Open)
            m_judge.judge(designs[i], m_bar);
        m_supervisor.countDone();
    });
}

DesignCounts Search::tally() const {
    const Rank bar = best();
    DesignCounts tally{static_cast<int>(m_headroom.size())};
    for (std::size_t design = 0; design < m_headroom.size(); ++design) {
        const bool isAnswer = design == bar.design && m_isTried[design];
        switch (isAnswer ? Judge::Prospect::Open : m_judge.prospectOf(design, bar)) {
        case Judge::Prospect::PastLimits: ++tally.pastLimits; break;
        case Judge::Prospect::Dearer: ++tally.dearer; break;
        case Judge::Prospect::Bounded: ++tally.bounded; break;
        case Judge::Prospect::Open: ++(m_isTried[design] ? tally.simulated : tally.untried);
        }
    }
    return tally;
}

} // namespace stowage::analysis::planner
