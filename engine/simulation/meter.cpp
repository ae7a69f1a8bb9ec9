#include "engine/simulation/meter.hpp"

#include "engine/api/kai.hpp"
#include "engine/simulation/assessment.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace stowage::simulation {
namespace {

using cluster::WorkloadState;

constexpr std::int64_t kWholeGpu = 1'000'000;

template <typename Key>
void addTo(std::vector<std::pair<Key, std::int64_t>>& shares, Key key, std::int64_t share) {
    if (shares.empty() || shares.back().first != key) shares.emplace_back(key, 0);
    shares.back().second += share;
}

/// Of its pods that a cluster recorded, the longest wait for a node; with none, the age of the workload itself.
Duration recordedWaitOf(const controllers::World& world, const cluster::Workload& root, const Assessment& assessment) {
    const controllers::Settings& settings = world.settings;
    std::optional<Duration> pending;
    Duration placed{0};
    bool hasPods = false;
    for (const cluster::PodId id : world.cluster.podsUnder(root.id)) {
        const cluster::Pod& pod = world.cluster.pods().peek(id);
        if (!pod.source) continue;
        hasPods = true;
        const Duration age = settings.ageOf(pod.source->createdAt);
        if (pod.source->spec->nodeName.empty() || !pod.ailment.empty())
            pending = std::max(pending.value_or(age), age);
        else if (pod.source->status.startedAt != 0)
            placed = std::max(placed, age - settings.ageOf(pod.source->status.startedAt));
    }
    if (!hasPods && assessment.state == WorkloadState::Waiting) return settings.ageOf(root.object->createdAt);
    return pending.value_or(assessment.state == WorkloadState::Waiting ? Duration{0} : placed);
}

/// By the nearest rank.
Duration percentile(std::vector<Duration>& waits, std::size_t percent) {
    if (waits.empty()) return Duration{0};
    const auto rank = waits.begin() + static_cast<std::ptrdiff_t>((waits.size() * percent + 99) / 100 - 1);
    std::ranges::nth_element(waits, rank);
    return *rank;
}

} // namespace

void Meter::Gauge::add(std::int64_t amount, Time now) {
    area += __int128_t{level} * (now - std::exchange(since, now)).count();
    level += amount;
}

double Meter::Gauge::gpus() const {
    return static_cast<double>(level) / kWholeGpu;
}

double Meter::Gauge::gpuSeconds(Time now) const {
    return static_cast<double>(area + __int128_t{level} * (now - since).count()) / (kWholeGpu * 1000);
}

Meter::Gauge& Meter::tenant(Name name) {
    const auto [index, isNew] = m_tenantIndexes.try_emplace(name, m_tenants.size());
    if (isNew) m_tenants.push_back({name});
    return m_tenants[index->second].held;
}

void Meter::observe(const controllers::World& world, const controllers::Change& change) {
    const cluster::Cluster& cluster = world.cluster;
    if (change.workload) m_changedRoots.add(cluster[change.workload].root);
    if (change.pod) m_changedRoots.add(cluster[change.pod].root);
    if (world.settings.isUnread) return;
    if (change.host) m_changedHosts.add(change.host);
    if (change.node) m_changedHosts.add(cluster[change.node].host);
    if (change.type == controllers::Change::Type::WorkloadChanged)
        if (const api::Object& work = *cluster[change.workload].object; !api::kai::isReservation(work.labels))
            tenant(work.key.ns);
    if (!change.pod) return;
    const cluster::Pod& pod = cluster[change.pod];
    if (pod.node)
        (change.type == controllers::Change::Type::PodActivity ? m_stirredHosts : m_changedHosts)
            .add(cluster[pod.node].host);
    if (!cluster.sharedPools().empty())
        for (const cluster::Holding& holding : pod.holdings)
            for (const cluster::AllocatedDevice& held : holding.allocation->devices)
                if (const cluster::HostId host = cluster[held.device].host) m_changedHosts.add(host);
}

