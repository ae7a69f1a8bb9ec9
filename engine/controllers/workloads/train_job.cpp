#include "engine/controllers/workloads/operator_parts.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

/// The name of the replicated job that trains, and of its container.
const Name kNode("node");
const Name kStepLabel("trainer.kubeflow.org/trainjob-ancestor-step");

void equip(api::PodTemplate& pod, const api::TrainJob& job) {
    auto spec = std::make_shared<api::PodSpec>(*pod.spec);
    for (api::Container& container : spec->containers) {
        if (container.name != kNode) continue;
        container.resources = job.resourcesPerNode.value_or(container.resources);
        if (!job.image.empty()) container.image = job.image;
    }
    pod.spec = std::move(spec);
}

api::JobSetSpec setSpecFor(const api::TrainJob& job, const api::TrainingRuntime& runtime) {
    api::JobSetSpec spec = runtime.set;
    spec.suspended = job.suspended;
    const bool hasNodeJob = std::ranges::count(spec.jobs, kNode, &api::ReplicatedJob::name) > 0;
    for (api::ReplicatedJob& replicated : spec.jobs) {
        api::JobTemplate& step = replicated.job;
        const std::string_view role = step.labels.valueOf(kStepLabel).view();
        const bool holdsNodes = hasNodeJob ? replicated.name == kNode : role == "trainer";
        if (holdsNodes || (role == "trainer" && runtime.launcherIsNode)) equip(step.spec.pod, job);
        if (const auto nodes = job.nodes ? job.nodes : runtime.nodes; nodes && holdsNodes) {
            replicated.replicas = 1;
            step.spec.completions = step.spec.parallelism = std::max(1, *nodes - (runtime.launcherIsNode ? 1 : 0));
        }
        // The TrainJob's duration is that of the training.
        if (role.ends_with("-initializer") && !step.timing.duration) step.timing.duration = Duration{0};
    }
    return spec;
}

void reportMissingRuntime(Steering& steering, const api::TrainJob& job) {
    const std::string message =
        fmt::format("specified {} {} must be created before the TrainJob is created",
                    job.runtimeIsNamespaced ? "TrainingRuntime" : "ClusterTrainingRuntime", job.runtime);
    steering.world().notice(job.notice(Severity::Warning, message));
    steering.world().cluster.edit(steering.self().id).blocked = std::make_shared<cluster::Explanation>(
        cluster::Explanation{cluster::WaitingOn::Invalid, Name("TrainingRuntimeNotSupported"), message,
                             fmt::format("Its runtime, {}, is not in the input", job.runtime)});
}

class TrainJobReconciler final : public Copyable<TrainJobReconciler, Reconciler> {
public:
    void reconcile(Steering& steering) override {
        const auto job = steering.object<api::TrainJob>();
        const cluster::WorkloadId child = childOfType<api::JobSet>(steering);
        if (steering.self().outcome || finishAsRecorded(steering, job->end) || finishAsChild(steering, child)) return;
        if (m_clock.finishAtDeadline(steering, job->activeDeadline, job->suspended))
            return deleteUnfinished(steering, "Its TrainJob passed its deadline");
        if (child) return setSuspended<api::JobSet>(steering, child, job->suspended);

        const auto* runtime = steering.cluster().objects().find<api::TrainingRuntime>(
            job->runtimeIsNamespaced ? job->key.ns : Name(), job->runtime);
        if (!runtime) return reportMissingRuntime(steering, *job);
        const auto set = makeChild<api::JobSet>(steering, "jobset.x-k8s.io/v1alpha2", "JobSet", job->key.name);
        set->labels = runtime->setLabels;
        set->labels.setAll(job->setLabels);
        set->annotations = runtime->setAnnotations;
        set->annotations.setAll(job->setAnnotations);
        set->spec = setSpecFor(*job, *runtime);
        createIfNameIsFree(steering, set);
    }

private:
    JobClock m_clock;
};

} // namespace

std::unique_ptr<Reconciler> makeTrainJobReconciler() {
    return std::make_unique<TrainJobReconciler>();
}

} // namespace stowage::controllers
