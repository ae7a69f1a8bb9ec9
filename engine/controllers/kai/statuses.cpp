#include "engine/controllers/kai/statuses.hpp"

#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kai/placer.hpp"
#include "engine/controllers/scheduler.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::controllers::kai {
namespace {

using cluster::Condition;
using cluster::WaitingOn;

const Name kUnschedulable("Unschedulable"), kNotReady("NotReady");

Condition conditionOf(WaitingOn waitingOn, Name reason, std::string message, cluster::Reason cause) {
    return {waitingOn, reason, std::move(message), std::move(cause), kTitle};
}

/// KAI says this in an event of the PodGroup, and nothing on the pods.
Condition whyNotReady(const cluster::Cluster& cluster, const Job& job) {
    std::string message = "Job is not ready for scheduling.";
    std::optional<cluster::Reason> cause;
    for (std::size_t at = 0; at < job.parts.size(); ++at) {
        const api::kai::SubGroup& group = job.tree()[at];
        const Part& part = job.parts[at];
        const int present = job.active[at] + part[Status::Pending], gated = part[Status::Gated];
        if (!group.isLeaf() || present >= group.minMember) continue;
        message += job.parts.size() == 1
                       ? fmt::format(" Waiting for {} pods, currently {} exist, {} are gated", group.minMember,
                                     present + gated, gated)
                       : fmt::format(" Waiting for {} pods for SubGroup {}, currently {} exist, {} are gated.",
                                     group.minMember, group.name, present + gated, gated);
        const auto held =
            std::ranges::find(part.tasks, Status::Gated, [](const Task& task) { return task.seat.status; });
        if (!cause && held != part.tasks.end())
            cause = cluster::HeldByMember{{cluster[held->pod()].ns, cluster[held->pod()].name},
                                          !cluster[held->pod()].spec->schedulingGates.empty()};
        if (!cause) cause = cluster::TooFewMembers{.present = present, .quorum = group.minMember};
    }
    const api::kai::SubGroup& root = job.tree().front();
    return conditionOf(WaitingOn::Gang, kNotReady, std::move(message),
                       cause.value_or(cluster::TooFewMembers{cluster::TooFewMembers::Of::Groups,
                                                             static_cast<int>(root.children.size()), root.least(),
                                                             job.spec->key.name}));
}

std::string withNames(std::string text, const cluster::Pod& pod, const Job& job) {
    if (text.find(Failure::kPod) != std::string::npos)
        text = replaced(std::move(text), Failure::kPod, fmt::format("{}/{}", pod.ns, pod.name));
    if (text.find(Failure::kGroup) != std::string::npos)
        text = replaced(std::move(text), Failure::kGroup, fmt::format("{}/{}", pod.ns, job.spec->key.name));
    return text;
}

std::string messageOfJob(const cluster::Cluster& cluster, const Job& job, const Step& step, const Failure& failure) {
    if (failure.complaints.empty() || step.empty()) return Failure::kNoReason;
    std::map<std::string, int> counts;
    for (const Failure::Complaint& complaint : failure.complaints)
        ++counts[withNames(complaint.text, cluster[step[complaint.pod]->pod()], job)];
    std::vector<std::string> texts;
    texts.reserve(counts.size());
    for (const auto& [text, count] : counts) texts.push_back(count > 1 ? fmt::format("{} {}", count, text) : text);
    std::ranges::sort(texts);
    return fmt::format("{}: {}.",
                       failure.objections == 1 ? failure.complaints[0].reason : "Unable to schedule podgroup",
                       fmt::join(texts, ". \n"));
}

void addStumbles(const Cycle& cycle, const Job& job, const Step& step, Failure& failure) {
    const Shard::Stumbles& stumbles = cycle.shard.stumbles;
    const auto own = stumbles.ofJob.find(job.id);
    if (stumbles.version != cycle.shard.version || own == stumbles.ofJob.end()) return;
    for (const auto& [search, pods] : own->second)
        for (const cluster::PodId id : pods) {
            const auto position = static_cast<std::size_t>(std::ranges::find(step, id, &Task::pod) - step.begin());
            const cluster::Pod& pod = cycle.cluster()[id];
            failure.complain(resourcesNotFound(failure.messageOfPod(position), fmt::format("{}/{}", pod.ns, pod.name)));
        }
    failure.isPersonal = true;
}

Name reasonFor(const Job& job) {
    static const Name kUnmarked("NotMarkedUnschedulable");
    return job.spec->marksUnschedulable ? kUnschedulable : kUnmarked;
}

} // namespace

