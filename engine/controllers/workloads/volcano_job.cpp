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
using PolicyAction = api::LifecyclePolicy::Action;

const Name kVolcanoJobName("volcano.sh/job-name"), kJobNamespace("volcano.sh/job-namespace"),
    kQueueName("volcano.sh/queue-name"), kTaskIndex("volcano.sh/task-index");

/// A task's name and an index.
using Replica = std::pair<Name, int>;

Replica taskReplicaOf(const cluster::Pod& pod) {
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
        if (!wasDeleted(pod)) m_ended[taskReplicaOf(pod)] = pod.phase;
        m_news.emplace_back(taskReplicaOf(pod), wasDeleted(pod)                   ? Event::PodEvicted
                                                : pod.phase == api::Phase::Failed ? Event::PodFailed
                                                                                  : Event::TaskCompleted);
    }

    void reconcile(Client& client) override {
        const auto job = client.object<api::VolcanoJob>();
        if (!client.self().outcome && !finishAsRecorded(client, job->end)) followPolicies(client, *job);
        if (!client.self().outcome) finishByPods(client, *job);
        if (client.self().outcome) return deleteUnfinished(client, "Its Job has finished");

        int wanted = 0;
        for (const Task& task : job->tasks)
            wanted += task.replicas - endedOf(task, api::Phase::Succeeded) - endedOf(task, api::Phase::Failed);
        client.want(wanted);
        if (client.self().withheld) return;
        for (const Task& task : job->tasks)
            if (!staff(client, *job, task)) return;
    }