Meter::HostUse Meter::measure(const cluster::Cluster& cluster, cluster::HostId id) {
    const cluster::Host& host = cluster[id];
    if (!host.layout || host.layout->gpuCount == 0) return {};
    const std::vector<cluster::GpuState> gpus = gpuStatesOf(cluster, id);
    std::vector<std::int64_t> held(gpus.size());
    HostUse use{.gpus = countGpus(gpus)};
    collectHolds(cluster, id, m_holds);
    for (const cluster::Hold& hold : m_holds) {
        const auto gpu = static_cast<std::size_t>(host.layout->units[hold.unit].part);
        if (gpu >= gpus.size()) continue;
        const std::int64_t share = std::min<std::int64_t>(std::llround(hold.share * kWholeGpu), kWholeGpu - held[gpu]);
        held[gpu] += share;
        addTo(use.tenants, hold.tenant, share);
        if (gpus[gpu].hasFailed) continue;
        addTo(use.holders, hold.pod, share);
        use.idle += share;
    }
    use.failed = use.gpus.failed * kWholeGpu;
    use.free = use.gpus.all * kWholeGpu - use.failed - use.idle;
    return use;
}

void Meter::splitByActivity(const cluster::Cluster& cluster, HostUse& use, Time now) {
    std::int64_t working = 0;
    for (const auto& [pod, share] : use.holders)
        working += pod && cluster.pods().peek(pod).progress.working ? share : 0;
    const std::int64_t more = working - std::exchange(use.working, working);
    use.idle -= more;
    m_working.add(more, now);
    m_idle.add(-more, now);
}

void Meter::count(const HostUse& use, int sign, Time now) {
    for (const auto& [name, share] : use.tenants) tenant(name).add(sign * share, now);
    m_working.add(sign * use.working, now);
    m_idle.add(sign * use.idle, now);
    m_failed.add(sign * use.failed, now);
    m_free.add(sign * use.free, now);
    m_gpus.add(use.gpus, sign);
}

void Meter::count(const Standing& standing, int sign) {
    if (standing.state == WorkloadState::Running) m_counts.runningWorkloads += sign;
    if (standing.state == WorkloadState::Waiting)
        (standing.stuck ? m_counts.stuckWorkloads : m_counts.waitingWorkloads) += sign;
    m_counts.pendingPods += sign * standing.pendingPods;
    m_waitingForGpus += standing.waitsForGpus ? sign : 0;
    m_acrossZones += standing.hasSpannedZones ? sign : 0;
}

void Meter::reassess(controllers::World& world, cluster::WorkloadId root) {
    const Assessment assessment = assess(world.cluster, root);
    Standing& standing = m_standings[root];
    cluster::Workload& workload = world.cluster.edit(root);
    if (world.now == Time{0} && world.settings.recordedAt != 0)
        workload.waitedBefore = recordedWaitOf(world, workload, assessment);
    if (assessment.state == WorkloadState::Waiting && standing.state != WorkloadState::Waiting)
        workload.waitingSince = world.now;
    // A service with no replicas waits for nothing.
    const bool isAsleep =
        !workload.startedAt && assessment.state == WorkloadState::Running && assessment.wantedPods == 0;
    if (standing.asleepSince) workload.sleptBefore += world.now - *standing.asleepSince;
    // The pod that keeps a GPU for others is nobody's work, and its wait would count as one of none.
    if (!workload.admittedAt && workload.startedAt && assessment.state != WorkloadState::Waiting &&
        !api::kai::isReservation(workload.object->labels))
        workload.admittedAt = world.now;

    const bool stuck = assessment.why && isStuck(assessment.why->waitingOn);
    count(standing, -1);
    standing = {assessment.state,
                stuck,
                !stuck && assessment.waitingPod && wantsGpus(world.cluster, world.cluster[assessment.waitingPod]),
                standing.hasSpannedZones || assessment.spansZones,
                assessment.pendingPods,
                isAsleep ? std::optional(world.now) : std::nullopt};
    count(standing, 1);
}

