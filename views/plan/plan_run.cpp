#include "views/plan/plan_run.hpp"

#include "engine/analysis/planner/planner.hpp"
#include "views/session/hand_over.hpp"

#include <algorithm>

namespace stowage::views {

PlanRun::~PlanRun() {
    for (Task& task : m_tasks) task.isCancelled = true;
    m_tasks.clear();
}

void PlanRun::start(const manifest::Document& document) {
    clear();
    m_tasks.remove_if([](const Task& task) { return task.hasEnded.load(); });
    m_document = document;
    m_isRunning = true;
    m_progress = {"Reading the demand"};
    Task& task = m_tasks.emplace_back();
    task.thread = std::jthread([this, &task, document, number = m_number] {
        search(document, task, number);
        task.hasEnded = true;
    });
    Q_EMIT changed();
}

void PlanRun::stop() {
    ++m_number;
    for (Task& task : m_tasks) task.isCancelled = true;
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

void PlanRun::post(int number, std::function<void()> work) {
    const auto unlessStopped = [this, number, work = std::move(work)] {
        if (number == m_number) work();
    };
    handOver(this, unlessStopped);
}

void PlanRun::add(const planner::Design& design) {
    std::erase_if(m_designs, [&design](const planner::Design& other) { return other.sizes == design.sizes; });
    m_designs.insert(std::ranges::upper_bound(m_designs, design.costPerHour, {}, &planner::Design::costPerHour),
                     design);
    Q_EMIT changed();
}

void PlanRun::search(const manifest::Document& document, Task& task, int number) {
    const planner::Supervision supervision{
        .cancelled = &task.isCancelled,
        .onProgress =
            [this, number](const planner::Progress& progress) {
                post(number, [this, progress] {
                    m_progress = progress;
                    Q_EMIT progressed();
                });
            },
        .onDesign = [this, number](const planner::Design& design) { post(number, [this, design] { add(design); }); }};
    const manifest::Read<planner::ProblemPtr> problem = planner::poseProblem(document, {});
    const std::optional<planner::Answer> answer = problem ? solve(*problem, supervision) : std::nullopt;
    post(number, [this, problem, answer] {
        m_isRunning = false;
        m_answer = answer;
        if (answer) m_designs = answer->measured;
        if (!problem) m_faults = problem.error();
        Q_EMIT changed();
    });
}

} // namespace stowage::views
