#include "engine/controllers/workloads/volcano_job.hpp"

#include "engine/api/volcano.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/workloads/operator_parts.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::PodId;
using Task = api::VolcanoJob::Task;
using Event = api::LifecyclePolicy::Event;
using Action = api::LifecyclePolicy::Action;

const Name kJobName("volcano.sh/job-name"), kJobNamespace("volcano.sh/job-namespace"),
    kQueueName("volcano.sh/queue-name"), kTaskIndex("volcano.sh/task-index");

/// A task's name and an index.
using Replica = std::pair<Name, int>;

Replica replicaOf(const cluster::Pod& pod) {
    const std::string_view name = pod.name.view();
    const Name index(name.substr(name.rfind('-') + 1));
    return {pod.labels.valueOf(api::kVolcanoTaskLabel),
            pod.ordinal >= 0 ? pod.ordinal : numberIn({{kTaskIndex, index}}, kTaskIndex)};
}

/// The task's own policies come before the Job's.
const api::LifecyclePolicy* policyFor(const api::VolcanoJob& job, Name taskName, Event event) {
    const auto task = std::ranges::find(job.tasks, taskName, &Task::name);
    if (task == job.tasks.end()) return nullptr;
    for (const auto* policies : {&task->policies, &job.policies})
        for (const api::LifecyclePolicy& policy : *policies)
            if (std::ranges::count(policy.events, event) + std::ranges::count(policy.events, Event::Any) > 0 &&
                (event != Event::PodPending || policy.timeout > Duration{0}))
                return &policy;
    return nullptr;
}

class VolcanoJobReconciler final : public Copyable<VolcanoJobReconciler, Reconciler> {
public:
    void podEnded(const World&, const cluster::Pod& pod) override {
        if (m_dismissed.erase(pod.id) > 0) return;
        if (!wasDeleted(pod)) m_ended[replicaOf(pod)] = pod.phase;
        m_news.emplace_back(replicaOf(pod), wasDeleted(pod)                   ? Event::PodEvicted
                                            : pod.phase == api::Phase::Failed ? Event::PodFailed
                                                                              : Event::TaskCompleted);
    }

    void reconcile(Steering& steering) override {
        const auto job = steering.object<api::VolcanoJob>();
        if (!steering.self().outcome && !finishAsRecorded(steering, job->end)) followPolicies(steering, *job);
        if (!steering.self().outcome) finishByPods(steering, *job);
        if (steering.self().outcome) return deleteUnfinished(steering, "Its Job has finished");

        int wanted = 0;
        for (const Task& task : job->tasks)
            wanted += task.replicas - endedOf(task, api::Phase::Succeeded) - endedOf(task, api::Phase::Failed);
        steering.want(wanted);
        // After a restart no pod is made until all the old ones have gone.
        if (steering.self().withheld || !m_dismissed.empty()) return;
        for (const Task& task : job->tasks)
            if (!staff(steering, *job, task)) return;
    }

private:
    struct Sentence {
        Time at{0};
        Replica replica;
        Event event = Event::Any;
        Action action = Action::RestartJob;
    };

    int endedOf(const Task& task, api::Phase phase) const {
        return static_cast<int>(std::count_if(m_ended.lower_bound({task.name, 0}),
                                              m_ended.lower_bound({task.name, task.replicas}),
                                              [phase](const auto& entry) { return entry.second == phase; }));
    }

    static bool isRunning(const Steering& steering, const Replica& replica) {
        return std::ranges::any_of(steering.self().pods, [&](PodId pod) {
            return steering.cluster()[pod].isReady() && replicaOf(steering.cluster()[pod]) == replica;
        });
    }

    void followPolicies(Steering& steering, const api::VolcanoJob& job) {
        for (const auto& [replica, event] : std::exchange(m_news, {})) {
            const api::LifecyclePolicy* policy = policyFor(job, replica.first, event);
            if (!policy) continue;
            const Task& task = *std::ranges::find(job.tasks, replica.first, &Task::name);
            if (event != Event::TaskCompleted || endedOf(task, api::Phase::Succeeded) == task.replicas)
                m_sentences.push_back({steering.now() + policy->timeout, replica, event, policy->action});
        }
        std::ranges::stable_sort(m_sentences, {}, &Sentence::at);
        while (!m_sentences.empty() && !steering.self().outcome) {
            const Sentence next = m_sentences.front();
            // A pod that runs again within the timeout is let off.
            const bool isLetOff = isRunning(steering, next.replica);
            if (!isLetOff && next.at > steering.now()) return steering.wakeAt(next.at);
            m_sentences.erase(m_sentences.begin());
            if (!isLetOff) carryOut(steering, job, next);
        }
    }