void Meter::sample(controllers::World& world) {
    const Time now = world.now;
    while (m_hosts.size() < world.cluster.hosts().size()) m_hosts.add({});
    while (m_standings.size() < world.cluster.workloads().size()) m_standings.add({});
    for (const cluster::HostId host : m_changedHosts.take()) {
        HostUse& use = m_hosts[host];
        count(use, -1, now);
        use = measure(world.cluster, host);
        count(use, 1, now);
        m_stirredHosts.add(host);
    }
    for (const cluster::HostId host : m_stirredHosts.take()) splitByActivity(world.cluster, m_hosts[host], now);
    for (const cluster::WorkloadId root : m_changedRoots.take()) reassess(world, root);
    if (world.settings.isUnread) return;
    if (m_summary.costPerHour != world.costPerHour) {
        m_summary.cost = summary(world).cost;
        m_summary.costPerHour = world.costPerHour;
        m_pricedAt = now;
    }

    const auto heldBy = [](const Tenant& entry) { return entry.held.level; };
    // Colours go by this order, and a snapshot brings many namespaces at once, most with no GPUs.
    if (world.history.tenants.empty() && !std::ranges::is_sorted(m_tenants, std::greater(), heldBy)) {
        std::ranges::stable_sort(m_tenants, std::greater(), heldBy);
        for (std::size_t i = 0; i < m_tenants.size(); ++i) m_tenantIndexes[m_tenants[i].name] = i;
    }
    for (Tenant& entry : m_tenants)
        if (std::exchange(entry.sampledLevel, entry.held.level) != entry.held.level)
            world.history.tenants.append({now, entry.name, entry.held.gpus()});
    m_deepestQueue = std::max(m_deepestQueue, m_counts.waitingWorkloads);
    m_counts.preemptions = world.preemptions;
    m_counts.workingGpus = m_working.gpus();
    m_counts.idleGpus = m_idle.gpus();
    m_counts.failedGpus = m_failed.gpus();
    m_counts.freeGpus = m_free.gpus();
    assert(m_gpus == countGpus(world.cluster));
    if (!world.history.samples.empty() && world.history.samples.back() == m_counts) return;
    m_counts.time = now;
    world.history.samples.append(m_counts);
}

std::vector<TenantView> Meter::tenants(Time now) const {
    std::vector<TenantView> views;
    for (const Tenant& entry : m_tenants) views.push_back({entry.name, entry.held.gpus(), entry.held.gpuSeconds(now)});
    return views;
}

Summary Meter::summary(const controllers::World& world) const {
    Summary summary = m_summary;
    summary.gpus = m_gpus.all;
    summary.gpusAllocated = m_gpus.held;
    summary.gpusFree = m_gpus.free;
    summary.gpusFailed = m_gpus.failed;
    summary.gpusStranded = m_waitingForGpus > 0 ? m_gpus.free : 0;
    summary.waitingWorkloads = m_counts.waitingWorkloads + m_counts.stuckWorkloads;
    summary.cost += m_summary.costPerHour * toSeconds(world.now - m_pricedAt) / kSecondsPerHour;
    return summary;
}

Figures Meter::figures(const controllers::World& world) const {
    std::vector<Duration> waits;
    double gpuSecondsLost = 0;
    for (const cluster::Workload& workload : world.cluster.workloads()) {
        if (workload.admittedAt ||
            (workload.id < m_standings.nextId() && m_standings[workload.id].state == WorkloadState::Waiting))
            waits.push_back(workload.waitBy(world.now));
        gpuSecondsLost += workload.gpuSecondsLost;
    }
    const auto hours = [&world](const Gauge& gauge) { return gauge.gpuSeconds(world.now) / kSecondsPerHour; };
    return {percentile(waits, 50), percentile(waits, 95), percentile(waits, 100), m_deepestQueue,
            world.preemptions,     m_acrossZones,         world.failures,         hours(m_working),
            hours(m_idle),         hours(m_failed),       hours(m_free),          gpuSecondsLost / kSecondsPerHour};
}

} // namespace stowage::simulation
