#include "engine/controllers/volcano/job_trial.hpp"

namespace stowage::controllers::volcano {

JobTrial::JobTrial(Session& session, Job& job, std::vector<SubJobProgress>& sheets, TaskNotes* notes)
    : m_session(session), m_state(session.state), m_job(job), m_sheets(sheets), m_notes(notes) {
    sheets.resize(job.subJobs.size());
    if (notes) notes->tasks.resize(job.tasks.size());
}

bool JobTrial::runUntilItPlaces(Statement& statement) {
    while (run(statement)) {
        if (!statement.steps().empty()) return true;
        if (!isReady(m_state, m_job)) break;
    }
    return false;
}

bool JobTrial::run(Statement& statement) {
    if (!hasTasksLeft()) return false;
    if (TopologyRules::applyTo(m_state, m_job)) return searchForJob(statement);
    return placeTasks(0, m_sheets.front(), topology::HyperTree::kTop, statement);
}

bool JobTrial::hasTasksLeft() {
    for (int subJob = 0; subJob < std::ssize(m_sheets); ++subJob)
        if (nextTask(subJob, m_sheets[subJob])) return true;
    return false;
}

Task* JobTrial::nextTask(int subJob, SubJobProgress& sheet) {
    const std::vector<int>& tasks = m_job.subJobs[subJob].tasks;
    for (; !sheet.isDone && sheet.next < tasks.size(); ++sheet.next)
        if (Task& task = m_job.tasks[tasks[sheet.next]]; task.isWaiting() && !task.isBestEffort) return &task;
    return nullptr;
}

bool JobTrial::placeTasks(int index, SubJobProgress& sheet, int branch, Statement& statement) {
    const SubJob& subJob = m_job.subJobs[index];
    const Fabric& fabric = *m_state.fabric;
    int anchor = subJob.anchor;
    m_misfits.clear();
    m_failedNodesOfRole.clear();
    while (Task* task = nextTask(index, sheet)) {
        ++sheet.next;
        TaskNotes::Note* note = noteOf(*task);
        if (const auto veto = vetoOfTask(m_state, m_session.world.cluster, m_job, *task)) {
            if (note) note->veto = veto;
            continue;
        }
        const bool roleHasFailed = std::ranges::count(sheet.failedRoles, task->role) > 0;
        if (roleHasFailed && !m_job.roles[task->role].name.empty()) {
            if (note) note->followedFailure = true;
            continue;
        }
        if (!placeTask(*task, branch, anchor, statement)) {
            if (!roleHasFailed) sheet.failedRoles.push_back(task->role);
            if (isWorthGoingOn(subJob, sheet)) continue;
            break;
        }
        anchor = fabric.tree.commonAncestor(anchor, leafOf(fabric, task->node));
        if (isReady(m_state, m_job, subJob)) break;
    }
    return isReady(m_state, m_job, subJob) || isPipelined(m_state, m_session.world.now, m_job, subJob);
}

bool JobTrial::placeTask(Task& task, int branch, int anchor, Statement& statement) {
    TaskNotes::Note* note = noteOf(task);
    if (!note && m_session.world.cluster[task.pod].nominated) m_state.preFiltered.insert(task.pod);
    const auto known = std::ranges::find(m_misfits, task.kind, &decltype(m_misfits)::value_type::first);
    if (known != m_misfits.end()) {
        if (note) note->failure = known->second;
        return false;
    }
    // What rules a node out for a plain pod goes on doing so.
    const bool caches =
        m_state.policy->cachesFitErrors && !m_job.roles[task.role].name.empty() && !m_state.kinds[task.kind].isPlain;
    NodeChoice choice(m_session.world, m_state, m_job, task, caches ? &m_failedNodesOfRole[task.role] : nullptr);
    const cluster::NodeId node = choice.choose(branch, anchor);
    if (!node) {
        if (note) note->failure = std::make_shared<const FitFailure>(choice.diagnose(branch));
        if (m_state.kinds[task.kind].isPlain && m_session.world.cluster.podsWithAffinity().empty() && !m_state.plain)
            m_misfits.emplace_back(task.kind, note ? note->failure : nullptr);
        return false;
    }
    if (m_state.room.fitsNow(node, m_state.requestOf(task)))
        statement.allocate(m_job, task, node, choice.attempt());
    else
        statement.pipeline(m_job, task, node);
    if (note) *note = {task.status, node};
    m_hasFoundRoom = true;
    m_misfits.clear();
    return true;
}

void JobTrial::forgetFailures(const SubJob& subJob) {
    for (const int index : subJob.tasks)
        if (TaskNotes::Note* note = noteOf(m_job.tasks[index])) {
            note->failure = nullptr;
            note->followedFailure = false;
        }
}

/// Whether the job could still become ready, now that a task has found no node.
bool JobTrial::isWorthGoingOn(const SubJob& subJob, const SubJobProgress& sheet) const {
    if (m_job.minMember() == m_job.tally.total() || subJob.least >= subJob.tally.total()) return false;
    if (!m_job.spec->subGroups.empty()) return true;
    if (m_job.rolesBind)
        return std::ranges::all_of(sheet.failedRoles, [this](int role) {
            return m_job.roles[role].tally.ready(false) >= m_job.roles[role].least;
        });
    int reachable = m_job.tally.occupied() + m_job.tally[Status::Pending];
    for (const int role : sheet.failedRoles) reachable -= m_job.roles[role].tally[Status::Pending];
    return reachable >= m_job.minMember();
}

} // namespace stowage::controllers::volcano
