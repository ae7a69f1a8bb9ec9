#include "engine/controllers/api_server/objects.hpp"
#include "engine/controllers/workloads/operator_parts.hpp"
#include "engine/core/text.hpp"

namespace stowage::controllers {
namespace {

using cluster::PodId;
using cluster::WorkloadId;

const Name kCluster("ray.io/cluster"), kNodeType("ray.io/node-type"), kGroup("ray.io/group");

class RayClusterReconciler final : public Copyable<RayClusterReconciler, Reconciler> {
public:
    void reconcile(Steering& steering) override {
        const auto ray = steering.object<api::RayCluster>();
        if (ray->spec.suspended) {
            steering.want(0);
            deleteUnfinished(steering, "Its RayCluster was suspended");
            return steering.holdBack("RayCluster suspended", "It is suspended");
        }
        int wanted = 0;
        for (const api::RayClusterSpec::Group& group : ray->spec.groups) {
            staff(steering, *ray, group);
            wanted += group.pods;
        }
        steering.want(wanted);
    }

private:
    static void staff(Steering& steering, const api::RayCluster& ray, const api::RayClusterSpec::Group& group) {
        // A pod that is terminating still counts, so it is replaced only once it has gone.
        int missing = group.pods;
        std::vector<PodId> active;
        for (const PodId id : steering.self().pods) {
            if (steering.cluster()[id].labels.valueOf(kGroup) != group.name) continue;
            --missing;
            if (!steering.cluster()[id].terminating) active.push_back(id);
        }
        steering.deleteSurplus(active, static_cast<int>(active.size()) - group.pods, "Its group was scaled down");
        const bool isHead = &group == ray.spec.groups.data();
        const PodOrder order{
            group.pod,
            isHead ? fmt::format("{}-head-", ray.key.name) : fmt::format("{}-{}-worker-", ray.key.name, group.name),
            {{kCluster, ray.key.name}, {kNodeType, Name(isHead ? "head" : "worker")}, {kGroup, group.name}}};
        while (missing > 0 && createEndlessPod(steering, order)) --missing;
    }
};

class RayJobReconciler final : public Copyable<RayJobReconciler, Reconciler> {
public:
    void reconcile(Steering& steering) override {
        const auto job = steering.object<api::RayJob>();
        if (!steering.self().outcome && !finishAsRecorded(steering, job->end)) advance(steering, *job);
        if (steering.self().outcome) m_clock.cleanUp(steering, job->cleanUpAfter);
    }

private:
    void advance(Steering& steering, const api::RayJob& job) {
        const WorkloadId submitter = childOfType<api::Job>(steering);
        if (submitter && steering.cluster()[submitter].outcome == api::Phase::Failed && m_retries < job.backoffLimit) {
            ++m_retries;
            tearDown(steering, "Its RayJob is tried again");
        } else if (finishAsChild(steering, submitter) ||
                   m_clock.finishAtDeadline(steering, job.activeDeadline, job.suspended)) {
            return;
        }
        if (job.suspended) {
            tearDown(steering, "Its RayJob was suspended");
            return steering.holdBack("RayJob suspended", "It is suspended");
        }
        if (!provideCluster(steering, job) && !m_submittedAt) return;
        m_submittedAt = m_submittedAt.value_or(steering.now());
        if (!job.submitter)
            finishAfterDuration(steering);
        else if (!childOfType<api::Job>(steering))
            createIfNameIsFree(steering, makeJob(steering, job.key.name, {.spec = *job.submitter}));
    }

    /// Gives whether it is ready.
    bool provideCluster(Steering& steering, const api::RayJob& job) const {
        if (job.cluster.groups.empty()) return true;
        if (const WorkloadId ray = childOfType<api::RayCluster>(steering))
            return isReady(steering.cluster(), steering.cluster()[ray]);
        const std::uint64_t hash = mixHash(hashText(toString(job.key)), static_cast<std::uint64_t>(m_retries));
        const Name name = job.recordedCluster.empty() ? Name(fmt::format("{}-{}", job.key.name, nameSuffix(hash)))
                                                      : job.recordedCluster;
        const auto ray = makeChild<api::RayCluster>(steering, "ray.io/v1", "RayCluster", name);
        ray->labels = job.labels;
        ray->spec = job.cluster;
        createIfNameIsFree(steering, ray);
        return false;
    }

    /// With no submitter there is no pod to do the work, so the job keeps its own time.
    void finishAfterDuration(Steering& steering) const {
        const std::optional<Duration> duration = steering.self().timing.duration;
        if (!duration) return;
        if (steering.now() < *m_submittedAt + *duration)
            steering.wakeAt(*m_submittedAt + *duration);
        else
            steering.finish(api::Phase::Succeeded);
    }

    void tearDown(Steering& steering, std::string_view why) {
        for (const WorkloadId child : steering.children()) deleteWorkload(steering.world(), child, why);
        m_submittedAt.reset();
    }

    JobClock m_clock;
    std::optional<Time> m_submittedAt;
    int m_retries = 0;
};

} // namespace

std::unique_ptr<Reconciler> makeRayClusterReconciler() {
    return std::make_unique<RayClusterReconciler>();
}

std::unique_ptr<Reconciler> makeRayJobReconciler() {
    return std::make_unique<RayJobReconciler>();
}

} // namespace stowage::controllers
