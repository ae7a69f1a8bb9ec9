#include "engine/controllers/volcano/statement.hpp"

#include "engine/controllers/api_server/pods.hpp"

namespace stowage::controllers::volcano {

Statement::~Statement() {
    for (auto step = m_steps.rbegin(); step != m_steps.rend(); ++step) apply(*step, -1);
}

void Statement::apply(const Step& step, int sign) {
    State& state = m_session.state;
    const bool isEviction = step.status == Status::Releasing;
    state.room.take(step.node, state.requestOf(*step.task), step.status == Status::Allocated ? sign : 0,
                    isEviction ? -sign : sign);
    const Status former = isEviction ? Status::Running : Status::Pending;
    moveTask(state, m_session.world.cluster, *step.job, *step.task, sign > 0 ? step.status : former,
             sign > 0 || isEviction ? step.node : cluster::NodeId());
}

void Statement::allocate(Job& job, Task& task, cluster::NodeId node, placement::Attempt& attempt) {
    attempt.place(node, m_transaction);
    apply(m_steps.emplace_back(Step{&job, &task, Status::Allocated, node}), 1);
}

void Statement::pipeline(Job& job, Task& task, cluster::NodeId node, bool followsEviction) {
    apply(m_steps.emplace_back(Step{&job, &task, Status::Pipelined, node, followsEviction}), 1);
}

void Statement::evict(Job& job, Task& task) {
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
        if (step.followsEviction) world.cluster.nominate(step.task->pod, step.node);
        if (step.status == Status::Pipelined) continue;
        m_session.hasChangedAnything = true;
        if (step.status == Status::Releasing) {
            preemptPod(world, step.task->pod, fmt::format("Pod is evicted, because of {}", action));
        } else {
            moveTask(m_session.state, world.cluster, *step.job, *step.task, Status::Running, step.node);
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
        if (task.status == Status::Allocated || task.status == Status::Pipelined)
            moveTask(session.state, session.world.cluster, job, task, Status::Pending, {});
    }
}

} // namespace stowage::controllers::volcano
