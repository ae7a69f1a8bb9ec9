#include "engine/cluster/node_facts.hpp"
#include "engine/cluster/site_reading.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/health/health.hpp"
#include "engine/core/random.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::controllers {
namespace {

using Action = api::TimelineEntry::Action;
using Part = api::FailureRate::Part;

/// One thing that can fail: a part of a node, a node, or the nodes of a rack.
struct Target {
    std::vector<cluster::NodeId> nodes;
    int part = -1;
};
using Targets = std::vector<Target>;

Targets racksOf(const cluster::Cluster& cluster) {
    std::vector<const api::Node*> nodes;
    for (const cluster::NodeId node : cluster.nodeOrder()) nodes.push_back(cluster[node].object.get());
    Targets racks;
    for (const topology::Domain& domain : readSite(cluster, nodes).domains) {
        if (domain.tier != topology::Tier::Rack) continue;
        Target& rack = racks.emplace_back();
        for (const int server : domain.servers)
            rack.nodes.push_back(cluster.nodeOrder()[static_cast<std::size_t>(server)]);
    }
    return racks;
}

/// Those of one server.
struct PartCounts {
    int servers = 0, gpus = 0, nics = 0;

    int of(Part kind) const { return kind == Part::Server ? servers : kind == Part::Nic ? nics : gpus; }
};

PartCounts countParts(const topology::ServerLayout& layout) {
    const auto count = [&layout](topology::PartKind kind) {
        return static_cast<int>(std::ranges::count(layout.parts, kind, &topology::Part::kind));
    };
    return {1, count(topology::PartKind::Gpu), count(topology::PartKind::Nic)};
}

/// Counting through the nodes in order.
Target targetAt(const cluster::Cluster& cluster, Part kind, std::size_t index) {
    if (kind == Part::Rack) return racksOf(cluster)[index];
    if (kind == Part::Server) return {{cluster.nodeOrder()[index]}};
    for (const cluster::NodeId node : cluster.nodeOrder()) {
        const std::vector<topology::Part>& parts = cluster.hosts().peek(cluster.nodes().peek(node).host).layout->parts;
        for (int part = 0; part < std::ssize(parts); ++part)
            if (parts[part].kind == (kind == Part::Nic ? topology::PartKind::Nic : topology::PartKind::Gpu) &&
                index-- == 0)
                return {{node}, part};
    }
    return {};
}

std::vector<cluster::DeviceId> unitsOf(const cluster::Cluster& cluster, const Target& target) {
    const cluster::Host& host = cluster[cluster[target.nodes[0]].host];
    std::vector<cluster::DeviceId> units;
    for (std::size_t i = 0; i < host.units.size(); ++i)
        if (host.layout->units[i].part == target.part) units.push_back(host.units[i]);
    return units;
}

/// Each kind of part fails as a Poisson process over all such parts. One that strikes what is already down is lost.
class RandomFailures final : public Copyable<RandomFailures> {
public:
    RandomFailures(const std::vector<api::FailureRate>& rates, std::uint64_t seed) {
        for (const api::FailureRate& rate : rates)
            m_processes.push_back({rate, Random(mixHash(seed, m_processes.size() + 1))});
    }

    void observe(const World&, const Change& change) override {
        m_isStale |= change.type == Change::Type::HardwareChanged;
    }

    bool act(World& world) override {
        if (std::exchange(m_isStale, false)) recount(world);
        if (!m_repairs.empty() && m_repairs.begin()->first <= world.now) {
            world.changes.push_back(
                {.type = Change::Type::Action, .action = m_repairs.extract(m_repairs.begin()).mapped()});
            return true;
        }
        const auto due =
            std::ranges::find_if(m_processes, [&world](const Process& process) { return process.next <= world.now; });
        if (due == m_processes.end()) return false;
        strike(world, due->rate, targetAt(world.cluster, due->rate.part, due->random.below(due->targets)));
        draw(*due, world.now);
        return true;
    }

