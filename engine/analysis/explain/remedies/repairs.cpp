#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::analysis::remedies {
namespace {

using namespace std::chrono_literals;

/// One entry for the timeline.
struct Mend {
    std::string what;
    Time at{0};
    Value argument;
};

/// The first so many of the mends.
Step mending(FixKind kind, const char* verb, const char* action, const char* noun, std::vector<Mend> mends, int guess) {
    const int most = static_cast<int>(mends.size());
    auto apply = [verb, action, noun, mends = std::move(mends)](Draft& draft, int amount) {
        constexpr int kMostNamed = 3;
        std::vector<std::string> names;
        for (const Mend& mend : std::span(mends).first(static_cast<std::size_t>(amount))) {
            draft.act(mend.at, action, mend.argument);
            if (std::ssize(names) < kMostNamed) names.push_back(mend.what);
        }
        if (amount <= kMostNamed) return fmt::format("{} {}", verb, fmt::join(names, " and "));
        return fmt::format("{} {} ({}, ...)", verb, countOf(amount, noun), fmt::join(names, ", "));
    };
    return {kind, action, std::move(apply), std::clamp(guess, 1, most), most};
}

class Repairs {
public:
    explicit Repairs(Situation& situation) : m_situation(situation), m_cluster(situation.cluster) {}

    void addNode(const cluster::Node& node, bool withCordon) {
        if (!m_seenNodes.insert(node.id).second) return;
        if (node.failedAt || !node.ready)
            m_nodes.push_back({node.name.str(), after(node.failedAt), textValue(node.name)});
        if (node.cordoned && withCordon)
            m_cordons.push_back({node.name.str(), m_situation.actAt, textValue(node.name)});
    }

    void addDevice(const cluster::Node& node, cluster::DeviceId id) {
        const cluster::Device& device = m_cluster[id];
        if (!device.failedAt) return;
        // A GPU is repaired with all its partitions.
        const bool isOwn = device.host == node.host;
        const topology::ServerLayout* layout = isOwn ? m_cluster[node.host].layout.get() : nullptr;
        const Name name = layout ? layout->parts[layout->units[device.unit].part].name : device.name;
        if (m_seenDevices.emplace(device.host, name).second)
            m_devices.push_back({fmt::format("{} of {}", name, node.name), after(device.failedAt),
                                 Value::map({{"node", textValue(node.name)}, {"device", textValue(name)}})});
    }

    /// Each kind of mend by itself, then all together.
    void propose(int guess) {
        Proposal all;
        if (!m_cordons.empty())
            all.push_back(mending(FixKind::Release, "uncordon", "uncordon", "server", m_cordons, guess));
        if (!m_devices.empty())
            all.push_back(mending(FixKind::Repair, "repair", "repairDevice", "device", m_devices, guess));
        if (!m_nodes.empty())
            all.push_back(mending(FixKind::Repair, "bring back", "repairNode", "server", m_nodes, guess));
        for (const Step& step : all) m_situation.propose(step);
        if (all.size() > 1) m_situation.propose(std::move(all));
    }

private:
    Time after(std::optional<Time> failure) const {
        return std::min(m_situation.deadline, std::max<Time>(m_situation.actAt, failure.value_or(Time{0}) + 1s));
    }

