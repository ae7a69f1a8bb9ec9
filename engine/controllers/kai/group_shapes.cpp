#include "engine/controllers/kai/group_shapes.hpp"

#include "engine/api/operator_workloads.hpp"
#include "engine/api/stamped.hpp"
#include "engine/cluster/pod_shape.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::controllers::kai {
namespace {

using api::kai::SubGroup;

const Name kLeaderGroup("leader"), kWorkersGroup("workers"), kMasterGroup("master"), kWorkerGroup("worker");

std::optional<int> numberIn(const api::Labels& labels, std::string_view key) {
    const std::optional<std::int64_t> number = parseInteger(labels.valueOf(Name(key)).view());
    return number && *number >= 0 && std::in_range<int>(*number) ? std::optional(static_cast<int>(*number))
                                                                 : std::nullopt;
}

std::optional<int> writtenMinimum(World& world, const cluster::Pod& pod, const api::Labels& annotations) {
    const Name* text = annotations.find(api::kai::kMinMemberAnnotation);
    const std::optional<int> least = numberIn(annotations, api::kai::kMinMemberAnnotation.view());
    if (text && !least)
        world.noticeAbout(pod, Severity::Warning,
                          fmt::format("{}: \"{}\" is not a whole number, so KAI would make no group for its pods; here "
                                      "it is ignored",
                                      api::kai::kMinMemberAnnotation, *text));
    return least;
}

/// Workers that go in runs of a size, each with a constraint of its own.
struct Segments {
    int size = 0;
    api::kai::Placement placement;
};
Segments segmentsOf(const api::Object& owner, const api::PodTemplate& worker) {
    constexpr std::string_view kSize = "kai.scheduler/segment-size";
    const Name own = worker.annotations.valueOf(api::kai::kTopologyAnnotation);
    api::kai::Placement placement{
        own.empty() ? owner.annotations.valueOf(api::kai::kTopologyAnnotation) : own,
        worker.annotations.valueOf(Name("kai.scheduler/segment-topology-required-placement")),
        worker.annotations.valueOf(Name("kai.scheduler/segment-topology-preferred-placement"))};
    if (placement.required.empty() && placement.preferred.empty()) placement = {};
    return {numberIn(worker.annotations, kSize).value_or(numberIn(owner.annotations, kSize).value_or(0)), placement};
}

/// A LeaderWorkerSet's group, whose leader is the worker with the index 0.
class LeaderAndWorkers {
public:
    explicit LeaderAndWorkers(const api::LeaderWorkerSet& set) : m_set(set), m_segments(segmentsOf(set, set.worker)) {
        if (set.subGroupSize > 0) m_segments.size = set.subGroupSize;
        if (m_segments.size <= 1 || m_segments.size > set.size) m_segments.size = 0;
    }

    Name subGroupOf(int worker) const {
        if (worker == 0) return kLeaderGroup;
        const bool isBesideLeader = m_segments.size == 0 || (segmentOf(worker) == 0 && m_set.leaderInSubGroup);
        return isBesideLeader ? kWorkersGroup : segmentName(segmentOf(worker));
    }

    std::vector<SubGroup> subGroups() const {
        std::vector<SubGroup> groups;
        for (int worker = 0; worker < m_set.size; ++worker) {
            const Name name = subGroupOf(worker);
            if (groups.empty() || groups.back().name != name) {
                const bool isSegment = name != kLeaderGroup && name != kWorkersGroup;
                groups.push_back({name, isSegment || !hasMixedSegment() ? Name() : segmentName(0)});
                if (isSegment) groups.back().placement = m_segments.placement;
            }
            ++groups.back().minMember;
        }
        if (hasMixedSegment()) groups.push_back({.name = segmentName(0), .placement = m_segments.placement});
        return groups;
    }

private:
    static Name segmentName(int segment) { return Name(fmt::format("segment-{}", segment)); }
    bool hasMixedSegment() const { return m_segments.size > 0 && m_set.leaderInSubGroup; }
    int segmentOf(int worker) const {
        return (worker - ((m_set.size - 1) % m_segments.size == 0 ? 1 : 0)) / m_segments.size;
    }

