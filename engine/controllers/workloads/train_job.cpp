#include "engine/controllers/workloads/operator_parts.hpp"

namespace stowage::controllers {
namespace {

void reportMissingRuntime(Client& client, const api::TrainJob& job) {
    const std::string message =
        fmt::format("specified {} {} must be created before the TrainJob is created",
                    job.runtimeIsNamespaced ? "TrainingRuntime" : "ClusterTrainingRuntime", job.runtime);
    client.world().notice(job.notice(Severity::Warning, message));
    client.world().cluster.edit(client.self().id).blocked =
        cluster::share({cluster::WaitingOn::Invalid, Name("TrainingRuntimeNotSupported"), message,
                        cluster::MissingObject{*job.templateSource()}});
}

class TrainJobReconciler final : public Copyable<TrainJobReconciler, Reconciler> {
public:
    void reconcile(Client& client) override {
        const auto job = client.object<api::TrainJob>();
        const cluster::WorkloadId child = childOfType<api::JobSet>(client);
        if (client.self().outcome || finishAsRecorded(client, job->end) || finishAsChild(client, child)) return;
        if (m_clock.finishAtDeadline(client, job->activeDeadline, job->suspended))
            return deleteUnfinished(client, "Its TrainJob passed its deadline");
        if (child) return setSuspended<api::JobSet>(client, child, job->suspended);

        const auto* runtime = client.cluster().objects().find<api::TrainingRuntime>(
            job->runtimeIsNamespaced ? job->key.ns : Name(), job->runtime);
        if (!runtime) return reportMissingRuntime(client, *job);
        const auto set = makeChild<api::JobSet>(client, "jobset.x-k8s.io/v1alpha2", "JobSet", job->key.name);
        set->labels = runtime->setLabels;
        set->labels.setAll(job->setLabels);
        set->annotations = runtime->setAnnotations;
        set->annotations.setAll(job->setAnnotations);
        set->spec = job->setSpecFrom(*runtime);
        createIfNameIsFree(client, set);
    }

private:
    JobClock m_clock;
};

} // namespace

std::unique_ptr<Reconciler> makeTrainJobReconciler() {
    return std::make_unique<TrainJobReconciler>();
}

} // namespace stowage::controllers
