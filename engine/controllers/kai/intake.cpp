#include "engine/controllers/kai/intake.hpp"

#include "engine/api/policy.hpp"
#include "engine/controllers/api_server/groups.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kai/books.hpp"
#include "engine/controllers/kai/kai.hpp"
#include "engine/controllers/kai/reservations.hpp"

#include <algorithm>
#include <numeric>

namespace stowage::controllers::kai {
namespace {

using Type = Change::Type;

/// The fewest pods with which it can start.
int leastPodsOf(const Tree& tree, int part) {
    if (tree[part].isLeaf()) return tree[part].minMember;
    std::vector<int> ofChildren;
    for (const int child : tree[part].children) ofChildren.push_back(leastPodsOf(tree, child));
    std::ranges::sort(ofChildren);
    ofChildren.resize(std::min<std::size_t>(ofChildren.size(), tree[part].least()));
    return static_cast<int>(std::min<std::int64_t>(
        std::numeric_limits<int>::max(), std::accumulate(ofChildren.begin(), ofChildren.end(), std::int64_t{0})));
}

/// The group as the rest of the engine knows one.
std::shared_ptr<const api::PodGroup> outlineOf(const api::kai::PodGroup& spec) {
    const auto outline = std::make_shared<api::PodGroup>();
    static_cast<api::Object&>(*outline) = static_cast<const api::Object&>(spec);
    const int least = leastPodsOf(spec.tree, 0);
    outline->policy = {.gang = least > 1, .minCount = least};
    return outline;
}

bool isOfSetUp(const api::ObjectPtr& object) {
    return api::as<api::kai::Queue>(object) || api::as<api::kai::Shard>(object);
}

} // namespace

bool Intake::observe(State& state, const World& world, const Change& change) {
    bool isOurs = false;
    if (change.pod && change.type != Type::PodActivity) {
        const cluster::Pod& pod = world.cluster.pods().peek(change.pod);
        isOurs = api::kai::isItsName(pod.shape->schedulerName) && kaiScheduler().isFor(world, pod);
        if (isOurs) m_pods.push_back(pod.id);
        if (isOurs && change.type == Type::PodUpdated && pod.source) m_updated.insert(pod.id);
    } else if (change.type == Type::WorkloadChanged && !state.shards.empty()) {
        m_owners.insert(change.workload);
    } else if (api::as<api::kai::PodGroup>(change.object)) {
        isOurs = m_groups.insert(change.object->namespacedName()).second;
    } else if (isOfSetUp(change.object) || api::as<api::PriorityClass>(change.object)) {
        m_needsSetUp = true;
        isOurs = isOfSetUp(change.object);
    }
    if (change.type == Type::PodActivity || change.type == Type::WorkloadStatus || change.type == Type::NodesOrdered)
        return false;
    const bool mayFreeRoom =
        change.type != Type::PodCreated && change.type != Type::PodBound && change.type != Type::WorkloadChanged;
    for (Shard& shard : state.shards) {
        ++shard.version;
        shard.gains += mayFreeRoom ? 1 : 0;
    }
    return isOurs || !state.waiting.empty() ||
           (!state.withPods.empty() && (m_needsSetUp || change.type == Type::WorkloadChanged));
}

Job& Intake::jobNamed(State& state, World& world, api::NamespacedName name) {
    const cluster::GroupId group = world.cluster.group(cluster::Group::Kind::External, name, api::kai::kApiGroup);
    JobId& id = state.jobOfGroup[group.index];
    if (!id) id = state.jobs.add({.id = state.jobs.nextId(), .group = group});
    return state.jobs[id];
}

void Intake::setSpec(State& state, World& world, Job& job, std::shared_ptr<const api::kai::PodGroup> spec) {
    unload(state, job);
    m_toReload.insert(job.id);
    cluster::Group& group = world.cluster.edit(job.group);
    if (spec && !job.spec) {
        const auto recorded = [&world](std::int64_t stamp) {
            return stamp != 0 ? std::optional(timeOfStamp(world.settings, stamp)) : std::nullopt;
        };
        const Time createdAt = recorded(spec->createdAt).value_or(world.now);
        group.createdAt = world.now;
        job.rank = {.second = createdAt / std::chrono::seconds(1),
                    .uid = spec->uidOrder,
                    .name = spec->key.name,
                    .job = job.id};
        job.startedAt = recorded(spec->startedAt);
        job.staleSince = recorded(spec->staleSince);
        job.unpreemptedSince = recorded(spec->evictedAt).value_or(createdAt);
    }
    group.object = spec ? outlineOf(*spec) : nullptr;
    group.queue = spec ? spec->queue : Name();
    if (spec) m_needsSetUp |= m_setup.expect(state, *spec);
    job.spec = std::move(spec);
}

void Intake::takeGroup(State& state, World& world, api::NamespacedName name) {
    const auto object = api::as<api::kai::PodGroup>(
        world.cluster.objects().find({api::kai::kApiGroup, Name("PodGroup"), name.ns, name.name}, false));
    Job& job = jobNamed(state, world, name);
    job.isDeclared = true;
    setSpec(state, world, job, object);
    if (const auto owner = object ? object->controller : std::nullopt)
        m_recordedGroups[{{api::groupOf(owner->apiVersion.view()), owner->kind, name.ns, owner->name}, {}}] = name.name;
}

Job& Intake::jobOf(State& state, World& world, const cluster::Pod& pod, bool hasChanged) {
    const cluster::Cluster& cluster = world.cluster;
    const Name named = pod.annotations.valueOf(api::kai::kGroupAnnotation);
    const auto* written = named.empty() ? nullptr : cluster.objects().find<api::kai::PodGroup>(pod.ns, named);
    const bool isRecorded = pod.source && pod.source->createdAt != 0;
    // A snapshot that lacks the PodGroups still has what the grouper made them from.
    if (skipsGrouper(cluster, pod) && (written || !isRecorded || !named.view().starts_with("pg-")))
        return jobNamed(state, world, {pod.ns, named.empty() ? pod.name : named});

    Grouping grouping = groupingOf(cluster, pod);
    const api::ObjectPtr& owner = cluster[grouping.owner].object;
    const OwnerKey key{owner->key, grouping.suffix};
    if (written && pod.source) {
        if (!written->controller || written->controller->kind != "Pod") m_recordedGroups[key] = named;
        return jobNamed(state, world, {pod.ns, named});
    }
    // One that is made again under its name is another owner.
    if (const Name* recorded = m_recordedGroups.find(key);
        recorded && cluster[grouping.owner].submittedAt == Time{0} &&
        cluster.objects().find<api::kai::PodGroup>(pod.ns, *recorded))
        return jobNamed(state, world, {pod.ns, *recorded});

    const Name name = groupNameOf(cluster, grouping);
    Job& job = jobNamed(state, world, {pod.ns, name});
    if (job.spec && job.basis == owner && !hasChanged && (job.isFullGrown || !grouping.isOfFullSize)) return job;
    job.basis = owner;
    grouping.isOfFullSize = job.isFullGrown |= grouping.isOfFullSize;
    setSpec(state, world, job, makeGroup(world, pod, grouping, name));
    return job;
}

void Intake::join(State& state, World& world, cluster::Pod& pod, bool hasChanged) {
    Job& job = jobOf(state, world, pod, hasChanged);
    if (hasChanged) m_toReload.insert(job.id);
    if (pod.group == job.group) return;
    if (const JobId former = pod.group ? state.jobOfGroup.valueOf(pod.group.index) : JobId()) m_toReload.insert(former);
    leaveGroup(world, pod);
    pod.group = job.group;
    setMember(world.cluster.edit(job.group).members, pod.id, true);
}

void Intake::setUp(State& state, World& world) {
    for (const JobId id : state.withPods.list()) m_toReload.insert(id);
    for (const JobId id : m_toReload) unload(state, state.jobs[id]);
    m_setup.apply(state, world);
}

std::vector<JobId> Intake::catchUp(State& state, World& world) {
    cluster::Cluster& cluster = world.cluster;
    m_needsSetUp |= state.shards.empty();
    state.shardOf({});
    while (const auto name = takeFirst(m_groups)) takeGroup(state, world, *name);

    std::vector<cluster::PodId> pods = std::exchange(m_pods, {});
    std::ranges::sort(pods);
    pods.erase(std::unique(pods.begin(), pods.end()), pods.end());
    const auto isMember = [&state](const cluster::Pod& pod) {
        return pod.group && state.jobOfGroup.valueOf(pod.group.index);
    };
    for (const cluster::PodId id : pods) {
        cluster::Pod& pod = cluster.edit(id);
        const bool hasChanged = m_updated.erase(id) > 0;
        if (pod.ended()) {
            // One that had finished before the snapshot still keeps its gang from being stale.
            const Name named = pod.annotations.valueOf(api::kai::kGroupAnnotation);
            if (!pod.group && pod.phase == api::Phase::Succeeded && (pod.owner || !named.empty()) &&
                !cluster.podsUnder(pod.root).empty())
                jobOf(state, world, pod, false).hasSucceededPod = true;
            returnCards(world, pod);
            continue;
        }
        if (!isMember(pod) || hasChanged) join(state, world, pod, hasChanged);
        borrowCards(world, id);
    }
    while (const auto owner = takeFirst(m_owners))
        for (cluster::GroupId last; const cluster::PodId id : cluster.podsUnder(*owner))
            if (cluster::Pod& pod = cluster.edit(id); isMember(pod) && std::exchange(last, pod.group) != pod.group) {
                const Job& job = state.jobs.peek(state.jobOfGroup.valueOf(pod.group.index));
                if (job.basis && job.basis != cluster[*owner].object && job.basis->key == cluster[*owner].object->key)
                    jobOf(state, world, pod, true);
            }

    const auto refreshRooms = [&] {
        for (Shard& shard : state.shards) {
            const std::pair cards(shard.room.leastCard(), shard.room.largestCard());
            shard.room.refresh(cluster);
            m_needsSetUp |= cards != std::pair(shard.room.leastCard(), shard.room.largestCard());
        }
    };
    refreshRooms();
    m_hasSetUp = m_needsSetUp;
    if (m_hasSetUp) {
        setUp(state, world);
        refreshRooms();
    }
    m_needsSetUp = false;

    std::vector<JobId> changed(m_toReload.begin(), m_toReload.end());
    for (const JobId id : changed) {
        unload(state, state.jobs[id]);
        load(state, world, state.jobs[id]);
    }
    for (const cluster::PodId id : pods) {
        const JobId job = cluster[id].group ? state.jobOfGroup.valueOf(cluster[id].group.index) : JobId();
        if (!job) continue;
        if (!m_toReload.contains(job) || cluster[id].ended()) readPod(state, world, state.jobs[job], cluster[id]);
        changed.push_back(job);
    }
    m_toReload.clear();
    std::ranges::sort(changed);
    changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    for (const JobId id : changed) settle(state, state.jobs[id]);
    return changed;
}

} // namespace stowage::controllers::kai