    Time nextWake() const override {
        Time next = m_repairs.empty() ? kNever : m_repairs.begin()->first;
        for (const Process& process : m_processes) next = std::min(next, process.next);
        return next;
    }

private:
    struct Process {
        api::FailureRate rate;
        Random random;
        std::size_t targets = 0;
        Time next = kNever;
    };

    /// The wait has no memory, so drawing it again when the number of parts changes is exact.
    static void draw(Process& process, Time now) {
        const double gap = process.random.exponential();
        const double mean =
            static_cast<double>(process.rate.meanTimeBetween.count()) / static_cast<double>(process.targets);
        process.next =
            process.targets == 0 ? kNever : now + std::chrono::seconds(std::max(1LL, std::llround(gap * mean / 1000)));
    }

    void recount(const World& world) {
        const cluster::Cluster& cluster = world.cluster;
        m_parts.refresh(
            cluster, world.settings.plain,
            [&cluster](const cluster::Node& node) { return countParts(*cluster[node.host].layout); },
            [this](const PartCounts& own, int sign) {
                m_total = {m_total.servers + sign * own.servers, m_total.gpus + sign * own.gpus,
                           m_total.nics + sign * own.nics};
            });
        for (Process& process : m_processes) {
            const Part kind = process.rate.part;
            const std::size_t targets =
                kind == Part::Rack ? racksOf(cluster).size() : static_cast<std::size_t>(m_total.of(kind));
            if (std::exchange(process.targets, targets) != targets) draw(process, world.now);
        }
    }

    void strike(World& world, const api::FailureRate& rate, const Target& target) {
        const cluster::Cluster& cluster = world.cluster;
        const std::vector<cluster::DeviceId> units = unitsOf(cluster, target);
        if (std::ranges::any_of(units,
                                [&cluster](cluster::DeviceId unit) { return cluster[unit].failedAt.has_value(); }))
            return;
        for (const cluster::NodeId node : target.nodes) {
            if (cluster[node].failedAt) continue;
            if (rate.part == Part::Software) return crashPodOn(world, units);
            api::TimelineEntry entry{.at = world.now,
                                     .action = units.empty() ? Action::FailNode : Action::FailDevice,
                                     .node = cluster[node].name};
            if (!units.empty()) entry.device = cluster[cluster[node].host].layout->parts[target.part].name;
            world.changes.push_back(
                {.type = Change::Type::Action, .action = std::make_shared<api::TimelineEntry>(entry)});
            entry.at += rate.repairTime;
            entry.action = units.empty() ? Action::RepairNode : Action::RepairDevice;
            m_repairs.emplace(entry.at, std::make_shared<api::TimelineEntry>(entry));
        }
    }

    static void crashPodOn(World& world, const std::vector<cluster::DeviceId>& units) {
        for (const cluster::DeviceId unit : units) {
            const cluster::Device& device = world.cluster[unit];
            const bool isClaimed = !device.claims.empty() && !world.cluster[device.claims[0]].users.empty();
            const cluster::PodId pod = isClaimed ? world.cluster[device.claims[0]].users[0] : device.pluginHolder;
            if (!pod || !world.cluster[pod].isReady()) continue;
            ++world.failures;
            return removePod(world, pod, {cluster::EventType::PodFailed, "Its program crashed", Name("Error")});
        }
    }

    std::vector<Process> m_processes;
    std::multimap<Time, std::shared_ptr<const api::TimelineEntry>> m_repairs;
    cluster::NodeFacts<PartCounts> m_parts;
    PartCounts m_total;
    bool m_isStale = false;
};

} // namespace

std::unique_ptr<Controller> makeRandomFailures(const std::vector<api::FailureRate>& rates, std::uint64_t seed) {
    return std::make_unique<RandomFailures>(rates, seed);
}

} // namespace stowage::controllers
