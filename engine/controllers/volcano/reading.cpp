#include "engine/api/names.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/volcano/state.hpp"
#include "engine/core/text.hpp"

namespace stowage::controllers::volcano {
namespace {

const Name kTaskPriority("volcano.sh/task-priority"), kPreemptable("volcano.sh/preemptable"),
    kSlaWait("volcano.sh/sla-waiting-time"), kBareSlaWait("sla-waiting-time");

Name annotationOrLabel(const cluster::Pod& pod, Name key) {
    const Name* value = pod.annotations.find(key);
    return value ? *value : pod.labels.valueOf(key);
}

int numberIn(std::string_view text, int fallback) {
    const std::optional<std::int64_t> number = text.empty() ? std::nullopt : parseInteger(text);
    return number && std::in_range<int>(*number) && *number > INT_MIN ? static_cast<int>(*number) : fallback;
}

int kindOf(State& state, const cluster::Cluster& cluster, const cluster::Pod& pod) {
    const cluster::PodShape& shape = *pod.shape;
    bool isPlain = !state.policy.hasOwnPredicates() && shape.affinity.empty() && shape.antiAffinity.empty() &&
                   pod.spec->volumes.empty() && std::ranges::none_of(shape.spread, &api::SpreadConstraint::required);
    std::vector<const api::ClaimSpec*> claims;
    for (const cluster::ClaimId claim : pod.claims) {
        isPlain = isPlain && claim && cluster[claim].madeFor == pod.id;
        if (claim) claims.push_back(cluster[claim].spec.get());
    }
    const auto [entry, isNew] =
        state.kindOfPod.try_emplace({&shape, std::move(claims), isPlain}, static_cast<int>(state.kinds.size()));
    if (isNew) {
        Resources request = state.dimensions.read(shape.requests);
        request.at(kPods) = 1;
        state.kinds.push_back({request, request.isEmpty(), isPlain});
    }
    return entry->second;
}

void readTask(State& state, const cluster::Cluster& cluster, Task& task) {
    const cluster::Pod& pod = cluster[task.pod];
    task.kind = kindOf(state, cluster, pod);
    task.isBestEffort = state.kinds[task.kind].isBestEffort;
    task.isGated = !pod.spec->schedulingGates.empty() || !hasAllItsClaims(pod) ||
                   pod.shape->schedulerName != api::names::kVolcanoScheduler;
    const Name preemptable = annotationOrLabel(pod, kPreemptable);
    task.isPreemptable = preemptable.empty() || isOneOf(preemptable.view(), "1 t T true True TRUE");
    task.priority = numberIn(pod.annotations.valueOf(kTaskPriority).view(), pod.shape->priority);
    const std::string_view name = pod.name.view();
    const int index = std::ranges::count(name, '-') < 2 ? INT_MAX : numberIn(name.substr(name.rfind('-') + 1), INT_MAX);
    // A LeaderWorkerSet's leaders really have a PodGroup of their own, which is older than their workers'.
    static const Name kWorkerIndex("leaderworkerset.sigs.k8s.io/worker-index");
    task.rank = {state.policy.asks(Hook::TaskOrder) ? -task.priority : 0,
                 pod.labels.valueOf(kWorkerIndex) == "0" ? -1 : index, task.pod};
}

int roleNamed(Job& job, Name name) {
    const auto index = std::ranges::find(job.roles, name, &Role::name) - job.roles.begin();
    if (index == std::ssize(job.roles)) job.roles.push_back({name});
    return static_cast<int>(index);
}

/// The one that the pod belongs in, with no tasks yet.
SubJob subJobFor(const api::VolcanoPodGroup& spec, const cluster::Pod& pod) {
    for (int index = 0; index < std::ssize(spec.subGroups); ++index) {
        const api::SubGroupPolicy& policy = spec.subGroups[index];
        const auto isSet = [&pod](Name key) { return !pod.labels.valueOf(key).empty(); };
        if (policy.labelKeys.empty() || !policy.selector.matches(pod.labels) ||
            !std::ranges::all_of(policy.labelKeys, isSet))
            continue;
        std::string id = policy.name.str();
        for (const Name key : policy.labelKeys) id += "-" + pod.labels.valueOf(key).str();
        return {index, Name(id), numberIn(pod.labels.valueOf(policy.labelKeys.front()).view(), 0), policy.size};
    }
    return {.least = spec.subGroups.empty() ? spec.minMember : 1};
}

void arrangeTasks(State& state, const cluster::Cluster& cluster, Job& job) {
    std::ranges::sort(job.tasks, {}, &Task::rank);
    job.roles.clear();
    std::int64_t leastOfRoles = 0;
    for (const auto& [name, least] : job.spec->minOfRole) {
        job.roles[roleNamed(job, name)].least = least;
        leastOfRoles += least;
    }
    job.rolesBind = leastOfRoles <= job.minMember();

    std::map<Name, int> formerAnchors, indexOfSubJob;
    for (const SubJob& subJob : std::exchange(job.subJobs, {})) formerAnchors[subJob.id] = subJob.anchor;
    for (int index = 0; index < std::ssize(job.tasks); ++index) {
        Task& task = job.tasks[index];
        const cluster::Pod& pod = cluster[task.pod];
        state.seatOfPod[task.pod.index].task = index;
        task.role = roleNamed(job, annotationOrLabel(pod, api::kVolcanoTaskLabel));
        SubJob own = subJobFor(*job.spec, pod);
        const auto [entry, isNew] = indexOfSubJob.try_emplace(own.id, static_cast<int>(job.subJobs.size()));
        if (isNew) {
            if (const auto former = formerAnchors.find(own.id); former != formerAnchors.end())
                own.anchor = former->second;
            job.subJobs.push_back(std::move(own));
        }
        SubJob& subJob = job.subJobs[task.subJob = entry->second];
        subJob.tasks.push_back(index);
        subJob.priority = std::max(subJob.priority, task.priority);
    }
}

Status statusOf(const cluster::Pod& pod) {
    if (pod.ended()) return pod.phase == api::Phase::Succeeded ? Status::Succeeded : Status::Failed;
    return pod.terminating ? Status::Releasing : pod.phase == api::Phase::Running ? Status::Running : Status::Pending;
}

/// An anchor lasts while anything is placed. One that is lost is found again from where the pods are.
void findAnchors(const Fabric& fabric, Job& job) {
    int all = -1;
    for (SubJob& subJob : job.subJobs) {
        if (subJob.tally.placed() == 0) subJob.anchor = -1;
        if (subJob.anchor < 0)
            for (const int index : subJob.tasks)
                if (const Task& task = job.tasks[index]; task.takesRoom() && task.node)
                    subJob.anchor = fabric.tree.commonAncestor(subJob.anchor, fabric.branchOfNode[task.node.index]);
        all = fabric.tree.commonAncestor(all, subJob.anchor);
    }
    if (job.anchor < 0 || all < 0) job.anchor = all;
}

/// Volcano says nothing of a rule that it cannot follow.
void noteIdleRules(const State& state, World& world, const api::Object& written, const api::VolcanoPodGroup& spec) {
    const auto warn = [&](std::string message) { world.notice(written.notice(Severity::Warning, std::move(message))); };
    const auto check = [&](const std::optional<api::NetworkTopology>& topology) {
        if (!topology) return;
        if (!state.policy.has(Plugin::NetworkTopology))
            warn("its networkTopology is ignored, since the scheduler lacks the plugin network-topology-aware");
        else if (!topology->isSoft && !topology->highestTier &&
                 !state.fabric->tree.tierNamed(topology->highestTierName))
            warn("its networkTopology sets no limit, since it names no tier that a HyperNode has");
    };
    check(spec.topology);
    for (const api::SubGroupPolicy& policy : spec.subGroups) check(policy.topology);
    if (!spec.antiAffinity.empty() && !state.policy.has(Plugin::GroupAffinity))
        warn("its topologyAffinity is ignored, since the scheduler lacks the plugin group-topology-affinity");
}

void readGroup(State& state, World& world, Job& job) {
    const api::VolcanoPodGroup& spec = *job.spec;
    noteIdleRules(state, world, job.owner ? *world.cluster[job.owner].object : spec, spec);
    job.queue = state.queues.named(api::queueMeantBy(spec.queue, spec.key.ns));
    world.cluster.edit(job.group).queue = state.queues[job.queue].name;
    job.tenant = state.fairShare.tenantOf(state.queues, job.queue, spec.key.ns);
    job.priority = priorityOf(world.cluster, spec.priorityClass).value_or(*priorityOf(world.cluster, {})).value;
    job.minResources = spec.minResources ? state.dimensions.read(*spec.minResources) : Resources();
    std::optional<Duration> wait = state.policy->slaWait;
    for (const Name key : {kBareSlaWait, kSlaWait})
        if (const Name* text = spec.annotations.find(key)) {
            if (const Duration own = parseDuration(text->view()).value_or(Duration{0}); own > Duration{0})
                wait = own;
            else
                world.notice(spec.notice(
                    Severity::Warning, fmt::format("Volcano ignores {}: \"{}\" is not a length of time", key, *text)));
        }
    job.overdueAt = wait && state.policy.has(Plugin::Sla) ? job.createdAt + *wait : kNever;
}

} // namespace

void readJob(State& state, World& world, Job& job) {
    const cluster::Cluster& cluster = world.cluster;
    if (!job.spec) return;
    bool needsArranging = job.queue < 0;
    if (needsArranging) readGroup(state, world, job);
    // A pod that has ended still counts, unless it was deleted.
    needsArranging |= 0 < std::erase_if(job.tasks, [&](const Task& task) {
                          const cluster::Pod& pod = cluster[task.pod];
                          const bool isGone = pod.ended() && wasDeleted(pod);
                          if (isGone) state.seatOfPod[task.pod.index] = {};
                          return isGone;
                      });
    for (Task& task : job.tasks) {
        needsArranging |= task.kind < 0;
        if (task.kind < 0) readTask(state, cluster, task);
    }
    if (needsArranging) arrangeTasks(state, cluster, job);

    job.tally = {};
    job.allocated = job.requestedByAll = {};
    for (Role& role : job.roles) role.tally = {};
    for (SubJob& subJob : job.subJobs) subJob.tally = {};
    for (Task& task : job.tasks) {
        task.status = statusOf(cluster[task.pod]);
        task.node = cluster[task.pod].node;
        job.count(task, 1);
        job.requestedByAll.add(state.requestOf(task));
        if (task.takesRoom()) job.allocated.add(state.requestOf(task));
    }
    if (job.hasTopology() || !job.spec->antiAffinity.empty()) findAnchors(*state.fabric, job);
}

} // namespace stowage::controllers::volcano
