#include "engine/analysis/figures/pool_accounts.hpp"
#include "engine/analysis/reports/listing.hpp"
#include "engine/analysis/reports/report.hpp"
#include "engine/analysis/reports/tenancy_report.hpp"
#include "engine/analysis/reports/text_table.hpp"
#include "engine/analysis/review/wording.hpp"
#include "engine/api/names.hpp"
#include "engine/core/left_out.hpp"
#include "engine/core/spoken.hpp"
#include "engine/core/text.hpp"
#include "engine/simulation/frame_builder.hpp"
#include "engine/simulation/service_accounts.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

namespace stowage::analysis {
namespace {

using review::formatGpus;
using simulation::Frame;
using Row = TextRow;

std::string nodeTable(const Frame& frame) {
    std::vector<const simulation::ServerView*> servers;
    for (const simulation::ServerView& server : frame.servers) servers.push_back(&server);
    std::ranges::sort(servers, naturalLess, [](const simulation::ServerView* server) { return server->name().view(); });
    std::vector<Row> rows{{"NODE", "STATUS", "POOL", "GPUS", "CPU", "MEMORY", "PODS"}};
    for (const simulation::ServerView* server : servers) {
        const auto [gpus, held, free, failed] = server->gpus;
        const auto ratio = [](Name resource, std::int64_t used, std::int64_t all) {
            return cluster::describeAmount(resource, used) + "/" + cluster::describeAmount(resource, all);
        };
        rows.push_back(
            {server->name().str(),
             std::string(server->ready ? "Ready" : "NotReady") + (server->cordoned ? ",SchedulingDisabled" : ""),
             server->pool.str(),
             fmt::format("{}/{}{}", held, gpus, failed > 0 ? fmt::format(" ({} failed)", failed) : ""),
             ratio(api::names::kCpu, server->cpuRequested, server->cpuAllocatable),
             ratio(api::names::kMemory, server->memoryRequested, server->memoryAllocatable),
             std::to_string(server->pods.size())});
    }
    return tabulate(std::move(rows));
}

std::string workloadTable(const Frame& frame) {
    std::vector<Row> rows;
    for (const simulation::WorkloadView& workload : frame.workloads)
        if (workload.key.kind != "Pod")
            rows.push_back({workload.key.ns.str(), fmt::format("{}/{}", workload.key.kind, workload.key.name),
                            std::string(toString(workload.state)),
                            fmt::format("{}/{}", workload.runningPods, workload.wantedPods), formatGpus(workload.gpus),
                            formatDuration(frame.time - workload.submittedAt)});
    std::ranges::sort(rows);
    rows.insert(rows.begin(), {"NAMESPACE", "WORKLOAD", "STATE", "PODS", "GPUS", "AGE"});
    return tabulate(std::move(rows));
}

std::string statusOf(const cluster::Pod& pod) {
    if (pod.phase == api::Phase::Succeeded) return "Completed";
    if (pod.phase == api::Phase::Running)
        return pod.terminating ? "Terminating" : pod.stuck ? "Stuck" : pod.starting ? "Starting" : "Running";
    const bool hasOwnWord =
        pod.why && !pod.why->reason.empty() && (pod.ended() || pod.why->as<cluster::SchedulingGated>());
    return hasOwnWord ? pod.why->reason.str() : std::string(toString(pod.phase));
}

std::string podTable(const cluster::Cluster& cluster) {
    std::vector<Row> rows{{"NAMESPACE", "POD", "STATUS", "NODE", "DEVICES"}};
    for (const cluster::Pod* pod : listPods(cluster)) {
        std::vector<Name> devices;
        for (const cluster::DeviceId unit : pod->pluginUnits) devices.push_back(cluster[unit].name);
        for (const cluster::DeviceId unit : pod->borrowedUnits) devices.push_back(cluster[unit].name);
        for (const cluster::Holding& holding : pod->holdings)
            for (const cluster::AllocatedDevice& held : holding.allocation->devices)
                if (!pod->ended()) devices.push_back(cluster[held.device].name);
        constexpr std::size_t kMostListed = 4;
        const std::string more =
            devices.size() > kMostListed ? fmt::format(" + {} more", devices.size() - kMostListed) : "";
        devices.resize(std::min(devices.size(), kMostListed));
        rows.push_back({pod->ns.str(), pod->name.str(), statusOf(*pod), pod->nodeName.str(),
                        fmt::format("{}{}", fmt::join(devices, ","), more)});
    }
    return tabulate(std::move(rows));
}

std::string tenantTable(const Frame& frame) {
    std::vector<Row> rows;
    for (const simulation::TenantView& tenant : frame.tenants)
        if (tenant.gpus > 0 || tenant.gpuSeconds > 0)
            rows.push_back(
                {tenant.name.str(), formatGpus(tenant.gpus), fmt::format("{:.1f}", tenant.gpuSeconds / 3600)});
    std::ranges::sort(rows);
    rows.insert(rows.begin(), {"TENANT", "GPUS", "GPU-HOURS"});
    return tabulate(std::move(rows));
}

std::string waitingList(const Frame& frame) {
    std::string text;
    for (const simulation::WorkloadView& workload : frame.workloads) {
        if (workload.state != cluster::WorkloadState::Waiting) continue;
        text += printable(fmt::format("{} waits: {}", toString(workload.key), workload.why->plainly())) + "\n";
        if (!workload.why->message.empty() && workload.why->message != workload.why->plainly())
            text += "  " + printable(inOneLine(workload.why->message)) + "\n";
    }
    return text.empty() ? text : text + "\n";
}

std::string poolTable(const controllers::World& world) {
    std::vector<Row> rows{{"POOL", "NODES", "ORDERED", "SPOT", "RESERVED", "PER-HOUR", "SPENT"}};
    for (const auto& [now, cost] : listPools(world))
        rows.push_back({now.pool.str(), std::to_string(now.nodes), std::to_string(now.ordered),
                        std::to_string(now.spot), fmt::format("{}/{}", now.reservedInUse, now.reserved),
                        fmt::format("{:.2f}", now.costPerHour), fmt::format("{:.2f}", cost)});
    return tabulate(std::move(rows));
}

std::string serviceTable(const Frame& frame) {
    std::vector<Row> rows{{"SERVICE", "READY", "MOST", "DEMAND", "CAPACITY", "PEAK", "SHORT", "UNSERVED"}};
    for (const simulation::ServiceAccount& each : simulation::listServices(frame.history, frame.time))
        rows.push_back({each.now.service.str(), fmt::format("{}/{}", each.now.readyReplicas, each.now.replicas),
                        std::to_string(each.mostReplicas), spokenNumber(each.now.demand) + "/s",
                        spokenNumber(each.now.capacity) + "/s", spokenNumber(each.peakDemand) + "/s",
                        formatDuration(each.timeShort),
                        fmt::format("{:.2f}%", each.requests > 0 ? 100 * each.requestsUnserved / each.requests : 0)});
    return tabulate(std::move(rows));
}

std::string disagreementList(const Frame& frame) {
    std::string text;
    for (const simulation::Disagreement& finding : frame.disagreements)
        text += fmt::format("{}: {} ({}{}{})\n  {}\n  {}\n", printable(toString(finding.about)), titleOf(finding.kind),
                            finding.endedAt ? "it lasted " : "so far ", formatDuration(finding.lasted),
                            finding.cost > 0 ? fmt::format(", {:.2f} spent", finding.cost) : "",
                            printable(finding.story), finding.remedy);
    return text.empty() ? text : text + "\n";
}

std::string closingLines(const Frame& frame) {
    std::string text;
    for (const Notice& notice : frame.notices)
        text += fmt::format("{}: {}\n", toString(notice.severity), printable(toString(notice)));
    if (!text.empty()) text += "\n";
    if (const std::string leftOut = describeLeftOut(frame.notices); !leftOut.empty()) text += leftOut + "\n";

    const simulation::Summary& summary = frame.summary;
    const simulation::Figures& figures = frame.figures;
    text += fmt::format("Kubernetes 1.{} at {}: {} of {} in use, {} failed, {} waiting", frame.kubernetesMinor,
                        formatDuration(frame.time), summary.gpusAllocated, countOf(summary.gpus, "GPU"),
                        summary.gpusFailed, countOf(summary.waitingWorkloads, "workload"));
    text += summary.cost > 0 ? fmt::format(", {:.2f} spent.\n", summary.cost) : ".\n";
    if (frame.time == Time{0}) return text;
    text += fmt::format(
        "GPU-hours: {:.1f} working ({:.1f} of them lost), {:.1f} held but idle, {:.1f} failed, {:.1f} free.\n",
        figures.workingGpuHours, figures.lostGpuHours, figures.idleGpuHours, figures.failedGpuHours,
        figures.freeGpuHours);
    return text + fmt::format("Wait to start: median {}, 95th percentile {}, worst {}. {}, {}.\n",
                              formatDuration(figures.medianWait), formatDuration(figures.p95Wait),
                              formatDuration(figures.worstWait), countOf(figures.preemptions, "preemption"),
                              countOf(figures.failures, "failure"));
}

} // namespace

std::string textReport(const simulation::Simulation& simulation) {
    const std::shared_ptr<const Frame> frame = buildFrame(simulation, nullptr);
    const controllers::Tenancy tenancy = simulation.tenancy();
    return poolTable(simulation.world()) + nodeTable(*frame) + podTable(simulation.cluster()) + workloadTable(*frame) +
           serviceTable(*frame) + tenantTable(*frame) + tabulate(queueRows(tenancy)) + waitingList(*frame) +
           disagreementList(*frame) + closingLines(*frame) + describeEvaluations(tenancy);
}

} // namespace stowage::analysis
