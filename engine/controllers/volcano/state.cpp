#include "engine/controllers/volcano/state.hpp"

#include "engine/cluster/hyper_nodes.hpp"
#include "engine/controllers/volcano/queue_admission.hpp"
#include "engine/manifest/decode/volcano_kinds.hpp"

#include <bit>

namespace stowage::controllers::volcano {
namespace {

/// All that a session can tell two waiting jobs apart by, but for their age. Empty for one that is like no other.
std::vector<std::int64_t> likenessOf(const State& state, const cluster::Cluster& cluster, const Job& job) {
    const api::VolcanoPodGroup& spec = *job.spec;
    if (job.isTouched || job.tally[Status::Pending] != job.tally.total() || !spec.subGroups.empty() ||
        !spec.antiAffinity.empty())
        return {};
    std::vector<std::int64_t> likeness{job.isPending() ? 1 : 0,
                                       job.tenant,
                                       job.priority,
                                       job.minMember(),
                                       job.overdueAt == kNever ? -1 : (job.overdueAt - job.createdAt).count(),
                                       spec.minResources ? job.minResources.size() : -1};
    for (int i = 0; i < job.minResources.size(); ++i)
        likeness.push_back(std::bit_cast<std::int64_t>(job.minResources[i]));
    if (spec.minResources && state.policy.has(Plugin::ResourceQuota))
        for (const auto& [resource, amount] : *spec.minResources)
            likeness.insert(likeness.end(), {static_cast<std::int64_t>(resource.hash()), amount.millis()});
    if (const auto& topology = spec.topology)
        likeness.insert(likeness.end(), {-2, topology->isSoft ? 1 : 0, topology->highestTier.value_or(-1),
                                         static_cast<std::int64_t>(topology->highestTierName.hash())});
    for (const Role& role : job.roles) likeness.insert(likeness.end(), {-3, role.name.empty() ? -1 : role.least});
    for (const Task& task : job.tasks) {
        if (task.isGated || !state.kinds[task.kind].isPlain || cluster[task.pod].nominated) return {};
        likeness.insert(likeness.end(), {task.kind, task.role, task.priority});
    }
    return likeness;
}

void followFabric(State& state, World& world) {
    const cluster::Cluster& cluster = world.cluster;
    if (!std::exchange(state.hasNewFabric, false) && state.fabricEpoch == cluster.epoch()) return;
    state.fabricEpoch = cluster.epoch();
    std::vector<const api::Node*> objects;
    for (const cluster::NodeId node : cluster.nodeOrder()) objects.push_back(cluster[node].object.get());
    Fabric fabric{
        hyperTreeOf(cluster, objects), {}, std::vector<int>(cluster.nodes().size(), topology::HyperTree::kTop)};
    for (const topology::HyperTree::Branch& branch : fabric.tree.branches) {
        std::vector<cluster::NodeId>& nodes = fabric.nodesOfBranch.emplace_back();
        for (const int server : branch.servers) nodes.push_back(cluster.nodeOrder()[server]);
    }
    for (std::size_t server = 0; server < objects.size(); ++server)
        fabric.branchOfNode[cluster.nodeOrder()[server].index] = fabric.tree.branchOfServer[server];
    for (const Notice& notice : fabric.tree.notices) world.notice(notice);

    const auto former = std::exchange(state.fabric, std::make_shared<const Fabric>(std::move(fabric)));
    const auto nameOf = &topology::HyperTree::Branch::name;
    if (!former || std::ranges::equal(former->tree.branches, state.fabric->tree.branches, {}, nameOf, nameOf)) return;
    for (Job& job : state.jobs) {
        if (job.anchor < 0) continue;
        job.anchor = -1;
        for (SubJob& subJob : job.subJobs) subJob.anchor = -1;
        state.markStale(job.id);
    }
}

void listNodesWithAffinity(State& state, const cluster::Cluster& cluster) {
    state.listed = {};
    for (const cluster::PodId id : cluster.podsWithAffinity().all()) {
        const cluster::Pod& pod = cluster[id];
        state.listed.withAffinity.insert(pod.node);
        if (std::ranges::any_of(pod.shape->antiAffinity, &api::PodAffinityTerm::required))
            state.listed.withRequiredAntiAffinity.insert(pod.node);
    }
}

/// The books depend on the tree and on the policy, so a change of either has every job read again.
void rearrange(State& state, World& world) {
    for (Job& job : state.jobs) {
        if (!job.group) continue;
        unbook(state, world.cluster, job);
        if (job.lane >= 0) state.lanes[job.lane].shortfall = {};
        job.queue = -1;
        for (Task& task : job.tasks) task.kind = -1;
        state.markStale(job.id);
    }
    if (std::exchange(state.hasNewPolicy, false)) {
        const std::vector<const api::VolcanoConfig*> configs = configsIn(world.cluster);
        for (std::size_t i = 1; i < configs.size(); ++i)
            world.notice(
                configs[i]->notice(Severity::Warning, fmt::format("only one Volcano is modelled, and it reads {}",
                                                                  toString(configs[0]->key))));
        state.policy = Policy(configs.empty() ? manifest::defaultVolcanoConfig()
                                              : std::make_shared<const api::VolcanoConfig>(*configs.front()));
        state.kernel.emplace(state.plain);
        state.fairShare.configure(world, state.policy, state.queues, state.dimensions);
    }
    state.hasNewQueues = false;
    state.limitedDimensions = 0;
    reviewNamespaceQueues(world, state.queues);
    state.queues.arrange(state.policy, state.dimensions);
    for (const Queue& queue : state.queues)
        if (queue.isVisible() && queue.parent > Queues::kRoot && !state.policy.isHierarchical())
            world.notice(queue.object->notice(Severity::Warning,
                                              "its parent's quotas do not bind it, since the "
                                              "scheduler has no capacity plugin with enableHierarchy"));
}

} // namespace

std::vector<const api::VolcanoConfig*> configsIn(const cluster::Cluster& cluster) {
    auto configs = cluster.objects().inAnyNamespace<api::VolcanoConfig>();
    std::ranges::stable_sort(configs, {}, [](const api::VolcanoConfig* config) {
        return std::pair(config->key.name != "volcano-scheduler-configmap", config->key.ns != "volcano-system");
    });
    return configs;
}

const api::VolcanoConfig& configOf(const cluster::Cluster& cluster) {
    const std::vector<const api::VolcanoConfig*> configs = configsIn(cluster);
    return configs.empty() ? *manifest::defaultVolcanoConfig() : *configs.front();
}

State::State(bool isPlain) : plain(isPlain), policy(manifest::defaultVolcanoConfig()) {}

void fileJob(State& state, const cluster::Cluster& cluster, Job& job) {
    state.lanes.remove(job);
    if (!job.account.isBooked || (!job.isPending() && job.tally[Status::Pending] == 0)) return;
    Lane traits{.queue = job.queue, .isAdmitted = !job.isPending(), .hasBestEffort = job.tally.pendingBestEffort() > 0};
    bool isOfOneKind = true;
    for (const Task& task : job.tasks) {
        if (!task.isWaiting()) continue;
        isOfOneKind = isOfOneKind && (traits.kind < 0 || traits.kind == task.kind);
        traits.kind = task.kind;
        traits.hasNominees |= static_cast<bool>(cluster[task.pod].nominated);
    }
    if (!isOfOneKind) traits.kind = -1;
    const Policy& policy = state.policy;
    if (policy.asks(Hook::JobReady) && policy.asks(Hook::JobPipelined, Plugin::Gang) && job.overdueAt == kNever)
        traits.need = std::max(1, job.minMember() - job.tally.ready(true));
    state.lanes.add(job, traits, likenessOf(state, cluster, job));
}

std::vector<JobId> catchUp(State& state, World& world) {
    if (state.hasNewPolicy || state.hasNewQueues) rearrange(state, world);
    followFabric(state, world);
    std::vector<JobId> changed = std::exchange(state.staleJobs, {});
    std::erase_if(changed, [&](JobId id) { return !std::exchange(state.jobs[id].isStale, false); });
    for (const JobId id : changed) {
        Job& job = state.jobs[id];
        unbook(state, world.cluster, job);
        const bool isNew = job.queue < 0;
        readJob(state, world, job);
        // Pods that a snapshot has running need no vote.
        if (job.spec && isNew && job.isPending() && job.tally.placed() > 0 && job.tally.occupied() >= job.minMember())
            job.phase = api::GroupPhase::Running;
        book(state, world.cluster, job);
        fileJob(state, world.cluster, job);
        if (job.overdueAt != kNever)
            state.slaDeadlines.set(id, job.overdueAt > world.now && !job.hasEnough() ? job.overdueAt : kNever);
    }
    const bool hasNewTotal = state.room.follow(world.cluster, state.dimensions);
    if (std::exchange(state.limitedDimensions, state.dimensions.size()) != state.dimensions.size() || hasNewTotal)
        state.queues.setLimits(state.policy, state.dimensions, state.room.total());
    state.queues.beginSession(state.policy);
    state.drfTree.reset();
    state.unseenByScorers.clear();
    state.forgotten.clear();
    state.preFiltered.clear();
    state.enqueuedOfNamespace.clear();
    listNodesWithAffinity(state, world.cluster);
    state.fairShare.countFrom(world, world.now - kPeriod);
    return changed;
}

} // namespace stowage::controllers::volcano
