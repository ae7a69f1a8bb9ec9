#include "engine/analysis/review/parts.hpp"
#include "engine/api/names.hpp"
#include "engine/cluster/gpu_count.hpp"
#include "engine/cluster/site_reading.hpp"
#include "engine/controllers/api_server/node_groups.hpp"
#include "engine/core/text.hpp"
#include "engine/topology/vendor_names.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/ranges.h>

namespace stowage::analysis::review {
namespace {

using Kind = OddNode::Kind;

/// The nodes of one pool and machine type, which should be alike.
struct Peers {
    int nodes = 0;
    int withSlices = 0;
    std::map<int, int> ofGpuCount; ///< Those with none are left out.
    std::map<api::Taint, int> ofTaint;

    /// The commonest count, or of two the larger, if at least half have GPUs.
    int usualGpus() const {
        int usual = 0, most = 0, equipped = 0;
        for (const auto& [gpus, count] : ofGpuCount) {
            if (count >= most) std::tie(usual, most) = std::pair(gpus, count);
            equipped += count;
        }
        return 2 * equipped >= nodes ? usual : 0;
    }
};

bool isOnItsWayOut(const api::Taint& taint) {
    return taint.key == controllers::kAutoscalerTaint || taint.key == controllers::kKarpenterTaint;
}

/// Taints that other oddities stand for.
bool isOfLifeCycle(const api::Taint& taint) {
    return taint.key == api::names::kUnschedulableTaint || taint.key == api::names::kNotReadyTaint ||
           taint.key == api::names::kUnreachableTaint || isOnItsWayOut(taint);
}

class Examination {
public:
    Examination(const cluster::Cluster& cluster, const cluster::Node& node, const Peers& peers)
        : m_cluster(cluster), m_node(node), m_host(cluster[node.host]), m_layout(*m_host.layout), m_peers(peers) {}

    OddNode run() {
        if (!m_node.ready || m_node.failedAt) add(Kind::NotReady, "It is not Ready", m_layout.gpuCount);
        countGpus();
        checkDevices();
        checkSlices();
        checkTaints();
        m_odd.gpusLost = std::min(m_odd.gpusLost, std::max(m_layout.gpuCount, m_expected));
        return std::move(m_odd);
    }

private:
    void add(Kind kind, std::string text, int gpusLost) {
        m_odd.oddities.push_back({kind, std::move(text)});
        m_odd.gpusLost += gpusLost;
    }

    int freeGpus() const { return cluster::countGpus(m_cluster, m_node.host).free; }

    /// How many it should have, and what says so.
    std::pair<int, std::string> expectation() const {
        const Name type = m_node.labels().valueOf(api::names::kInstanceType);
        if (const api::Machine* machine = m_cluster.catalogue().findByInstanceType(type))
            return {machine->gpus.count, fmt::format("{} has", type)};
        const auto labelled = parseInteger(m_node.labels().valueOf(topology::vendor::kGpuCount).view()).value_or(0);
        // Under MIG's single strategy that label counts partitions.
        const bool countsGpus =
            m_node.labels().valueOf(topology::vendor::kGpuProduct).view().find("-MIG-") == std::string_view::npos;
        if (countsGpus && labelled > m_peers.usualGpus() && labelled <= 1024)
            return {static_cast<int>(labelled), "its labels give"};
        return {m_peers.usualGpus(), "its peers have"};
    }

    void countGpus() {
        // A device plugin's partitions do not tell how many GPUs they lie on.
        if (std::ranges::any_of(m_layout.units,
                                [](const auto& unit) { return unit.fromPlugin && !unit.profile.empty(); }))
            return;
        const auto [expected, witness] = expectation();
        m_expected = expected;
        if (m_layout.gpuCount >= expected) return;
        if (m_layout.gpuCount > 0)
            return add(Kind::FewerGpus,
                       fmt::format("{} of the {} that {}", countOf(m_layout.gpuCount, "GPU"), expected, witness),
                       expected - m_layout.gpuCount);
        const char* silence = m_peers.withSlices > 0       ? "No ResourceSlice lists"
                              : m_peers.ofGpuCount.empty() ? "No slice or device plugin offers"
                                                           : "Its device plugin offers none of";
        add(Kind::NoDevices, fmt::format("{} the {} that {}", silence, countOf(expected, "GPU"), witness), expected);
    }

