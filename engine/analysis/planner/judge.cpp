#include "engine/analysis/planner/judge.hpp"

#include "engine/analysis/planner/threads.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace stowage::analysis::planner {
namespace {

/// Added to a figure and its target, so that a target of 0 does not outweigh all others.
constexpr Duration kLeeway = std::chrono::minutes(1);
/// A run is hopeless once a figure passes both this, and its target by this factor.
constexpr Duration kHopelessWait = std::chrono::days(1);
constexpr int kHopelessFactor = 10;

std::int64_t millionths(double amount) {
    return std::llround(std::min(amount, 1e12) * 1e6);
}

void raise(WaitFigures& figures, const WaitFigures& to) {
    for (std::size_t i = 0; i < figures.size(); ++i) figures[i] = std::max(figures[i], to[i]);
}

} // namespace

std::optional<Rank> RankToBeat::get() const {
    const std::lock_guard lock(m_mutex);
    return m_rank;
}

bool RankToBeat::isBeatenBy(const Rank& rank) const {
    const std::lock_guard lock(m_mutex);
    return !m_rank || rank < *m_rank;
}

void RankToBeat::offer(const Rank& rank) {
    const std::lock_guard lock(m_mutex);
    if (!m_rank || rank < *m_rank) m_rank = rank;
}

Judge::Judge(ProblemPtr problem, TrialResults& results, Supervisor& supervisor)
    : m_problem(std::move(problem)), m_runner(*m_problem), m_bounds(*m_problem, m_runner), m_results(results),
      m_supervisor(supervisor) {}

std::vector<Judge::Case> Judge::casesOf(const Sizes& sizes) const {
    const Question& question = *m_problem->question;
    const Trial whole{sizes, question.quotas == Question::Quotas::None ? 0 : m_problem->gpusOf(sizes)};
    std::vector<Case> cases;
    for (std::size_t i = 0; question.rackLost && i < sizes.size(); ++i) {
        // A provider would replace nodes that are on demand.
        const Question::Candidate& candidate = question.candidates[i];
        if (sizes[i] == 0 || candidate.terms == Question::Terms::OnDemand) continue;
        cases.push_back({whole, candidate.name.str()});
        cases.back().trial.sizes[i] = std::max(0, sizes[i] - candidate.nodesPerRack);
    }
    for (int rack = 0; rack < std::ssize(m_problem->ownRacks); ++rack)
        cases.push_back({{sizes, whole.quotaGpus, rack}, m_problem->ownRacks[rack].name.str()});
    cases.push_back({whole});
    std::ranges::stable_sort(cases, {}, [this](const Case& each) { return m_bounds.headroom(each.trial.sizes); });
    return cases;
}

std::vector<Judge::Case> Judge::withSeeds(std::span<const Case> cases) const {
    std::vector<Case> runs;
    for (const Case& each : cases)
        for (int seed = 0; seed < m_problem->question->seeds; ++seed) runs.emplace_back(each).trial.seed = seed;
    return runs;
}

double Judge::headroomOf(const Sizes& sizes) const {
    return m_bounds.headroom(casesOf(sizes).front().trial.sizes);
}

std::vector<double> Judge::strainsOf(const WaitFigures& figures) const {
    std::vector<double> strains;
    for (std::size_t i = 0; i < figures.size(); ++i)
        strains.push_back(figures[i] >= kNever
                              ? std::numeric_limits<double>::infinity()
                              : toSeconds(figures[i] + kLeeway) / toSeconds(m_problem->targets[i] + kLeeway));
    std::ranges::sort(strains, std::greater());
    return strains;
}

Rank Judge::rankOf(const Sizes& sizes, const WaitFigures& figures, std::int64_t meteredCosts,
                   std::size_t design) const {
    const Question& question = *m_problem->question;
    Rank rank{0, strainsOf(figures), millionths(m_problem->fixedCostOf(sizes)) + meteredCosts / question.seeds, design};
    if (question.mostCostPerHour)
        rank.overspend = std::max<std::int64_t>(0, rank.cost - millionths(*question.mostCostPerHour));
    if (question.goal == Question::Goal::Cheapest)
        for (double& strain : rank.strains) strain = std::max(strain, 1.0);
    return rank;
}

