#include "views/plan/plan_run.hpp"

#include "engine/analysis/planner/planner.hpp"

#include <algorithm>

namespace stowage::views {

void PlanRun::start(const manifest::Document& document) {
    clear();
    m_document = document;
    m_isRunning = true;
    m_progress = {"Reading the demand"};
    m_jobs.post([this, document](const RunningJob& job) { return search(document, job); });
    Q_EMIT changed();
}

void PlanRun::stop() {
    m_jobs.dropAll();
    m_wasStopped |= std::exchange(m_isRunning, false);
    Q_EMIT changed();
}

void PlanRun::clear() {
    m_isRunning = m_wasStopped = false;
    m_document = {};
    m_designs.clear();
    m_answer.reset();
    m_faults.clear();
    stop();
}

void PlanRun::add(const planner::Design& design) {
    std::erase_if(m_designs, [&design](const planner::Design& other) { return other.sizes == design.sizes; });
    m_designs.insert(std::ranges::upper_bound(m_designs, design.costPerHour, {}, &planner::Design::costPerHour),
                     design);
    Q_EMIT changed();
}

JobQueue::Reply PlanRun::search(const manifest::Document& document, const RunningJob& job) {
    const planner::Supervision supervision{
        .cancelled = &job.cancelFlag(),
        .onProgress =
            [this, &job](const planner::Progress& progress) {
                job.report([this, progress] {
                    m_progress = progress;
                    Q_EMIT progressed();
                });
            },
        .onDesign = [this, &job](const planner::Design& design) { job.report([this, design] { add(design); }); }};
    const manifest::Read<planner::ProblemPtr> problem = planner::poseProblem(document, {});
    const std::optional<planner::Answer> answer = problem ? solve(*problem, supervision) : std::nullopt;
    return [this, problem, answer] {
        m_isRunning = false;
        m_answer = answer;
        if (answer) m_designs = answer->measured;
        if (!problem) m_faults = problem.error();
        Q_EMIT changed();
    };
}

} // namespace stowage::views