    const api::LeaderWorkerSet& m_set;
    Segments m_segments;
};

Name workerSegment(int segment) {
    return Name(fmt::format("worker-{}", segment));
}

std::vector<SubGroup> subGroupsOf(const api::PyTorchJob& job) {
    const int all = job.gang.minMember.value_or(job.leastPods.value_or(job.chief.replicas + job.worker.replicas));
    const int workers = std::max(0, all - job.chief.replicas);
    std::vector<SubGroup> groups;
    if (job.chief.replicas > 0) groups.push_back({.name = kMasterGroup, .minMember = job.chief.replicas});
    if (job.worker.replicas > 0) groups.push_back({.name = kWorkerGroup, .minMember = workers});
    const Segments segments = segmentsOf(job, job.worker.pod);
    for (int first = 0; segments.size > 0 && first < job.worker.replicas;
         first += std::min(segments.size, job.worker.replicas))
        groups.push_back({workerSegment(first / segments.size), kWorkerGroup,
                          first < workers ? std::min(segments.size, job.worker.replicas - first) : 0, std::nullopt,
                          segments.placement});
    return groups;
}

Name replicaOf(Name job, const auto& index) {
    return Name(fmt::format("{}-replica-{}", job, index));
}

api::kai::Placement ownPlacementIn(const api::Labels& annotations) {
    const api::kai::Placement placement = placementIn(annotations);
    return placement.required.empty() && placement.preferred.empty() ? api::kai::Placement() : placement;
}

std::vector<SubGroup> subGroupsOf(World& world, const cluster::Pod& pod, const api::JobSet& set, SubGroup& root) {
    const int all = static_cast<int>(set.spec.jobs.size());
    const bool isInOrder = std::ranges::any_of(set.spec.jobs, &api::ReplicatedJob::isInOrder);
    root.minSubGroup = std::min(all, writtenMinimum(world, pod, set.annotations).value_or(isInOrder ? 1 : all));
    std::vector<SubGroup> groups;
    for (const api::ReplicatedJob& job : set.spec.jobs) {
        groups.push_back({job.name});
        const int least = writtenMinimum(world, pod, job.job.annotations).value_or(job.job.spec.parallelism);
        for (int index = 0; index < job.replicas; ++index)
            groups.push_back(
                {replicaOf(job.name, index), job.name, least, std::nullopt, ownPlacementIn(job.job.annotations)});
    }
    return groups;
}

/// Null unless the pod is of a Ray cluster.
const api::RayCluster* rayClusterOf(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    return pod.owner ? api::as<api::RayCluster>(cluster[pod.owner].object).get() : nullptr;
}

std::vector<SubGroup> subGroupsOf(const api::RayCluster& ray) {
    std::vector<SubGroup> groups;
    for (const api::RayClusterSpec::Group& group : ray.spec.groups)
        if (group.pods > 0)
            groups.push_back({group.name,
                              {},
                              group.minPods > 0 ? group.minPods : group.pods,
                              std::nullopt,
                              ownPlacementIn(group.pod.annotations)});
    return groups;
}

int podsOf(const api::ObjectPtr& object) {
    int pods = 0;
    for (const api::PodSet& set : api::podSetsOf(object)) pods += set.count;
    return pods;
}

} // namespace

api::kai::Placement placementIn(const api::Labels& annotations) {
    return {annotations.valueOf(api::kai::kTopologyAnnotation), annotations.valueOf(api::kai::kRequiredAnnotation),
            annotations.valueOf(api::kai::kPreferredAnnotation)};
}

