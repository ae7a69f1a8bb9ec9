#include "engine/api/operator_workloads.hpp"

#include <algorithm>

namespace stowage::api {
namespace {

/// The name of the replicated job that trains, and of its container.
const Name kNode("node");
const Name kStepLabel("trainer.kubeflow.org/trainjob-ancestor-step");

void equip(PodTemplate& pod, const TrainJob& job) {
    auto spec = std::make_shared<PodSpec>(*pod.spec);
    for (Container& container : spec->containers) {
        if (container.name != kNode) continue;
        container.resources = job.resourcesPerNode.value_or(container.resources);
        if (!job.image.empty()) container.image = job.image;
    }
    pod.spec = std::move(spec);
}

/// Required terms replace the required ones, and preferred terms the preferred ones.
void replaceTerms(std::vector<PodAffinityTerm>& terms, const std::vector<PodAffinityTerm>& given) {
    std::erase_if(terms, [&given](const PodAffinityTerm& term) {
        return std::ranges::count(given, term.required(), &PodAffinityTerm::required) > 0;
    });
    terms.insert(terms.end(), given.begin(), given.end());
}

/// As a strategic merge does it: maps, gates and volumes are merged by key, and other lists are replaced.
void merge(PodTemplate& pod, const TrainJob::Patch& patch) {
    const PodSpec& given = patch.spec;
    auto spec = std::make_shared<PodSpec>(*pod.spec);
    spec->nodeSelector.setAll(given.nodeSelector);
    if (given.nodeAffinity.required) spec->nodeAffinity.required = given.nodeAffinity.required;
    if (!given.nodeAffinity.preferred.empty()) spec->nodeAffinity.preferred = given.nodeAffinity.preferred;
    replaceTerms(spec->affinity, given.affinity);
    replaceTerms(spec->antiAffinity, given.antiAffinity);
    if (!given.tolerations.empty()) spec->tolerations = given.tolerations;
    for (const Name gate : given.schedulingGates)
        if (std::ranges::count(spec->schedulingGates, gate) == 0) spec->schedulingGates.push_back(gate);
    for (const ClaimedVolume& volume : given.volumes) {
        std::erase_if(spec->volumes, [&volume](const ClaimedVolume& own) { return own.name == volume.name; });
        spec->volumes.push_back(volume);
    }
    spec->nodeDisks.insert(spec->nodeDisks.end(), given.nodeDisks.begin(), given.nodeDisks.end());
    spec->gracePeriod = patch.gracePeriod.value_or(spec->gracePeriod);
    pod.spec = std::move(spec);
    pod.labels.setAll(patch.labels);
    pod.annotations.setAll(patch.annotations);
}

JobSetSpec setSpecFor(const TrainJob& job, const TrainingRuntime& runtime) {
    JobSetSpec spec = runtime.set;
    spec.suspended = job.suspended;
    const bool hasNodeJob = std::ranges::count(spec.jobs, kNode, &ReplicatedJob::name) > 0;
    for (ReplicatedJob& replicated : spec.jobs) {
        JobTemplate& step = replicated.job;
        for (const TrainJob::Patch& patch : job.patches)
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

} // namespace

JobSetSpec TrainJob::setSpecFrom(const TrainingRuntime& source) const {
    return setSpecFor(*this, source);
}

std::optional<ObjectKey> TrainJob::templateSource() const {
    return keyOf("trainer.kubeflow.org", runtimeIsNamespaced ? "TrainingRuntime" : "ClusterTrainingRuntime",
                 runtimeIsNamespaced ? key.ns : Name(), runtime);
}

PodSets TrainJob::podSetsFrom(const Object& source) const {
    return setSpecFrom(dynamic_cast<const TrainingRuntime&>(source)).podSets();
}

std::shared_ptr<Workload> TrainJob::withSuspension(bool value) const {
    return copyWithSuspension(*this, value);
}

} // namespace stowage::api
