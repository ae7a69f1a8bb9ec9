#include "engine/analysis/review/review.hpp"

#include "engine/analysis/review/parts.hpp"
#include "engine/cluster/gpu_use.hpp"
#include "engine/cluster/site_reading.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/edits/refresh.hpp"
#include "engine/simulation/assessment.hpp"
#include "engine/simulation/simulation.hpp"

#include <algorithm>
#include <unordered_set>

namespace stowage::analysis::review {
namespace {

State stateOf(const cluster::Node& node) {
    return !node.ready ? State::NotReady : node.cordoned ? State::Cordoned : State::Ready;
}

State phaseOf(const cluster::Pod& pod) {
    constexpr State kOfPhase[] = {State::Pending, State::Running, State::Succeeded, State::Failed};
    return kOfPhase[static_cast<std::size_t>(pod.phase)];
}

State stateOf(const cluster::Pod& pod) {
    return pod.ended() ? phaseOf(pod) : pod.stuck ? State::Stuck : pod.terminating ? State::Terminating : phaseOf(pod);
}

State stateOf(cluster::WorkloadState state) {
    constexpr State kOfState[] = {State::Waiting, State::Running, State::Succeeded, State::Failed};
    return kOfState[static_cast<std::size_t>(state)];
}

void addTotals(Review& review, const simulation::Simulation& simulation) {
    const cluster::Cluster& cluster = simulation.cluster();
    Totals& totals = review.totals;
    const simulation::Summary summary = simulation.meter().summary(simulation.world());
    totals.gpus = summary.gpus;
    totals.gpusInUse = summary.gpusAllocated;
    totals.gpusFree = summary.gpusFree;
    totals.gpusFailed = summary.gpusFailed;
    for (const cluster::NodeId node : cluster.nodeOrder()) {
        ++totals.nodes;
        totals.readyNodes += cluster[node].ready ? 1 : 0;
    }
    for (const cluster::Pod& pod : cluster.pods()) {
        totals.runningPods += pod.phase == api::Phase::Running ? 1 : 0;
        totals.pendingPods += pod.phase == api::Phase::Pending ? 1 : 0;
    }
    std::unordered_set<Name> tenants;
    for (const cluster::Workload& workload : cluster.workloads()) tenants.insert(workload.object->key.ns);
    review.tenants.assign(tenants.begin(), tenants.end());
    std::ranges::sort(review.tenants);
}

} // namespace

std::string_view toString(Agreement agreement) {
    constexpr std::string_view kNames[] = {"Differs", "Starts", "SameReasons", "Same", "OwnReading"};
    return kNames[static_cast<std::size_t>(agreement)];
}

bool accepts(const Filter& filter, const cluster::Cluster& cluster, const cluster::Node& node, bool isOdd) {
    const auto when = [](bool holds, State state) { return holds ? std::optional(state) : std::nullopt; };
    const auto isTheirs = [&](cluster::PodId pod) { return cluster[pod].ns == filter.tenant; };
    return filter.acceptsAnyOf({node.ready ? State::Ready : State::NotReady, when(node.cordoned, State::Cordoned),
                                when(isOdd, State::Odd)}) &&
           filter.acceptsName(node.name, node.labels()) &&
           (filter.tenant.empty() || std::ranges::any_of(node.pods, isTheirs));
}

Review reviewOf(const simulation::Simulation& simulation, const manifest::Document& document, const Filter& filter) {
    const cluster::Cluster& cluster = simulation.cluster();
    Review review{simulation.now()};
    if (const manifest::ManifestPtr record = manifest::snapshotRecordOf(document)) {
        const manifest::Value tree = record->tree();
        review.context = tree["spec"]["context"].text();
        review.takenAt = tree["spec"]["takenAt"].text();
        review.gaps = api::as<api::Snapshot>(record->object)->gaps;
    }
    addTotals(review, simulation);
    addWaitingWork(review, simulation.world(), document, filter);
    addPools(review, cluster);
    addStays(review, simulation.world(), filter);
    for (OddNode& odd : findOddNodes(cluster)) {
        ++review.totals.oddNodes;
        review.totals.gpusLost += odd.gpusLost;
        if (accepts(filter, cluster, cluster[cluster.findNode(odd.name)], true))
            review.oddNodes.push_back(std::move(odd));
    }
    std::ranges::stable_sort(review.oddNodes, [](const OddNode& a, const OddNode& b) {
        return a.gpusLost != b.gpusLost ? a.gpusLost > b.gpusLost : naturalLess(a.name.view(), b.name.view());
    });
    return review;
}

std::vector<Match> findMatches(const simulation::Simulation& simulation, const Filter& filter) {
    const cluster::Cluster& cluster = simulation.cluster();
    std::vector<Match> matches;
    std::unordered_set<Name> odd;
    if (filter.state == State::Odd)
        for (const OddNode& node : findOddNodes(cluster)) odd.insert(node.name);
    for (const cluster::Node& node : cluster.nodes())
        if (!node.removedAt && accepts(filter, cluster, node, odd.contains(node.name)))
            matches.push_back({node.object->key, stateOf(node), poolNameOf(cluster, *node.object),
                               static_cast<double>(cluster[node.host].layout->gpuCount)});

    for (const cluster::Workload& workload : cluster.workloads()) {
        const api::Object& object = *workload.object;
        if (workload.owner || workload.isBarePod() || !filter.acceptsTenant(object.key.ns) ||
            !filter.acceptsName(object.key.name, object.labels))
            continue;
        Match match{object.key, stateOf(simulation::assess(cluster, workload.id).state)};
        if (!filter.acceptsAnyOf({match.state})) continue;
        for (const cluster::PodId pod : cluster.podsUnder(workload.id)) match.gpus += gpusOf(cluster, cluster[pod]);
        matches.push_back(match);
    }

    const Name kind("Pod");
    for (const cluster::Pod& pod : cluster.pods()) {
        const auto waits = pod.phase == api::Phase::Pending ? std::optional(State::Waiting) : std::nullopt;
        if (filter.acceptsTenant(pod.ns) && filter.acceptsAnyOf({stateOf(pod), phaseOf(pod), waits}) &&
            filter.acceptsName(pod.name, pod.labels))
            matches.push_back(
                {{{}, kind, pod.ns, pod.name}, stateOf(pod), pod.nodeName, pod.ended() ? 0 : gpusOf(cluster, pod)});
    }
    return matches;
}

} // namespace stowage::analysis::review
