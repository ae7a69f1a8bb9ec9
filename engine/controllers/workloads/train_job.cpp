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

/// Required terms replace the required ones, and preferred terms the preferred ones.
void replaceTerms(std::vector<api::PodAffinityTerm>& terms, const std::vector<api::PodAffinityTerm>& given) {
    std::erase_if(terms, [&given](const api::PodAffinityTerm& term) {
        return std::ranges::count(given, term.required(), &api::PodAffinityTerm::required) > 0;
    });
    terms.insert(terms.end(), given.begin(), given.end());
}

/// As a strategic merge does it: maps, gates and volumes are merged by key, and other lists are replaced.
void merge(api::PodTemplate& pod, const api::TrainJob::Patch& patch) {
    const api::PodSpec& given = patch.spec;
    auto spec = std::make_shared<api::PodSpec>(*pod.spec);
    spec->nodeSelector.setAll(given.nodeSelector);
    if (given.nodeAffinity.required) spec->nodeAffinity.required = given.nodeAffinity.required;
    if (!given.nodeAffinity.preferred.empty()) spec->nodeAffinity.preferred = given.nodeAffinity.preferred;
    replaceTerms(spec->affinity, given.affinity);
    replaceTerms(spec->antiAffinity, given.antiAffinity);
    if (!given.tolerations.empty()) spec->tolerations = given.tolerations;
    for (const Name gate : given.schedulingGates)
        if (std::ranges::count(spec->schedulingGates, gate) == 0) spec->schedulingGates.push_back(gate);
    for (const api::ClaimedVolume& volume : given.volumes) {
        std::erase_if(spec->volumes, [&volume](const api::ClaimedVolume& own) { return own.name == volume.name; });
        spec->volumes.push_back(volume);
    }
    spec->usesNodeDisk |= given.usesNodeDisk;
    spec->gracePeriod = patch.gracePeriod.value_or(spec->gracePeriod);
    pod.spec = std::move(spec);
    pod.labels.setAll(patch.labels);
    pod.annotations.setAll(patch.annotations);
}

api::JobSetSpec setSpecFor(const api::TrainJob& job, const api::TrainingRuntime& runtime) {
    api::JobSetSpec spec = runtime.set;
    spec.suspended = job.suspended;
    const bool hasNodeJob = std::ranges::count(spec.jobs, kNode, &api::ReplicatedJob::name) > 0;
    for (api::ReplicatedJob& replicated : spec.jobs) {
        api::JobTemplate& step = replicated.job;
        for (const api::TrainJob::Patch& patch : job.patches)
            if (patch.job == replicated.name) merge(step.spec.pod, patch);
        const std::string_view role = step.labels.valueOf(kStepLabel).view();
        const bool holdsNodes = hasNodeJob ? replicated.name == kNode : role == "trainer";
        if (holdsNodes || (role == "trainer" && runtime.launcherIsNode)) equip(step.spec.pod, job);
        if (const auto nodes = job.nodes ? job.nodes : runtime.nodes; nodes && holdsNodes) {
            replicated.replicas = 1;
            step.spec.completions = step.spec.parallelism = std::max(1, *nodes - (runtime.launcherIsNode ? 1 : 0));
        }
        // Its ranks meet before any of them starts.
        if (holdsNodes || role == "trainer")
            step.timing.lockstep = step.timing.lockstep.value_or(job.timing.lockstep.value_or(true));
        // The TrainJob's duration is that of the training.
        if (role.ends_with("-initializer") && !step.timing.duration) step.timing.duration = Duration{0};
    }
    return spec;
}

void reportMissingRuntime(Client& client, const api::TrainJob& job) {
    const std::string message =
        fmt::format("specified {} {} must be created before the TrainJob is created",
                    job.runtimeIsNamespaced ? "TrainingRuntime" : "ClusterTrainingRuntime", job.runtime);
    client.world().notice(job.notice(Severity::Warning, message));
    client.world().cluster.edit(client.self().id).blocked = std::make_shared<cluster::Explanation>(
        cluster::Explanation{cluster::WaitingOn::Invalid, Name("TrainingRuntimeNotSupported"), message,
                             fmt::format("Its runtime, {}, is not in the input", job.runtime)});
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
        set->spec = setSpecFor(*job, *runtime);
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