    void carryOut(Steering& steering, const api::VolcanoJob& job, const Sentence& sentence) {
        switch (sentence.action) {
        case Action::CompleteJob: return steering.finish(api::Phase::Succeeded);
        case Action::AbortJob: return steering.finish(api::Phase::Failed, "Aborted", "One of its policies aborted it");
        case Action::TerminateJob:
            return steering.finish(api::Phase::Failed, "Terminated", "One of its policies terminated it");
        case Action::ResumeJob: return;
        default: break;
        }
        if (++m_retries >= job.maxRetry)
            return steering.finish(api::Phase::Failed, "MaxRetry",
                                   fmt::format("It has reached its maxRetry of {}", job.maxRetry));
        const Task& task = *std::ranges::find(job.tasks, sentence.replica.first, &Task::name);
        const int size = sentence.action == Action::RestartPartition && task.partitions ? task.partitions->size : 1;
        const auto isHit = [&](const Replica& replica) {
            return sentence.action == Action::RestartJob ||
                   (replica.first == task.name && (sentence.action == Action::RestartTask ||
                                                   replica.second / size == sentence.replica.second / size));
        };
        std::erase_if(m_ended, [&](const auto& entry) { return isHit(entry.first); });
        std::erase_if(m_sentences, [&](const Sentence& other) { return isHit(other.replica); });
        for (const PodId pod : std::vector(steering.self().pods))
            if (isHit(replicaOf(steering.cluster()[pod]))) dismiss(steering, pod, "Its Job is restarting it");
        steering.world().record(cluster::EventType::WorkloadRestarted, job.key,
                                fmt::format("Restart {} of at most {}", m_retries, job.maxRetry - 1));
    }

    void dismiss(Steering& steering, PodId pod, const char* why) {
        m_dismissed.insert(pod);
        steering.deletePod(pod, why);
    }

    void finishByPods(Steering& steering, const api::VolcanoJob& job) const {
        int replicas = 0, succeeded = 0, failed = 0, least = 0;
        bool eachTaskHasEnough = true;
        for (const Task& task : job.tasks) {
            const int own = endedOf(task, api::Phase::Succeeded);
            replicas += task.replicas;
            succeeded += own;
            failed += endedOf(task, api::Phase::Failed);
            least += task.minAvailable;
            eachTaskHasEnough = eachTaskHasEnough && own >= task.minAvailable;
        }
        if (job.minSuccess && succeeded >= *job.minSuccess) return steering.finish(api::Phase::Succeeded);
        if (replicas == 0 || succeeded + failed < replicas) return;
        if (!job.minSuccess && succeeded >= job.minAvailable && (eachTaskHasEnough || job.minAvailable < least))
            return steering.finish(api::Phase::Succeeded);
        steering.finish(api::Phase::Failed, "Failed",
                        fmt::format("Only {} of its {} pods succeeded", succeeded, replicas));
    }

    bool dependenciesAreMet(const Steering& steering, const api::VolcanoJob& job, const Task& task) const {
        const auto isUp = [&](Name name) {
            const Task& other = *std::ranges::find(job.tasks, name, &Task::name);
            const auto ready = std::ranges::count_if(steering.self().pods, [&](PodId pod) {
                return steering.cluster()[pod].isReady() && replicaOf(steering.cluster()[pod]).first == name;
            });
            return ready + endedOf(other, api::Phase::Succeeded) >= other.minAvailable;
        };
        return std::ranges::all_of(task.dependsOn, isUp) ||
               (task.anyDependencyWillDo && std::ranges::any_of(task.dependsOn, isUp));
    }

    /// False if the API server refuses a pod.
    bool staff(Steering& steering, const api::VolcanoJob& job, const Task& task) {
        std::vector<bool> isTaken(static_cast<std::size_t>(task.replicas));
        for (const PodId pod : std::vector(steering.self().pods)) {
            const auto [name, index] = replicaOf(steering.cluster()[pod]);
            if (name != task.name || index < 0) continue;
            if (index < task.replicas)
                isTaken[index] = true;
            else
                dismiss(steering, pod, "Its Job needs fewer pods");
        }
        if (!dependenciesAreMet(steering, job, task)) {
            steering.holdBack(fmt::format("task {} waits for the tasks that it depends on", task.name),
                              fmt::format("Its task {} waits for the tasks that it depends on", task.name));
            return true;
        }
        for (int index = 0; index < task.replicas; ++index) {
            if (isTaken[index] || m_ended.contains({task.name, index})) continue;
            PodOrder order{task.pod,
                           fmt::format("{}-{}-{}", job.key.name, task.name, index),
                           {{kJobName, job.key.name},
                            {kJobNamespace, job.key.ns},
                            {kQueueName, job.queue.empty() ? api::kDefaultQueue : job.queue},
                            {kTaskIndex, numberLabel(index)},
                            {api::kVolcanoTaskLabel, task.name}},
                           index};
            if (task.partitions)
                order.labels.set(api::kVolcanoPartitionLabel, numberLabel(index / task.partitions->size));
            if (!steering.createPod(order)) {
                steering.world().notice(
                    job.notice(Severity::Warning,
                               "its pods are refused, and here it waits until they are not; Volcano's controller gives "
                               "up after 15 tries, about three minutes, and terminates the job"));
                return false;
            }
            if (const api::LifecyclePolicy* policy = policyFor(job, task.name, Event::PodPending)) {
                m_sentences.push_back(
                    {steering.now() + policy->timeout, {task.name, index}, Event::PodPending, policy->action});
                steering.wakeAt(m_sentences.back().at);
            }
        }
        return true;
    }

    std::map<Replica, api::Phase> m_ended; ///< Those whose pods are still there, and so are not made again.
    std::set<PodId> m_dismissed;           ///< It deleted them itself, so their going is no news.
    std::vector<std::pair<Replica, Event>> m_news;
    std::vector<Sentence> m_sentences;
    int m_retries = 0;
};

} // namespace

std::unique_ptr<Reconciler> makeVolcanoJobReconciler() {
    return std::make_unique<VolcanoJobReconciler>();
}

} // namespace stowage::controllers
