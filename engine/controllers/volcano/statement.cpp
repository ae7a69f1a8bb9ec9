#include "engine/controllers/volcano/statement.hpp"

#include "engine/controllers/api_server/pods.hpp"

namespace stowage::controllers::volcano {
namespace {

void notePlaced(State& state, const Task& task) {
    if (!state.policy.has(Plugin::Predicates) && state.policy.has(Plugin::NodeOrder))
        state.unseenByScorers.push_back(task.pod);
}

} // namespace

Statement::~Statement() {
    for (auto step = m_steps.rbegin(); step != m_steps.rend(); ++step) apply(*step, -1);
}

void Statement::apply(const Step& step, int sign) {
    State& state = m_session.state;
    const bool isEviction = step.status == Status::Releasing;
    state.room.take(step.node, state.requestOf(*step.task), step.status == Status::Allocated ? sign : 0,
                    isEviction ? -sign : sign);
    // It is the Reserve of these two that fails.
    if (const auto& runs = state.policy->profile.enabled;
        isEviction && sign < 0 && (runs[api::Plugin::VolumeBinding] || runs[api::Plugin::DynamicResources]))
        state.forgotten.insert(step.task->pod);
    const Status former = isEviction ? Status::Running : Status::Pending;
    moveTask(state, m_session.world.cluster, *step.job, *step.task, sign > 0 ? step.status : former,
             sign > 0 || isEviction ? step.node : cluster::NodeId());
}

void Statement::allocate(Job& job, Task& task, cluster::NodeId node, placement::Attempt& attempt) {
    attempt.place(node, m_transaction);
    notePlaced(m_session.state, task);
    apply(m_steps.emplace_back(Step{&job, &task, Status::Allocated, node}), 1);
}

void Statement::pipeline(Job& job, Task& task, cluster::NodeId node, bool followsEviction) {
    m_transaction.attach(task.pod, node);
    notePlaced(m_session.state, task);
    apply(m_steps.emplace_back(Step{&job, &task, Status::Pipelined, node, followsEviction}), 1);
}

void Statement::evict(Job& job, Task& task) {
    m_transaction.detach(task.pod);
    apply(m_steps.emplace_back(Step{&job, &task, Status::Releasing, task.node}), 1);
}

void Statement::replay(const std::vector<Step>& steps) {
    State& state = m_session.state;
    for (const Step& step : steps) {
        if (step.status == Status::Pipelined) {
            pipeline(*step.job, *step.task, step.node);
            continue;
        }
        placement::Attempt attempt(*state.kernel, m_session.world.cluster, step.task->pod, state.policy->profile);
        allocate(*step.job, *step.task, step.node, attempt);
    }
}

void Statement::commitInto(Statement& outer) {
    m_transaction.commitInto(outer.m_transaction);
    std::ranges::copy(std::exchange(m_steps, {}), std::back_inserter(outer.m_steps));
}

void Statement::commit(std::string_view action) {
    World& world = m_session.world;
    m_transaction.commit();
    for (const Step& step : m_steps) {
        if (step.followsEviction) m_session.nominations.emplace_back(step.job->id, step.task->pod, step.node);
        if (step.status == Status::Pipelined) continue;
        m_session.hasChangedAnything = true;
        if (step.status == Status::Releasing) {
            world.cluster.attach(step.task->pod, step.node);
            preemptPod(world, step.task->pod, fmt::format("Pod is evicted, because of {}", action));
            world.cluster.detach(step.task->pod);
            m_session.evicted.emplace_back(step.task->pod, step.node);
        } else {
            moveTask(m_session.state, world.cluster, *step.job, *step.task, Status::Binding, step.node);
            bindPod(world, step.task->pod);
        }
    }
    hold();
}

void Statement::hold() {
    m_transaction.commit();
    for (const Step& step : std::exchange(m_steps, {})) m_session.touch(*step.job);
}

void withdrawPromises(Session& session, Job& job) {
    if (job.tally[Status::Allocated] + job.tally[Status::Pipelined] == 0) return;
    for (Task& task : job.tasks) {
        if (task.status == Status::Allocated) releaseHold(session.world, task.pod);
        if (task.status == Status::Pipelined) session.world.cluster.detach(task.pod);
        if (task.status == Status::Allocated || task.status == Status::Pipelined)
            moveTask(session.state, session.world.cluster, job, task, Status::Pending, {});
    }
}

} // namespace stowage::controllers::volcano