Rank Judge::rankOf(std::size_t design, const std::vector<Case>& runs, const std::vector<TrialOutcome>& outcomes) const {
    WaitFigures worst(m_problem->targets.size());
    std::int64_t meteredCosts = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        raise(worst, outcomes[i].figures);
        if (runs[i].loss.empty()) meteredCosts += outcomes[i].meteredCost;
    }
    return rankOf(m_problem->sizesOf(design), worst, meteredCosts, design);
}

Judge::Prospect Judge::prospectOf(std::size_t design, const Rank& bar) const {
    const Sizes sizes = m_problem->sizesOf(design);
    if (!m_problem->isWithinLimits(sizes)) return Prospect::PastLimits;
    WaitFigures certain(m_problem->targets.size());
    if (!(rankOf(sizes, certain, 0, design) < bar)) return Prospect::Dearer;
    for (const Case& each : casesOf(sizes)) {
        if (bar.meetsAll() && m_bounds.mustMiss(each.trial.sizes)) return Prospect::Bounded;
        raise(certain, m_bounds.certainFigures(each.trial.sizes));
    }
    return rankOf(sizes, certain, 0, design) < bar ? Prospect::Open : Prospect::Bounded;
}

std::vector<TrialOutcome> Judge::knownOutcomes(const std::vector<Case>& runs) const {
    std::vector<TrialOutcome> outcomes;
    for (const Case& each : runs) {
        outcomes.push_back(m_results.find(each.trial).value_or(TrialOutcome{WaitFigures(m_problem->targets.size())}));
        if (!m_supervisor.isExhaustive()) raise(outcomes.back().figures, m_bounds.certainFigures(each.trial.sizes));
    }
    return outcomes;
}

TrialOutcome Judge::run(const Trial& trial, const std::function<bool(const TrialOutcome&)>& goesOn) {
    m_supervisor.throwIfCancelled();
    TrialOutcome outcome = m_runner.run(trial, [&](const TrialOutcome& soFar) {
        m_supervisor.throwIfCancelled();
        return goesOn(soFar);
    });
    m_results.record(trial, outcome);
    m_supervisor.countRun();
    return outcome;
}

void Judge::judge(std::size_t design, RankToBeat& bar) {
    std::vector<Case> cases = casesOf(m_problem->sizesOf(design));
    // Where the bill is metered, most designs lose on that, and it is the whole design's.
    if (m_problem->isMetered) std::ranges::stable_sort(cases, {}, [](const Case& each) { return !each.loss.empty(); });
    const std::vector<Case> runs = withSeeds(cases);
    const auto seeds = static_cast<std::size_t>(m_problem->question->seeds);
    for (std::size_t turn = 0; turn < runs.size(); ++turn) {
        // Each run has another case and another seed than the last, whichever of them the design fails on.
        const std::size_t which = turn % cases.size();
        const std::size_t i = m_problem->isMetered ? turn : which * seeds + (turn / cases.size() + which) % seeds;
        std::vector<TrialOutcome> outcomes = knownOutcomes(runs);
        if (outcomes[i].isComplete) continue;
        const auto mayWin = [&](const TrialOutcome& soFar) {
            raise(outcomes[i].figures, soFar.figures);
            outcomes[i].meteredCost = std::max(outcomes[i].meteredCost, soFar.meteredCost);
            return m_supervisor.isExhaustive() || bar.isBeatenBy(rankOf(design, runs, outcomes));
        };
        if (!mayWin(outcomes[i]) || !run(runs[i].trial, mayWin).isComplete) return;
    }
    recall(design, bar);
}

void Judge::recall(std::size_t design, RankToBeat& bar) const {
    const std::vector<Case> runs = withSeeds(casesOf(m_problem->sizesOf(design)));
    const std::vector<TrialOutcome> outcomes = knownOutcomes(runs);
    if (std::ranges::all_of(outcomes, &TrialOutcome::isComplete)) bar.offer(rankOf(design, runs, outcomes));
}

bool Judge::isHopeless(const WaitFigures& figures) const {
    for (std::size_t i = 0; i < figures.size(); ++i)
        if (figures[i] > std::max(kHopelessWait, kHopelessFactor * m_problem->targets[i])) return true;
    return false;
}

