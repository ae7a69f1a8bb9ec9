#include "engine/analysis/planner/trial.hpp"

#include "engine/analysis/figures/pool_accounts.hpp"
#include "engine/analysis/planner/design_document.hpp"
#include "engine/analysis/planner/wording.hpp"
#include "engine/simulation/assessment.hpp"
#include "engine/simulation/simulation.hpp"

#include "engine/simulation/obstacles.hpp"
#include <algorithm>
#include <cmath>

namespace stowage::analysis::planner {
namespace {

constexpr int kLooksPerHorizon = 400;

std::int64_t meteredCostOf(const Problem& problem, const simulation::Simulation& simulation) {
    if (!problem.isMetered) return 0;
    double cost = 0;
    for (const PoolAccount& account : listPools(simulation.world()))
        if (!problem.fixedPools.contains(account.now.pool)) cost += account.cost;
    return std::llround(cost * 3600 / toSeconds(problem.horizon) * 1e6);
}

/// A percentile can hide them, and a design that serves nothing is the cheapest of those that all miss.
Notice neverServed(const Problem& problem, const Sizes& sizes, const controllers::World& world,
                   const std::vector<cluster::WorkloadId>& unserved) {
    const cluster::Cluster& cluster = world.cluster;
    const cluster::WorkloadId first = unserved.front();
    const cluster::ConditionPtr why = simulation::Obstacles(world).behind(simulation::assess(cluster, first));
    return {.severity = Severity::Warning,
            .message =
                fmt::format("with {}, {} never served, such as {}: {}", describeSizes(problem, sizes),
                            unserved.size() == 1 ? "1 workload is" : fmt::format("{} workloads are", unserved.size()),
                            toString(cluster[first].object->key), why->plainly())};
}

} // namespace

TrialRunner::TrialRunner(const Problem& problem) : m_problem(problem) {
    const manifest::Document document = documentOf(problem, Sizes(problem.pools.size(), 1));
    for (int seed = 0; seed < problem.question->seeds; ++seed) {
        const auto runInput = simulation::makeRunInput(document, problem.optionsFor(seed)).value();
        const std::vector<Ask> asks = takeCensus(*runInput, *problem.question, problem.horizon);
        m_seeds.push_back({runInput, asks, WaitWatch(asks, problem.targets.size())});
    }
}

std::shared_ptr<simulation::RunInput> TrialRunner::runInputOf(const Trial& trial) const {
    const auto runInput = std::make_shared<simulation::RunInput>(*m_seeds[trial.seed].runInput);
    std::map<api::ObjectKey, api::ObjectPtr> own;
    for (const Question::Candidate& candidate : m_problem.question->candidates) own[poolKeyOf(candidate)] = nullptr;
    for (const manifest::ManifestPtr& made : objectsOf(m_problem, trial.sizes, trial.quotaGpus))
        own[made->key] = made->object;
    auto later = runInput->agenda.begin();
    for (; later != runInput->agenda.end() && (*later)->at == Time{0}; ++later) {
        const auto item = std::make_shared<simulation::AgendaItem>(**later);
        *later = item;
        for (api::ObjectPtr& object : item->objects)
            if (auto replacement = own.extract(object->key)) object = replacement.mapped();
        std::erase(item->objects, nullptr);
    }
    for (const Name node : trial.lostOwnRack < 0 ? std::vector<Name>() : m_problem.ownRacks[trial.lostOwnRack].nodes) {
        const api::TimelineEntry drain{.action = api::TimelineEntry::Action::Drain, .node = node};
        later = runInput->agenda.insert(later, std::make_shared<simulation::AgendaItem>(simulation::AgendaItem{
                                                   Time{0}, {}, std::make_shared<api::TimelineEntry>(drain)})) +
                1;
    }
    // With nothing to order or remove it would only look.
    if (!m_problem.needsAutoscaler) runInput->settings.autoscaling.model = api::Autoscaling::Model::None;
    return runInput;
}

TrialOutcome TrialRunner::run(const Trial& trial, const std::function<bool(const TrialOutcome&)>& goesOn,
                              Notices* notices) const {
    const Problem& problem = m_problem;
    const std::shared_ptr<simulation::RunInput> runInput = runInputOf(trial);
    runInput->settings.isUnread = !notices;
    simulation::Simulation simulation(runInput);
    WaitWatch watch = m_seeds[trial.seed].watch;
    // Work that waits at the horizon is followed for as long again, and at least until it has missed its target.
    const Time horizon = problem.horizon;
    const Time end = horizon + std::max(horizon, std::ranges::max(problem.targets) + std::chrono::minutes(1));
    const Duration stride = std::max<Duration>(horizon / kLooksPerHorizon, std::chrono::seconds(1));

    TrialOutcome outcome;
    for (Time lookAt{0};;) {
        while (simulation.step()) {
        }
        watch.look(simulation.cluster(), simulation.now());
        const Time now = simulation.now(), next = simulation.nextWake();
        const bool isOver = now >= horizon && (!watch.anyWaits() || next > end);
        // Past the horizon too, or work that is put off until then would be free.
        if (isOver || now >= lookAt) outcome.meteredCost = meteredCostOf(problem, simulation);
        if (isOver) break;
        if (now >= lookAt) {
            outcome.figures = watch.soFar(now);
            if (!goesOn(outcome)) return outcome;
            lookAt = now + stride;
        }
        simulation.moveClockTo(now < horizon ? std::min(next, horizon) : next);
    }
    outcome.figures = watch.atEnd();
    outcome.isComplete = true;
    if (!notices) return outcome;
    simulation.reword();
    *notices = simulation.notices();
    if (const std::vector<cluster::WorkloadId> unserved = watch.stillWaiting(); !unserved.empty())
        notices->push_back(neverServed(problem, trial.sizes, simulation.world(), unserved));
    return outcome;
}

} // namespace stowage::analysis::planner