private:
    struct Sentence {
        Time at{0};
        Replica replica;
        Event event = Event::Any;
        PolicyAction action = PolicyAction::RestartJob;
    };

    int endedOf(const Task& task, api::Phase phase) const {
        return static_cast<int>(std::count_if(m_ended.lower_bound({task.name, 0}),
                                              m_ended.lower_bound({task.name, task.replicas}),
                                              [phase](const auto& entry) { return entry.second == phase; }));
    }

    static bool isRunning(const Client& client, const Replica& replica) {
        return std::ranges::any_of(client.self().pods, [&](PodId pod) {
            return client.cluster()[pod].isReady() && taskReplicaOf(client.cluster()[pod]) == replica;
        });
    }

    void followPolicies(Client& client, const api::VolcanoJob& job) {
        for (const auto& [replica, event] : std::exchange(m_news, {})) {
            const api::LifecyclePolicy* policy = policyFor(job, replica.first, event);
            if (!policy) continue;
            const Task& task = *std::ranges::find(job.tasks, replica.first, &Task::name);
            if (event != Event::TaskCompleted || endedOf(task, api::Phase::Succeeded) == task.replicas)
                m_sentences.push_back({client.now() + policy->timeout, replica, event, policy->action});
        }
        std::ranges::stable_sort(m_sentences, {}, &Sentence::at);
        while (!m_sentences.empty() && !client.self().outcome) {
            const Sentence next = m_sentences.front();
            // A pod that runs again within the timeout is let off.
            const bool isLetOff = isRunning(client, next.replica);
            if (!isLetOff && next.at > client.now()) return client.wakeAt(next.at);
            m_sentences.erase(m_sentences.begin());
            if (!isLetOff) carryOut(client, job, next);
        }
    }

    void carryOut(Client& client, const api::VolcanoJob& job, const Sentence& sentence) {
        switch (sentence.action) {
        case PolicyAction::CompleteJob: return client.finish(api::Phase::Succeeded);
        case PolicyAction::AbortJob:
            return client.finish(api::Phase::Failed, "Aborted", "One of its policies aborted it");
        case PolicyAction::TerminateJob:
            return client.finish(api::Phase::Failed, "Terminated", "One of its policies terminated it");
        case PolicyAction::ResumeJob: return;
        default: break;
        }
        if (++m_retries + job.recordedRetries >= job.maxRetry)
            return client.finish(api::Phase::Failed, "MaxRetry",
                                 fmt::format("It has reached its maxRetry of {}", job.maxRetry));
        const Task& task = *std::ranges::find(job.tasks, sentence.replica.first, &Task::name);
        const int size =
            sentence.action == PolicyAction::RestartPartition && task.partitions ? task.partitions->size : 1;
        const auto isHit = [&](const Replica& replica) {
            return sentence.action == PolicyAction::RestartJob ||
                   (replica.first == task.name && (sentence.action == PolicyAction::RestartTask ||
                                                   replica.second / size == sentence.replica.second / size));
        };
        std::erase_if(m_ended, [&](const auto& entry) { return isHit(entry.first); });
        std::erase_if(m_sentences, [&](const Sentence& other) { return isHit(other.replica); });
        for (const PodId pod : std::vector(client.self().pods))
            if (isHit(taskReplicaOf(client.cluster()[pod]))) dismiss(client, pod, "Its Job is restarting it");
        if (sentence.action == PolicyAction::RestartJob) deleteGroup(client);
        client.world().record(
            cluster::EventType::WorkloadRestarted, job.key,
            fmt::format("Restart {} of at most {}", m_retries + job.recordedRetries, job.maxRetry - 1));
    }

    /// The Job gets a new one, and has no pods until that is admitted.
    static void deleteGroup(Client& client) {
        static const auto kRestarting =
            cluster::share({cluster::WaitingOn::Quota, Name("Restarting"), "its PodGroup was deleted",
                            cluster::Untried{cluster::Untried::At::Admission}});
        cluster::Workload& self = client.world().cluster.edit(client.self().id);
        ++self.groupsDeleted;
        self.withheld = kRestarting;
        client.world().announce(Change::Type::WorkloadStatus, self.id);
    }

    void dismiss(Client& client, PodId pod, const char* why) {
        m_dismissed.insert(pod);
        client.deletePod(pod, why);
    }

    void finishByPods(Client& client, const api::VolcanoJob& job) const {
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
        if (job.minSuccess && succeeded >= *job.minSuccess) return client.finish(api::Phase::Succeeded);
        if (replicas == 0 || succeeded + failed < replicas) return;
        if (!job.minSuccess && succeeded >= job.minAvailable && (eachTaskHasEnough || job.minAvailable < least))
            return client.finish(api::Phase::Succeeded);
        client.finish(api::Phase::Failed, "Failed",
                      fmt::format("Only {} of its {} pods succeeded", succeeded, replicas));
    }

    bool dependenciesAreMet(const Client& client, const api::VolcanoJob& job, const Task& task) const {
        const auto isUp = [&](Name name) {
            const Task& other = *std::ranges::find(job.tasks, name, &Task::name);
            const auto ready = std::ranges::count_if(client.self().pods, [&](PodId pod) {
                return client.cluster()[pod].isReady() && taskReplicaOf(client.cluster()[pod]).first == name;
            });
            return ready + endedOf(other, api::Phase::Succeeded) >= other.minAvailable;
        };
        return std::ranges::all_of(task.dependsOn, isUp) ||
               (task.anyDependencyWillDo && std::ranges::any_of(task.dependsOn, isUp));
    }

    /// False if the API server refuses a pod.
    bool staff(Client& client, const api::VolcanoJob& job, const Task& task) {
        std::vector<bool> isTaken(static_cast<std::size_t>(task.replicas));
        for (const PodId pod : std::vector(client.self().pods)) {
            const auto [name, index] = taskReplicaOf(client.cluster()[pod]);
            if (name != task.name || index < 0) continue;
            if (index < task.replicas)
                isTaken[index] = true;
            else
                dismiss(client, pod, "Its Job needs fewer pods");
        }
        if (!dependenciesAreMet(client, job, task)) {
            client.holdBack(fmt::format("task {} waits for the tasks that it depends on", task.name),
                            cluster::HeldByController{cluster::HeldByController::Awaits::Tasks, task.name});
            return true;
        }
        for (int index = 0; index < task.replicas; ++index) {
            if (isTaken[index] || m_ended.contains({task.name, index})) continue;
            PodOrder order{task.pod,
                           fmt::format("{}-{}-{}", job.key.name, task.name, index),
                           {{kVolcanoJobName, job.key.name},
                            {kJobNamespace, job.key.ns},
                            {kQueueName, job.queue.empty() ? api::kDefaultQueue : job.queue},
                            {kTaskIndex, numberLabel(index)},
                            {api::kVolcanoTaskLabel, task.name}},
                           index};
            if (task.partitions)
                order.labels.set(api::kVolcanoPartitionLabel, numberLabel(index / task.partitions->size));
            if (!client.createPod(order)) {
                client.world().notice(
                    job.notice(Severity::Warning,
                               "its pods are refused, and here it waits until they are not; Volcano's controller gives "
                               "up after 15 tries, about three minutes, and terminates the job"));
                return false;
            }
            if (const api::LifecyclePolicy* policy = policyFor(job, task.name, Event::PodPending)) {
                m_sentences.push_back(
                    {client.now() + policy->timeout, {task.name, index}, Event::PodPending, policy->action});
                client.wakeAt(m_sentences.back().at);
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