/// What it gives must not depend on what the results happens to hold, so a hopeless run is always stopped afresh.
TrialOutcome Judge::observe(const Trial& trial, Depth depth) {
    const auto goesOn = [&](const TrialOutcome& soFar) { return depth == Depth::Whole || !isHopeless(soFar.figures); };
    if (const std::optional<TrialOutcome> known = m_results.find(trial); known && known->isComplete && goesOn(*known))
        return *known;
    TrialOutcome outcome = run(trial, goesOn);
    if (!outcome.isComplete) raise(outcome.figures, m_bounds.certainFigures(trial.sizes));
    return outcome;
}

Design Judge::measure(const Sizes& sizes, Depth depth) {
    std::vector<Case> cases = casesOf(sizes);
    // The first round is the hardest case, and the whole design if its bill has to be read.
    std::size_t firstRound = depth == Depth::Whole ? cases.size() : 1;
    if (m_problem->isMetered && firstRound < cases.size() && !cases.front().loss.empty()) {
        std::stable_partition(cases.begin() + 1, cases.end(), [](const Case& each) { return each.loss.empty(); });
        firstRound = 2;
    }
    std::vector<Case> runs;
    std::vector<TrialOutcome> outcomes;
    Design design;
    for (const std::size_t upTo : {firstRound, cases.size()}) {
        const std::size_t done = runs.size();
        runs = withSeeds(std::span(cases).first(upTo));
        outcomes.resize(runs.size());
        runInOrder(runs.size() - done,
                   [&](std::size_t i) { outcomes[done + i] = observe(runs[done + i].trial, depth); });
        design = describe(sizes, runs, outcomes);
        if (!design.meetsTargets) break;
    }
    return design;
}

Notices Judge::noticesOf(const Sizes& sizes) const {
    const auto goesOn = [this](const TrialOutcome&) {
        m_supervisor.throwIfCancelled();
        return true;
    };
    Notices notices;
    m_runner.run({sizes, m_problem->gpusOf(sizes)}, goesOn, &notices);
    return notices;
}

Design Judge::describe(const Sizes& sizes, const std::vector<Case>& runs,
                       const std::vector<TrialOutcome>& outcomes) const {
    const Question& question = *m_problem->question;
    std::vector<WaitFigures> bySeed(static_cast<std::size_t>(question.seeds), WaitFigures(m_problem->targets.size()));
    std::vector<std::int64_t> costs(bySeed.size());
    Design design{m_problem, sizes};
    // A loss is named only if it did worse than the whole design.
    std::pair<std::vector<double>, bool> worst;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        raise(bySeed[runs[i].trial.seed], outcomes[i].figures);
        if (runs[i].loss.empty()) costs[runs[i].trial.seed] = outcomes[i].meteredCost;
        design.isHopeless |= !outcomes[i].isComplete;
        const auto own = std::pair(strainsOf(outcomes[i].figures), runs[i].loss.empty());
        if (own <= worst) continue;
        worst = own;
        design.worstLoss = runs[i].loss;
    }
    design.meetsTargets = worst.first.front() <= 1;
    for (std::size_t target = 0; target < m_problem->targets.size(); ++target) {
        Range<Duration>& range = design.figures.emplace_back(Range<Duration>{kNever, Duration{0}});
        for (const WaitFigures& figures : bySeed)
            range = {std::min(range.least, figures[target]), std::max(range.most, figures[target])};
    }
    const double fixed = m_problem->fixedCostOf(sizes);
    const auto withFixed = [fixed](std::int64_t metered) { return fixed + static_cast<double>(metered) / 1e6; };
    const std::int64_t metered = std::accumulate(costs.begin(), costs.end(), std::int64_t{0});
    design.costPerHour = withFixed(metered / question.seeds);
    design.costRange = {withFixed(std::ranges::min(costs)), withFixed(std::ranges::max(costs))};
    design.isWithinLimits = m_problem->isWithinLimits(sizes) && rankOf(sizes, bySeed[0], metered, 0).overspend == 0;
    return design;
}

} // namespace stowage::analysis::planner