    void checkDevices() {
        std::map<int, std::string> sick;
        for (std::size_t i = 0; i < m_host.units.size(); ++i) {
            const cluster::Device& device = m_cluster[m_host.units[i]];
            const int part = m_layout.units[i].part;
            if (device.failedAt) sick.emplace(part, fmt::format("{} has failed", m_layout.parts[part].name));
            for (const cluster::TimedTaint& timed : device.taints)
                if (timed.taint.barsPlacement())
                    sick.emplace(part,
                                 fmt::format("{} is tainted {}", m_layout.parts[part].name, toString(timed.taint)));
        }
        for (const auto& [part, text] : sick) add(Kind::Unhealthy, text, part < m_layout.gpuCount ? 1 : 0);

        for (const auto& [resource, capacity] : m_node.object->capacity) {
            const std::int64_t all = capacity.units(),
                               lacking = all - m_node.object->allocatable.amountOf(resource).units();
            if (lacking <= 0 || !api::isExtendedResource(resource)) continue;
            const std::int64_t gpus =
                topology::isGpuResource(resource) ? (lacking * m_layout.gpuCount + all - 1) / all : 0;
            add(Kind::Unhealthy,
                fmt::format("{} of its {} {} {} unhealthy", lacking, all, resource, lacking == 1 ? "is" : "are"),
                static_cast<int>(gpus));
        }
    }

    void checkSlices() {
        for (const cluster::PoolId id : m_node.pools) {
            const cluster::Pool& pool = m_cluster[id];
            if (!pool.offering || (pool.offering->complete && pool.offering->invalid.empty())) continue;
            add(Kind::BrokenSlices,
                fmt::format("Its slices of {} are {}{}", pool.driver,
                            pool.offering->complete ? "invalid: " : "incomplete",
                            pool.offering->complete ? pool.offering->invalid : ""),
                topology::isGpuDriver(pool.driver) ? freeGpus() : 0);
        }
    }

    void checkTaints() {
        const auto& taints = m_node.taints;
        if (std::ranges::any_of(taints, isOnItsWayOut, &cluster::TimedTaint::taint)) return;
        const int idle = freeGpus();
        const std::string cost = idle > 0 ? fmt::format(", with {} idle", countOf(idle, "GPU")) : "";
        if (m_node.cordoned)
            add(Kind::Cordoned, (m_odd.oddities.empty() ? "Cordoned, though nothing seems wrong" : "Cordoned") + cost,
                idle);
        for (const cluster::TimedTaint& timed : taints) {
            const api::Taint& taint = timed.taint;
            const bool isRare = m_peers.ofTaint.at(taint) * 4 <= m_peers.nodes;
            // Where nodes have no pool, a control plane's are among their peers.
            if (!taint.barsPlacement() || isOfLifeCycle(taint) || taint.key.view().starts_with("node-role.")) continue;
            if (isRare || taint.key.view().starts_with("node.kubernetes.io/"))
                add(Kind::Tainted,
                    fmt::format("Tainted {}{}{}", toString(taint), isRare ? ", unlike its peers" : "", cost), idle);
        }
    }

    const cluster::Cluster& m_cluster;
    const cluster::Node& m_node;
    const cluster::Host& m_host;
    const topology::ServerLayout& m_layout;
    const Peers& m_peers;
    int m_expected = 0;
    OddNode m_odd;
};

} // namespace

std::string_view toString(OddNode::Kind kind) {
    constexpr std::string_view kNames[] = {"NotReady",     "NoDevices", "FewerGpus", "Unhealthy",
                                           "BrokenSlices", "Cordoned",  "Tainted"};
    return kNames[static_cast<std::size_t>(kind)];
}

std::vector<OddNode> findOddNodes(const cluster::Cluster& cluster) {
    const api::SiteLabels& picked = pickedLabels(cluster);
    std::map<std::pair<Name, Name>, Peers> groups;
    std::vector<std::pair<const cluster::Node*, const Peers*>> nodes;
    for (const cluster::Node& node : cluster.nodes()) {
        if (node.removedAt) continue;
        const Name pool = topology::poolLabelOf(*node.object, picked).second;
        Peers& peers = groups[{pool, topology::machineTypeOf(*node.object, picked)}];
        const topology::ServerLayout& layout = *cluster[node.host].layout;
        ++peers.nodes;
        if (layout.gpuCount > 0) ++peers.ofGpuCount[layout.gpuCount];
        peers.withSlices += layout.gpuCount > 0 && !layout.units.front().fromPlugin ? 1 : 0;
        for (const cluster::TimedTaint& timed : node.taints) ++peers.ofTaint[timed.taint];
        nodes.emplace_back(&node, &peers);
    }
    std::vector<OddNode> odd;
    for (const auto& [node, peers] : nodes) {
        OddNode found = Examination(cluster, *node, *peers).run();
        if (found.oddities.empty()) continue;
        found.name = node->name;
        found.pool = topology::poolLabelOf(*node->object, picked).second;
        odd.push_back(std::move(found));
    }
    return odd;
}

} // namespace stowage::analysis::review