void placeInShape(const cluster::Cluster& cluster, const cluster::Pod& pod, Grouping& grouping) {
    const api::ObjectPtr& owner = cluster[grouping.owner].object;
    const auto label = [&pod](std::string_view key) { return pod.labels.valueOf(Name(key)); };
    if (const auto set = api::as<api::LeaderWorkerSet>(owner)) {
        const int worker = numberIn(pod.labels, "leaderworkerset.sigs.k8s.io/worker-index").value_or(0);
        grouping.suffix = Name(fmt::format("-group-{}", label("leaderworkerset.sigs.k8s.io/group-index")));
        grouping.subGroup = LeaderAndWorkers(*set).subGroupOf(worker);
        grouping.isOfFullSize = !set->waitsForLeader || worker > 0;
    } else if (const auto job = api::as<api::PyTorchJob>(owner)) {
        const int size = segmentsOf(*job, job->worker.pod).size;
        grouping.subGroup = label("training.kubeflow.org/replica-type");
        if (size > 0 && grouping.subGroup == kWorkerGroup)
            grouping.subGroup =
                workerSegment(numberIn(pod.labels, "training.kubeflow.org/replica-index").value_or(0) / size);
    } else if (const auto mpi = api::as<api::MpiJob>(owner)) {
        grouping.isOfFullSize = !mpi->waitsForWorkers || label("training.kubeflow.org/job-role") == "launcher";
    } else if (api::as<api::JobSet>(owner)) {
        grouping.subGroup =
            replicaOf(label("jobset.sigs.k8s.io/replicatedjob-name"), label("jobset.sigs.k8s.io/job-index"));
    } else if (rayClusterOf(cluster, pod)) {
        grouping.subGroup = label("ray.io/group");
    } else if (owner->key.group == "serving.knative.dev") {
        grouping.suffix = Name(fmt::format("-{}", label("serving.knative.dev/revision")));
    }
}

std::vector<SubGroup> treeOf(World& world, const cluster::Pod& pod, const Grouping& grouping, SubGroup root) {
    const api::ObjectPtr& owner = world.cluster[grouping.owner].object;
    std::vector<SubGroup> groups;
    root.minMember = 1;
    if (const auto set = api::as<api::LeaderWorkerSet>(owner)) {
        groups = grouping.isOfFullSize ? LeaderAndWorkers(*set).subGroups()
                                       : std::vector<SubGroup>{{.name = kLeaderGroup, .minMember = 1}};
    } else if (const auto job = api::as<api::PyTorchJob>(owner)) {
        groups = subGroupsOf(*job);
    } else if (const auto mpi = api::as<api::MpiJob>(owner)) {
        root.minMember =
            mpi->gang.minMember.value_or(podsOf(owner)) - (grouping.isOfFullSize ? 0 : mpi->chief.replicas);
    } else if (const auto jobs = api::as<api::JobSet>(owner)) {
        groups = subGroupsOf(world, pod, *jobs, root);
    } else if (const api::RayCluster* ray = rayClusterOf(world.cluster, pod)) {
        groups = subGroupsOf(*ray);
    } else if (owner->key.group == "kubeflow.org" && isOneOf(owner->key.kind.view(), "TFJob XGBoostJob JAXJob")) {
        root.minMember = std::max(1, podsOf(owner));
    } else if (owner->key.kind == "Job" && !world.cluster[grouping.owner].owner) {
        root.minMember = writtenMinimum(world, pod, owner->annotations).value_or(1);
    } else if (owner->key.group == "serving.knative.dev") {
        root.minMember = std::max(1, numberIn(pod.annotations, "autoscaling.knative.dev/min-scale").value_or(1));
    } else if (owner->key.group == "grove.io" || owner->key.kind == "DynamoGraphDeployment") {
        world.noticeAbout(pod, Severity::Warning,
                          "the gangs that KAI takes from Grove are not modelled, so each pod is placed by itself");
    }
    return arrangeTree(std::move(root), groups);
}

} // namespace stowage::controllers::kai