void Explainer::say(cluster::PodId id, cluster::ConditionPtr& said, const cluster::ConditionPtr& why) {
    cluster::Pod& pod = m_cycle.cluster().edit(id);
    if (pod.phase != api::Phase::Pending) return;
    if (m_when == When::AtPause) {
        if (pod.why && pod.why->reason == why->reason) pod.why = why;
        return;
    }
    // What a pause has reworded must not bear on the run.
    if (said && pod.why && pod.why->reason == said->reason) pod.why = said;
    explainPod(m_cycle.world, id, why);
    said = pod.why;
}

void Explainer::sayOfStrays(const Job& job) {
    static const Name kLabel("kai.scheduler/subgroup-name");
    const cluster::Group& group = m_cycle.cluster()[job.group];
    for (const cluster::PodId id : m_when == When::AtPause ? std::span<const cluster::PodId>() : job.strays) {
        cluster::MissingObject missing{{api::kai::kApiGroup, Name("PodGroup"), group.ns, group.name}};
        const Name named = m_cycle.cluster()[id].labels.valueOf(kLabel);
        if (job.spec) missing.part = named.empty() ? api::kai::kDefaultSubGroup : named;
        cluster::ConditionPtr said;
        say(id, said,
            cluster::share(conditionOf(
                WaitingOn::Gang, job.spec ? kUnschedulable : kNotReady,
                job.spec ? fmt::format("Pod references subgroup \"{}\", which does not exist in PodGroup {}/{}",
                                       missing.part, group.ns, group.name)
                         : "",
                missing)));
    }
}

void Explainer::sayToAll(Job& job, const Condition& why, bool keepsWords) {
    const cluster::ConditionPtr shared = cluster::share(why);
    for (Part& part : job.parts)
        for (Task& task : part.tasks) {
            if (task.seat.status != Status::Pending && task.seat.status != Status::Pipelined) continue;
            if (task.seat.status == Status::Pipelined && !why.as<cluster::AwaitsVictims>()) continue;
            if (task.seat.status == Status::Pending && why.as<cluster::AwaitsVictims>() && !keepsWords) continue;
            const bool keeps = (keepsWords || task.seat.status == Status::Pipelined) && task.said;
            say(task.pod(), task.said,
                keeps && task.said->reason == reasonFor(job)
                    ? cluster::share(conditionOf(why.waitingOn, task.said->reason, task.said->message, why.cause))
                    : shared);
        }
}

void Explainer::addObjectionsOfActions(const Job& job, const Step& step, Failure& failure) const {
    Shard& shard = m_cycle.shard;
    const auto oversize = std::ranges::find_if(
        step, [&shard](const Task* task) { return !task->ask->size.isWithin(shard.room.largest()); });
    if (oversize == step.end()) return;
    const auto position = static_cast<std::size_t>(oversize - step.begin());
    const std::string why = oversizeOf(shard, *(*oversize)->ask);
    const Lane& own = shard.lanes[job.lane];
    shard.settleShares();
    for (const Action action : {Action::Consolidation, Action::Reclaim, Action::Preempt}) {
        // It is skipped once a job like it, and no larger, has failed.
        const auto hidesIt = [&](const Lane& other) {
            if (other.queue < 0 || other.constraints != own.constraints || !looksAt(shard, action, other)) return false;
            const Job& first = m_cycle.jobs.peek(other.jobs.begin()->job);
            return (other.queue == own.queue ? first.rank < job.rank : action == Action::Consolidation) &&
                   first.pending.front().first->size.isWithin(shard.room.largest()) && !isEasier(job, first);
        };
        if (!shard.settings->runs(action) || !looksAt(shard, action, own) || std::ranges::any_of(shard.lanes, hidesIt))
            continue;
        failure.pods.try_emplace(position, Failure::OfPod{why});
        failure.complain(resourcesNotFound(why), position);
    }
    failure.isPersonal = true;
}

