#include "engine/controllers/kueue/integrations.hpp"

#include "engine/api/operator_workloads.hpp"
#include "engine/core/text.hpp"

namespace stowage::controllers::kueue {
namespace {

const Name kMain("main"), kWorker("worker"), kReplicatedJob("jobset.sigs.k8s.io/replicatedjob-name"),
    kReplicaType("training.kubeflow.org/replica-type"), kRayGroup("ray.io/group"),
    kLeaderGroup("leaderworkerset.sigs.k8s.io/group-index"), kWorkerIndex("leaderworkerset.sigs.k8s.io/worker-index"),
    kPodGroupName("kueue.x-k8s.io/pod-group-name"), kPodGroupSize("kueue.x-k8s.io/pod-group-total-count");

template <typename T>
auto& suspensionOf(T& job) {
    if constexpr (requires { job.spec.suspended; })
        return job.spec.suspended;
    else
        return job.suspended;
}

/// Calls `visit` with the object as its own type, if it is one that can be suspended.
template <typename Visit>
bool visitJob(const api::ObjectPtr& object, Visit visit) {
    const auto tryEach = [&]<typename... T>() {
        return ((api::as<T>(object) && (visit(static_cast<const T&>(*object)), true)) || ...);
    };
    return tryEach.template
    operator()<api::Job, api::JobSet, api::PyTorchJob, api::MpiJob, api::TrainJob, api::RayJob, api::RayCluster>();
}

std::vector<Role> rolesIn(const api::JobSetSpec& spec) {
    std::vector<Role> roles;
    for (const api::ReplicatedJob& replicated : spec.jobs) {
        const api::JobSpec& job = replicated.job.spec;
        Role& role = roles.emplace_back(Role{
            replicated.name, job.pod, replicated.replicas * job.podsAtOnce(), {{kReplicatedJob, replicated.name}}});
        if (!role.pod.annotations.find(kSliceSize))
            role.pod.annotations.set(kSliceSize, Name(std::to_string(job.podsAtOnce())));
    }
    return roles;
}

std::vector<Role> rolesIn(const api::KubeflowJob& job, Name chief) {
    std::vector<Role> roles;
    if (job.chief.pod.spec) roles.push_back({chief, job.chief.pod, job.chief.replicas, {{kReplicaType, chief}}});
    if (job.worker.pod.spec) roles.push_back({kWorker, job.worker.pod, job.worker.replicas});
    return roles;
}

std::vector<Role> rolesIn(const api::RayClusterSpec& spec) {
    std::vector<Role> roles;
    for (const api::RayClusterSpec::Group& group : spec.groups)
        roles.push_back({roles.empty() ? Name("head") : group.name, group.pod, group.pods, {{kRayGroup, group.name}}});
    return roles;
}

std::vector<Role> rolesIn(const api::LeaderWorkerSet& set) {
    if (set.leader.spec == set.worker.spec) return {{kMain, set.worker, set.size}};
    return {{Name("leader"), set.leader, 1, {{kWorkerIndex, Name("0")}}}, {kWorker, set.worker, set.size - 1}};
}

std::vector<Role> rolesOfPlainPods(const cluster::Cluster& cluster, const Workload& wl) {
    std::vector<Role> roles;
    int present = wl.succeeded;
    for (const cluster::PodId id : wl.pods) {
        const cluster::Pod& pod = cluster[id];
        if (pod.terminating) continue;
        ++present;
        auto role = std::ranges::find(roles, pod.shape, &Role::onlyShape);
        if (role == roles.end())
            role = roles.insert(role, {wl.groupSize == 1 ? kMain : pod.name,
                                       {pod.labels, pod.annotations, pod.timing, pod.spec},
                                       0,
                                       {},
                                       pod.shape});
        ++role->count;
    }
    return present < wl.groupSize ? std::vector<Role>() : roles;
}

} // namespace

bool isSuspendable(const api::ObjectPtr& object) {
    return visitJob(object, [](const auto&) {});
}

api::ObjectPtr withSuspension(const api::ObjectPtr& job, bool suspended, std::optional<int> parallelism) {
    api::ObjectPtr result = job;
    visitJob(job, [&]<typename T>(const T& typed) {
        if (suspensionOf(typed) == suspended && !parallelism) return;
        const auto changed = std::make_shared<T>(typed);
        suspensionOf(*changed) = suspended;
        if constexpr (std::is_same_v<T, api::Job>) {
            static const Name kFollows("kueue.x-k8s.io/job-completions-equal-parallelism");
            changed->spec.parallelism = parallelism.value_or(typed.spec.parallelism);
            if (parallelism && typed.annotations.valueOf(kFollows) == "true") changed->spec.completions = parallelism;
        }
        result = changed;
    });
    return result;
}

bool isServing(const api::ObjectPtr& object) {
    return api::as<api::Deployment>(object) || api::as<api::StatefulSet>(object) ||
           api::as<api::LeaderWorkerSet>(object);
}

bool changesChildJobs(const api::ObjectPtr& before, const api::ObjectPtr& after) {
    const auto former = api::as<api::JobSet>(before), edited = api::as<api::JobSet>(after);
    const auto outline = [](const api::ReplicatedJob& jobs) {
        return std::tuple(jobs.name, jobs.replicas, jobs.job.spec.podsAtOnce(), jobs.job.spec.pod.revision);
    };
    return former && edited && !std::ranges::equal(former->spec.jobs, edited->spec.jobs, {}, outline, outline);
}

std::optional<int> positiveIn(const api::Labels& annotations, Name key) {
    const auto number = parseInteger(annotations.valueOf(key).view());
    if (!number || *number < 1 || *number > std::numeric_limits<int>::max()) return std::nullopt;
    return static_cast<int>(*number);
}

PodGrouping groupingOf(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    const api::ObjectPtr& root = cluster[pod.root].object;
    if (api::as<api::StatefulSet>(root)) return {Name(fmt::format("statefulset-{}", root->key.name))};
    if (api::as<api::LeaderWorkerSet>(root))
        return {Name(fmt::format("leaderworkerset-{}-{}", root->key.name, pod.labels.valueOf(kLeaderGroup)))};
    const Name* group = pod.labels.find(kPodGroupName);
    if (!group) return {Name(fmt::format("pod-{}", pod.name)), 1};
    return {*group, positiveIn(pod.annotations, kPodGroupSize).value_or(1)};
}

std::vector<Role> rolesOf(const cluster::Cluster& cluster, const Workload& wl) {
    if (wl.groupSize > 0) return rolesOfPlainPods(cluster, wl);
    const cluster::Workload& holder = cluster[wl.holders.front()];
    const api::ObjectPtr& object = wl.isGated() ? holder.object : wl.source;
    if (const auto job = api::as<api::Job>(object)) return {{kMain, job->spec.pod, job->spec.podsAtOnce()}};
    if (const auto set = api::as<api::JobSet>(object)) return rolesIn(set->spec);
    if (const auto job = api::as<api::PyTorchJob>(object)) return rolesIn(*job, Name("master"));
    if (const auto job = api::as<api::MpiJob>(object)) return rolesIn(*job, Name("launcher"));
    if (const auto ray = api::as<api::RayCluster>(object)) return rolesIn(ray->spec);
    if (const auto set = api::as<api::StatefulSet>(object)) return {{kMain, set->pod, set->replicas}};
    if (const auto set = api::as<api::LeaderWorkerSet>(object)) return rolesIn(*set);
    if (const auto job = api::as<api::RayJob>(object)) {
        std::vector<Role> roles = rolesIn(job->cluster);
        if (job->submitter) roles.push_back({Name("submitter"), job->submitter->pod, 1});
        return roles;
    }
    // A TrainJob makes its JobSet even while it is suspended.
    for (const cluster::WorkloadId child : holder.children)
        if (const auto set = api::as<api::JobSet>(cluster[child].object)) return rolesIn(set->spec);
    return {};
}

int neededOf(const cluster::Cluster& cluster, const Workload& wl, const Role& role) {
    if (const auto job = api::as<api::Job>(wl.written)) {
        const int left = job->spec.completions.value_or(job->spec.parallelism) - wl.succeeded;
        return std::clamp(left, 0, role.count);
    }
    int needed = role.count;
    if (role.marks.find(kReplicatedJob))
        cluster.visitTree(wl.holders.front(), [&](const cluster::Workload& part) {
            const auto job = api::as<api::Job>(part.object);
            if (job && part.outcome == api::Phase::Succeeded && job->labels.includes(role.marks))
                needed -= job->spec.podsAtOnce();
        });
    return needed;
}

} // namespace stowage::controllers::kueue
