#include "engine/controllers/api_server/plugin_units.hpp"

#include "engine/cluster/gpu_use.hpp"
#include "engine/cluster/shared_cards.hpp"
#include "engine/controllers/api_server/node_groups.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

constexpr int kAnyNumaNode = -1;

/// As many of those wanted as are free there, in the plugin's order. Gives whether no plugin fell short.
bool findFree(const cluster::Cluster& cluster, const cluster::Host& host, const cluster::Amounts& wanted, int numaNode,
              std::vector<cluster::DeviceId>& found) {
    bool hasAll = true;
    for (auto [resource, count] : wanted) {
        bool isOfAPlugin = false;
        // Chips that are held under another name come last.
        const std::size_t units = host.units.size(), rounds = host.layout->offersPartsTwice ? 2 : 1;
        for (std::size_t step = 0; step < units * rounds && count > 0; ++step) {
            const std::size_t i = step % units;
            const topology::Unit& unit = host.layout->units[i];
            if (!unit.fromPlugin || unit.driver != resource || unit.card >= 0) continue;
            isOfAPlugin = true;
            const int home = host.layout->parts[unit.part].numaNode;
            const cluster::Device& device = cluster[host.units[i]];
            if (device.pluginHolder || device.barred || (numaNode >= 0 && home >= 0 && home != numaNode)) continue;
            if (isHeldUnderAnotherName(cluster, host, i) != (step >= units)) continue;
            found.push_back(host.units[i]);
            --count;
        }
        hasAll = hasAll && !(isOfAPlugin && count > 0);
    }
    return hasAll;
}

void take(World& world, cluster::Pod& pod, const std::vector<cluster::DeviceId>& units) {
    for (const cluster::DeviceId unit : units) {
        world.cluster.edit(unit).pluginHolder = pod.id;
        pod.pluginUnits.push_back(unit);
    }
}

void takeShares(World& world, cluster::Pod& pod, const cluster::Host& host) {
    const cluster::Node& node = world.cluster[pod.node];
    const cluster::CardBook::Fit fit = cluster::CardBook(world.cluster, node, pod.id).enter(pod);
    for (const cluster::CardShare& share : fit.shares) {
        for (std::size_t i = 0; i < host.units.size(); ++i) {
            const cluster::DeviceId id = host.units[i];
            if (host.layout->units[i].card != share.card || world.cluster[id].pluginHolder) continue;
            // Which card it is bears on what else fits.
            cluster::Device& device = world.cluster.change(id);
            device.sharedMemory = share.memory;
            device.sharedCores = share.cores;
            take(world, pod, {id});
            break;
        }
    }
    if (!pod.spec->nodeName.empty() || fit.shares.empty() || (host.layout->sharing->isHami && pod.shape->cards.pick))
        return;
    if (host.layout->sharing->isHami)
        world.noticeAbout(pod, Severity::Warning,
                          fmt::format("its scheduler, {}, goes by a node's totals, and has put it on GPUs of HAMi's. "
                                      "HAMi's device plugin would refuse a pod that HAMi has not placed; here it runs",
                                      pod.shape->schedulerName));
    else if (fit.wanted > 0)
        world.noticeAbout(pod, Severity::Warning,
                          fmt::format("no one GPU of {} has room for its share: only Volcano looks at each GPU, and "
                                      "its scheduler, {}, goes by the node's totals",
                                      node.name, pod.shape->schedulerName));
}

void noteChipsGivenTwice(World& world, const cluster::Pod& pod, const cluster::Host& host) {
    for (const cluster::DeviceId id : pod.pluginUnits)
        if (const cluster::Device& device = world.cluster[id];
            isHeldUnderAnotherName(world.cluster, host, static_cast<std::size_t>(device.unit)))
            return world.noticeAbout(
                pod, Severity::Warning,
                fmt::format("its {} on {} are chips that are already held under another name: the scheduler counts "
                            "each resource apart, and no extender that would keep it off is modelled",
                            world.cluster[device.pool].driver, world.cluster[pod.node].name));
}