std::shared_ptr<const Failure> Explainer::failureOf(Job& job) {
    Shard& shard = m_cycle.shard;
    Lane& lane = shard.lanes[job.lane];
    if (const auto known = m_ofLane.find(job.lane); known != m_ofLane.end()) return known->second;
    if (m_when == When::InBusyCycle && lane.failure &&
        (lane.failure->waitingOn == WaitingOn::Quota) ==
            shard.queues.excessOf(lane.queue, lane.charge, lane.isPreemptible).has_value())
        return lane.failure;

    const auto failure = std::make_shared<Failure>();
    const Step step = sortedByPart(stepOf(job));
    Statement trial(m_cycle);
    Placer placer(m_cycle, trial, job, false, failure.get());
    if (placer.place(step, shard.room.all())) return nullptr;
    addObjectionsOfActions(job, step, *failure);
    addStumbles(m_cycle, job, step, *failure);
    if (placer.wasPersonal() || failure->isPersonal) return failure;
    if (m_when != When::AtPause) lane.failure = failure;
    return m_ofLane[job.lane] = failure;
}

void Explainer::sayOfFailure(Job& job, const Failure& failure) {
    const cluster::Cluster& cluster = m_cycle.cluster();
    const Step step = sortedByPart(stepOf(job));
    const auto conditionWith = [&](std::string message) {
        return cluster::share(conditionOf(failure.waitingOn, reasonFor(job), std::move(message), failure.cause));
    };
    std::unordered_map<const Task*, cluster::ConditionPtr> own;
    for (const auto& [position, reasons] : failure.pods)
        own[step[position]] = conditionWith(withNames(reasons.message(), cluster[step[position]->pod()], job));
    cluster::ConditionPtr ofJob;
    for (Part& part : job.parts)
        for (Task& task : part.tasks) {
            if (task.seat.status != Status::Pending) continue;
            const auto found = own.find(&task);
            if (found == own.end() && !ofJob) ofJob = conditionWith(messageOfJob(cluster, job, step, failure));
            say(task.pod(), task.said, found == own.end() ? ofJob : found->second);
        }
}

void Explainer::explain(Job& job) {
    const Shard& shard = m_cycle.shard;
    sayOfStrays(job);
    for (Part& part : job.parts)
        for (Task& task : part[Status::Gated] > 0 ? part.tasks : std::span<Task>())
            if (const cluster::Pod& pod = m_cycle.cluster()[task.pod()]; !pod.spec->schedulingGates.empty())
                say(pod.id, task.said, gatedCondition(pod));
    const Condition awaits =
        conditionOf(WaitingOn::Scheduler, Name("Pipelined"), "", cluster::AwaitsVictims{.hasPreempted = false});
    if (job.count(Status::Pipelined) > 0) sayToAll(job, awaits, false);
    if (job.pending.empty()) return;

    if (!shard.settings)
        return sayToAll(
            job,
            conditionOf(WaitingOn::Invalid, kNotReady, "",
                        cluster::MissingObject{api::keyOf("kai.scheduler", "SchedulingShard", {},
                                                          shard.pool.empty() ? Name("default") : shard.pool)}),
            false);
    if (!job.isReady()) return sayToAll(job, whyNotReady(m_cycle.cluster(), job), true);
    if (job.queue < 0)
        return sayToAll(job,
                        conditionOf(WaitingOn::Invalid, reasonFor(job),
                                    fmt::format("QueueDoesNotExist: Queue '{}' does not exist.", job.spec->queue),
                                    cluster::MissingObject{{api::kai::kApiGroup, Name("Queue"), {}, job.spec->queue}}),
                        false);
    if (job.lane < 0)
        return sayToAll(job,
                        conditionOf(WaitingOn::Invalid, reasonFor(job), Failure::kNoReason,
                                    cluster::QueueRefuses{cluster::QueueRefuses::Fault::HasChildren}),
                        false);
    if (const std::shared_ptr<const Failure> failure = failureOf(job)) return sayOfFailure(job, *failure);
    sayToAll(job, awaits, true);
}

} // namespace stowage::controllers::kai