    Situation& m_situation;
    const cluster::Cluster& m_cluster;
    std::vector<Mend> m_nodes, m_cordons, m_devices;
    std::set<cluster::NodeId> m_seenNodes;
    std::set<std::pair<cluster::HostId, Name>> m_seenDevices;
};

void unstick(Situation& situation) {
    const cluster::Cluster& cluster = situation.cluster;
    Repairs repairs(situation);
    std::vector<Mend> deletions;
    for (const cluster::PodId id : cluster.podsUnder(situation.root.id)) {
        const cluster::Pod& pod = cluster[id];
        if (!pod.stuck || !pod.node) continue;
        const cluster::Node& node = cluster[pod.node];
        repairs.addNode(node, false);
        for (const cluster::DeviceId device : pod.pluginUnits) repairs.addDevice(node, device);
        for (const cluster::Holding& holding : pod.holdings)
            for (const cluster::AllocatedDevice& held : holding.allocation->devices)
                repairs.addDevice(node, held.device);
        Value reference = referenceTo(pod);
        if (node.failedAt) reference.set("force", Value::boolean(true));
        if (pod.owner) deletions.push_back({pod.name.str(), situation.actAt, std::move(reference)});
    }
    const int all = static_cast<int>(cluster.inventory().devices().size() + cluster.nodes().size());
    repairs.propose(all);
    if (!deletions.empty() && !situation.isAboutOnePod)
        situation.propose(
            mending(FixKind::Move, "have its controller replace", "delete", "stuck pod", std::move(deletions), all));
}

/// A driver that has not published all of a pool's slices, or has left stale ones, keeps all its devices from use.
void completePool(Situation& situation, const cluster::Pool& pool) {
    std::vector<api::ObjectKey> keys;
    for (const auto& slice : pool.offering->slices) keys.push_back(slice->key);
    const auto count = std::ssize(keys);
    situation.propose(editing(FixKind::Repair,
                              fmt::format("have the driver {} publish its pool {} as complete, with the {} that it has",
                                          pool.driver, pool.name, countOf(count, "slice")),
                              std::move(keys), setting("spec.pool.resourceSliceCount", Value::number(count))));
}

void dropRepeatedDevices(Situation& situation, const cluster::Pool& pool) {
    std::vector<api::ObjectKey> keys;
    for (const auto& slice : pool.offering->slices) keys.push_back(slice->key);
    situation.propose(plainStep(
        FixKind::Repair, fmt::format("have the driver {} list each device of its pool {} once", pool.driver, pool.name),
        [keys](Draft& draft) {
            std::set<std::string> seen;
            const auto isRepeated = [&seen](const Value& device) { return !seen.insert(device["name"].text()).second; };
            for (const api::ObjectKey& key : keys)
                draft.edit(key, [&](Value& slice) { eraseItems(slice.member("spec"), "devices", isRepeated); });
        }));
}

} // namespace

void byRepair(Situation& situation) {
    if (situation.why.waitingOn == cluster::WaitingOn::Device) return unstick(situation);
    if (!situation.mayLackRoom()) return;
    const cluster::Cluster& cluster = situation.cluster;
    Repairs repairs(situation);
    const cluster::Pool* incomplete = nullptr;
    for (const Prospect& prospect : situation.servers) {
        const cluster::Node& node = cluster[prospect.node];
        if (prospect.find(cluster::Cause::NodeAffinity)) continue;
        repairs.addNode(node, true);
        // A dead device that is held may serve only its holder, so those come last.
        for (const cluster::DeviceId id : cluster[node.host].units)
            if (cluster[id].claims.empty() && !cluster[id].pluginHolder) repairs.addDevice(node, id);
        for (const cluster::PoolId pool : node.pools)
            if (!incomplete && !cluster[pool].offering->complete) incomplete = &cluster[pool];
    }
    for (const Prospect& prospect : situation.servers)
        for (const cluster::DeviceId id : cluster[cluster[prospect.node].host].units)
            if (!prospect.find(cluster::Cause::NodeAffinity)) repairs.addDevice(cluster[prospect.node], id);
    for (const cluster::PoolId pool : cluster.sharedPools()) {
        if (!incomplete && !cluster[pool].offering->complete) incomplete = &cluster[pool];
        for (const cluster::Offer& offer : cluster[pool].offering->offers) {
            if (!cluster[offer.device].failedAt) continue;
            const auto reaches = [&](const Prospect& each) {
                return offer.reach->includes(cluster[each.node].name, cluster[each.node].labels());
            };
            if (const auto near = std::ranges::find_if(situation.servers, reaches); near != situation.servers.end())
                repairs.addDevice(cluster[near->node], offer.device);
        }
    }
    repairs.propose(1);
    const auto* misfit = situation.why.as<cluster::NoNodeFits>();
    const cluster::Rejection closest = misfit ? misfit->closest.value_or(cluster::Rejection{cluster::Cause::NotNamed})
                                              : cluster::Rejection{cluster::Cause::NotNamed};
    // In 1.34 an invalid pool is an error.
    for (const cluster::Pool& pool : cluster.inventory().pools())
        if (pool.offering && !pool.offering->invalid.empty() &&
            (closest.cause == cluster::Cause::Error ||
             (closest.cause == cluster::Cause::InvalidPools && closest.subject == pool.offering->invalid))) {
            dropRepeatedDevices(situation, pool);
            break;
        }
    if (incomplete && !cluster[situation.pod].claims.empty()) completePool(situation, *incomplete);
}

} // namespace stowage::analysis::remedies
