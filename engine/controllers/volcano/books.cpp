#include "engine/controllers/volcano/state.hpp"

namespace stowage::controllers::volcano {
namespace {

using api::GroupPhase;

/// A claim that several pods share counts once.
void countDevices(State& state, const cluster::Cluster& cluster, const Job& job, const Task& task, int sign) {
    for (const cluster::ClaimId claim : cluster[task.pod].claims) {
        if (!claim) continue;
        for (const int index : state.queues[job.queue].lineage) {
            Queue& queue = state.queues[index];
            const int users = queue.claimUsers[claim] += sign;
            if (users == 0) queue.claimUsers.erase(claim);
            if (users == (sign > 0 ? 1 : 0))
                for (const auto& [key, amount] : devicesOf(cluster[claim])) queue.devices[key] += sign * amount;
        }
    }
}

void post(State& state, const cluster::Cluster& cluster, const Job& job, int sign) {
    const Job::Account& account = job.account;
    state.drfTree.reset();
    Queue& own = state.queues[job.queue];
    for (const int index : own.lineage) {
        Queue& queue = state.queues[index];
        queue.allocated.add(job.allocated, sign);
        queue.requested.add(account.requested, sign);
        queue.reserved.add(account.reserved, sign);
        queue.elastic.add(account.elastic, sign);
    }
    own.jobs += sign;
    if (account.hadPlacedTasks && (own.placedJobsByPriority[job.priority] += sign) == 0)
        own.placedJobsByPriority.erase(job.priority);
    state.overcommitted.add(account.overcommitted, sign);

    Tenant& tenant = state.fairShare[job.tenant];
    tenant.jobs += sign;
    if (tenant.dimension >= 0) tenant.wanted += sign * account.requested[tenant.dimension];
    state.fairShare.hold(job.tenant, job.allocated, sign);
    if (state.queues.limitsDevices())
        for (const Task& task : job.tasks)
            if (task.takesRoom()) countDevices(state, cluster, job, task, sign);
}

} // namespace

std::map<Name, double> devicesOf(const cluster::Claim& claim) {
    std::map<Name, double> devices;
    for (const api::DeviceRequest& request : claim.spec->requests) {
        if (request.prioritized || request.options.front().all) continue;
        const api::DeviceOption& option = request.options.front();
        const auto count = static_cast<double>(option.count);
        devices[Name(fmt::format("deviceclass/{}", option.deviceClass))] += count;
        for (const auto& [dimension, amount] : option.capacity)
            devices[Name(fmt::format("{}.deviceclass/{}", dimension, option.deviceClass))] +=
                count * amount.approximate();
    }
    return devices;
}

void book(State& state, const cluster::Cluster& cluster, Job& job) {
    if (!job.spec || !state.queues[job.queue].isVisible()) return;
    Job::Account& account = job.account = {.isBooked = true, .hadPlacedTasks = job.tally.placed() > 0};
    Resources gated;
    for (const Task& task : job.tasks) {
        if (task.status <= Status::Running) account.requested.add(state.requestOf(task));
        if (task.status == Status::Pending && task.isGated) gated.add(state.requestOf(task));
    }
    const bool isInqueue = job.phase == GroupPhase::Inqueue;
    if (isInqueue || (job.phase == GroupPhase::Running && job.tally.placed() >= job.minMember())) {
        account.reserved = job.minResources.beyond(job.allocated).beyond(gated);
        account.overcommitted = isInqueue ? job.minResources.beyond(gated) : account.reserved;
    }
    account.elastic = job.allocated.beyond(job.minResources);
    post(state, cluster, job, 1);
}

void unbook(State& state, const cluster::Cluster& cluster, Job& job) {
    if (std::exchange(job.account.isBooked, false)) post(state, cluster, job, -1);
}

void moveTask(State& state, const cluster::Cluster& cluster, Job& job, Task& task, Status status,
              cluster::NodeId node) {
    const bool tookRoom = task.takesRoom();
    job.count(task, -1);
    task.status = status;
    task.node = node;
    job.count(task, 1);
    if (tookRoom == task.takesRoom()) return;

    const int sign = tookRoom ? -1 : 1;
    const Resources& request = state.requestOf(task);
    state.settleShares();
    state.drfTree.reset();
    job.allocated.add(request, sign);
    for (const int queue : state.queues[job.queue].lineage) state.queues[queue].allocated.add(request, sign);
    // Upstream leaves the ancestors' shares as they were when the session opened.
    state.queues.updateShare(state.policy, job.queue);
    state.fairShare.hold(job.tenant, request, sign);
    if (state.queues.limitsDevices()) countDevices(state, cluster, job, task, sign);
}

} // namespace stowage::controllers::volcano