/// Takes what each container asks for from one NUMA node, and lowers `left` by it.
bool takeAligned(World& world, cluster::Pod& pod, const cluster::Host& host, cluster::Amounts& left) {
    for (const api::Container& container : pod.spec->containers) {
        api::ResourceList asked = container.resources.limits;
        asked.fillFrom(container.resources.requests);
        const cluster::Amounts wanted(asked);
        std::vector<cluster::DeviceId> units;
        int numaNode = 0;
        for (; !findFree(world.cluster, host, wanted, numaNode, units); units.clear())
            if (++numaNode >= host.layout->numaNodes) return false;
        // Those that come after an init container can reuse its devices.
        if (container.role == api::Container::Role::Init) continue;
        take(world, pod, units);
        left.add(wanted, -1);
    }
    return true;
}

} // namespace

bool takePluginUnits(World& world, cluster::Pod& pod) {
    const cluster::Node& node = world.cluster[pod.node];
    const cluster::Host& host = world.cluster[node.host];
    cluster::Amounts left = pod.shape->requests;
    const bool anyPoolAligns = std::ranges::any_of(
        world.nodeGroups, [](const auto& entry) { return entry.second.factory->pool().singleNumaNode; });
    if (const NodeGroup* group = anyPoolAligns ? groupOf(world, node) : nullptr;
        group && group->factory->pool().singleNumaNode && !takeAligned(world, pod, host, left)) {
        releasePluginUnits(world, pod);
        return false;
    }
    std::vector<cluster::DeviceId> units;
    findFree(world.cluster, host, left, kAnyNumaNode, units);
    take(world, pod, units);
    if (host.layout->offersPartsTwice) noteChipsGivenTwice(world, pod, host);
    if (host.layout->sharing) takeShares(world, pod, host);
    return true;
}

void releasePluginUnits(World& world, cluster::Pod& pod) {
    for (const cluster::DeviceId unit : std::exchange(pod.borrowedUnits, {}))
        std::erase_if(world.cluster.edit(unit).borrowers, [&pod](const auto& each) { return each.first == pod.id; });
    for (const cluster::DeviceId unit : pod.pluginUnits)
        for (const auto& [borrower, part] : std::exchange(world.cluster.edit(unit).borrowers, {}))
            std::erase(world.cluster.edit(borrower).borrowedUnits, unit);
    for (const cluster::DeviceId unit : std::exchange(pod.pluginUnits, {})) world.cluster.edit(unit).pluginHolder = {};
}

std::string refusalOfShares(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    static const Name kOfNvidia("nvidia.com/gpu.sharing-strategy"), kOfGke("cloud.google.com/gke-gpu-sharing-strategy");
    if (std::ranges::none_of(pod.shape->extendedRequests, [](const auto& request) { return request.count > 1; }))
        return {};
    const cluster::Node& node = cluster[pod.node];
    const topology::ServerLayout& layout = *cluster[node.host].layout;
    const Name ofGke = node.labels().valueOf(kOfGke);
    const bool gkeRefuses = ofGke == "time-sharing" || (ofGke == "mps" && layout.gpuCount > 1);
    if (!gkeRefuses && node.labels().valueOf(kOfNvidia) != "mps") return {};
    for (const cluster::ExtendedRequest& request : pod.shape->extendedRequests) {
        // Beside a renamed resource, the plain one is of the GPUs that are not shared.
        if (request.count <= 1 || !request.resource.view().starts_with("nvidia.com/gpu") ||
            (request.resource == "nvidia.com/gpu" && node.allocatable[Name("nvidia.com/gpu.shared")] > 0))
            continue;
        if (gkeRefuses)
            return fmt::format("invalid request for sharing GPU ({})", ofGke == "mps" ? "MPS" : ofGke.view());
        return fmt::format("invalid allocation request for \"{}\": invalid request: maximum request size for shared "
                           "resources is 1; found {}",
                           request.resource, request.count);
    }
    return {};
}

} // namespace stowage::controllers
