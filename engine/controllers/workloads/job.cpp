#include "engine/controllers/workloads/job_group.hpp"
#include "engine/controllers/workloads/job_tally.hpp"
#include "engine/controllers/workloads/reconciler.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::PodId;

class JobReconciler final : public Copyable<JobReconciler, Reconciler> {
public:
    void podTerminating(const World& world, const cluster::Pod& pod) override {
        if (specOf(world, pod).replacesTerminating) countFailure(world, pod);
    }

    void podEnded(const World& world, const cluster::Pod& pod) override {
        if (!pod.startedAt && !pod.terminating)
            m_tally.addRecorded(pod);
        else if (pod.phase == api::Phase::Succeeded)
            m_tally.addSuccess(pod);
        else if (!specOf(world, pod).replacesTerminating)
            countFailure(world, pod);
        m_dismissed.erase(pod.id);
    }

    void reconcile(Client& client) override {
        const auto job = client.object<api::Job>();
        if (!std::exchange(m_hasReadStatus, true)) m_tally.addRecorded(job->status);
        if (job->status.outcome) return client.finish(*job->status.outcome, "Failed", job->status.message);
        if (std::exchange(m_followed, job) != job) m_groupedSpec = provideGroup(client, *job);
        if (job->spec.suspended)
            m_startedAt.reset();
        else if (!m_startedAt)
            m_startedAt = client.now();

        if (const auto end = ending(client, job->spec)) {
            if (end->outcome == api::Phase::Failed || job->spec.completions)
                dismiss(client, client.activePods().size(), end->message);
            client.finish(end->outcome, end->reason, end->message);
        } else if (job->spec.suspended) {
            client.want(0);
            dismiss(client, client.activePods().size(), "Its Job was suspended");
            client.holdBack("Job suspended", cluster::Suspended{});
        } else {
            staff(client, *job);
        }
    }

private:
    static const api::JobSpec& specOf(const World& world, const cluster::Pod& pod) {
        return static_cast<const api::Job&>(*world.cluster[pod.owner].object).spec;
    }

    void countFailure(const World& world, const cluster::Pod& pod) {
        if (!m_dismissed.contains(pod.id)) m_tally.addFailure(specOf(world, pod), pod, world.now);
    }

    void dismiss(Client& client, std::size_t count, const std::string& why) {
        for (const PodId pod : client.deleteSurplus(client.activePods(), static_cast<int>(count), why))
            m_dismissed.insert(pod);
    }

    std::optional<JobEnding> ending(Client& client, const api::JobSpec& spec) const {
        if (auto end = m_tally.ending(spec, !client.self().pods.empty())) return end;
        if (!spec.activeDeadline || !m_startedAt) return std::nullopt;
        if (client.now() >= *m_startedAt + *spec.activeDeadline)
            return JobEnding{api::Phase::Failed, "DeadlineExceeded", "Job was active longer than specified deadline"};
        client.wakeAt(*m_startedAt + *spec.activeDeadline);
        return std::nullopt;
    }

    void staff(Client& client, const api::Job& job) {
        const api::JobSpec& spec = job.spec;
        const int active = static_cast<int>(client.activePods().size());
        // With no `completions`, the first success ends the making of pods.
        const int wanted = std::min(spec.parallelism, spec.completions ? *spec.completions - m_tally.settled(spec)
                                                      : m_tally.settled(spec) > 0 ? active
                                                                                  : spec.parallelism);
        client.want(wanted);
        if (active > wanted)
            return dismiss(client, static_cast<std::size_t>(active - wanted), "Its Job needs fewer pods");

        const std::vector<PodId> occupants = spec.replacesTerminating ? client.activePods() : client.self().pods;
        int missing = wanted - static_cast<int>(occupants.size());
        if (missing <= 0 || (!spec.backoffLimitPerIndex && backsOff(client, m_tally.retryAt()))) return;
        if (!spec.indexed) {
            while (missing > 0 && createPod(client, job, -1)) --missing;
            return;
        }
        std::set<int> occupied;
        for (const PodId pod : occupants) occupied.insert(completionIndexOf(client.cluster()[pod]));
        for (int index = m_tally.nextOpenIndex(0); missing > 0 && index < *spec.completions;
             index = m_tally.nextOpenIndex(index + 1)) {
            if (occupied.contains(index)) continue;
            --missing;
            if (!(spec.backoffLimitPerIndex && backsOff(client, m_tally.retryAt(index))) &&
                !createPod(client, job, index))
                return;
        }
    }

    static bool backsOff(Client& client, Time retryAt) {
        if (retryAt <= client.now()) return false;
        client.wakeAt(retryAt);
        client.holdBack("Back-off before replacing failed pods",
                        cluster::HeldByController{cluster::HeldByController::Awaits::BackOff, {}, retryAt});
        return true;
    }

    bool createPod(Client& client, const api::Job& job, int index) const {
        static const Name kJobName("batch.kubernetes.io/job-name"), kOldJobName("job-name");
        PodOrder order{job.spec.pod,
                       job.key.name.str() + "-",
                       {{kJobName, job.key.name}, {kOldJobName, job.key.name}},
                       index,
                       m_groupedSpec};
        if (index >= 0) {
            order.name += fmt::format("{}-", index);
            order.labels.set(kCompletionIndexLabel, Name(std::to_string(index)));
        }
        return client.createPod(order);
    }

    JobTally m_tally;
    std::shared_ptr<const api::Job> m_followed;
    std::shared_ptr<const api::PodSpec> m_groupedSpec; ///< Null unless the Job has a PodGroup of its own.
    bool m_hasReadStatus = false;
    std::optional<Time> m_startedAt;
    std::set<PodId> m_dismissed; ///< The Job deleted them itself, so they are no failures.
};

} // namespace

std::unique_ptr<Reconciler> makeJobReconciler() {
    return std::make_unique<JobReconciler>();
}

} // namespace stowage::controllers
