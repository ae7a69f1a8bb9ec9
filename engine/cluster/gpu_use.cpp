#include "engine/cluster/gpu_use.hpp"

#include "engine/api/kai.hpp"
#include "engine/topology/card_sharing.hpp"

#include <algorithm>

namespace stowage::cluster {
namespace {

const topology::Unit* gpuUnitOf(const Cluster& cluster, DeviceId id) {
    const Device& device = cluster[id];
    if (!device.host) return nullptr;
    const topology::ServerLayout& layout = *cluster[device.host].layout;
    const topology::Unit& unit = layout.units[device.unit];
    return layout.parts[unit.part].kind == topology::PartKind::Gpu ? &unit : nullptr;
}

/// Of its part.
double shareOfPluginUnit(const topology::ServerLayout& layout, const Device& device) {
    const topology::Unit& unit = layout.units[device.unit];
    return unit.card < 0 ? unit.share
                         : fractionOfCard(layout.sharedCards[unit.card], device.sharedMemory, device.sharedCores);
}

int runningUsers(const Cluster& cluster, const Claim& claim) {
    return static_cast<int>(
        std::ranges::count_if(claim.users, [&](PodId pod) { return cluster[pod].phase == api::Phase::Running; }));
}

} // namespace

double fractionOf(const Cluster& cluster, const AllocatedDevice& held) {
    const Offer* offer = held.shared ? cluster.inventory().offerOf(held.device) : nullptr;
    if (!offer) return 1;
    double most = 0;
    for (const api::DeviceCapacity& capacity : offer->spec->capacities) {
        if (capacity.value.sign() <= 0) continue;
        const double fraction = held.consumed.amountOf(capacity.name).approximate() / capacity.value.approximate();
        if (capacity.name.view().ends_with("memory") && fraction > 0) return fraction;
        most = std::max(most, fraction);
    }
    return most > 0 ? most : 1.0 / static_cast<double>(std::max<std::size_t>(1, cluster[held.device].claims.size()));
}

void collectHolds(const Cluster& cluster, HostId id, std::vector<Hold>& holds) {
    holds.clear();
    const Host& host = cluster[id];
    for (int index = 0; index < std::ssize(host.units); ++index) {
        const Device& device = cluster[host.units[index]];
        const auto add = [&](PodId pod, Name tenant, double fraction) {
            const topology::Unit& unit = host.layout->units[index];
            holds.push_back({index, pod, tenant, (unit.card < 0 ? unit.share : 1) * fraction,
                             static_cast<std::int64_t>(static_cast<double>(unit.memoryBytes) * fraction)});
        };
        for (const auto& [pod, part] : device.borrowers) add(pod, cluster[pod].ns, part);
        if (device.pluginHolder && device.borrowers.empty())
            add(device.pluginHolder, cluster[device.pluginHolder].ns,
                host.layout->units[index].card < 0 ? 1 : shareOfPluginUnit(*host.layout, device));
        ClaimId previous;
        for (const ClaimId claimId : device.claims) {
            if (std::exchange(previous, claimId) == claimId) continue;
            const Claim& claim = cluster[claimId];
            double fraction = 0;
            for (const AllocatedDevice& held : claim.allocation->devices)
                if (held.device == host.units[index] && !held.adminAccess) fraction += fractionOf(cluster, held);
            const int users = runningUsers(cluster, claim);
            if (users == 0) add({}, claim.ns, fraction);
            for (const PodId pod : claim.users)
                if (cluster[pod].phase == api::Phase::Running) add(pod, claim.ns, fraction / users);
        }
    }
}

double gpusOf(const Cluster& cluster, const Pod& pod) {
    double gpus = 0;
    for (const DeviceId device : pod.pluginUnits)
        if (gpuUnitOf(cluster, device) && cluster[device].borrowers.empty())
            gpus += shareOfPluginUnit(*cluster[cluster[device].host].layout, cluster[device]);
    for (const DeviceId device : pod.borrowedUnits)
        for (const auto& [borrower, part] : cluster[device].borrowers)
            if (const topology::Unit* unit = gpuUnitOf(cluster, device); unit && borrower == pod.id)
                gpus += unit->share * part;
    for (const Holding& holding : pod.holdings) {
        for (const AllocatedDevice& held : holding.allocation->devices)
            if (const topology::Unit* unit = gpuUnitOf(cluster, held.device); unit && !held.adminAccess)
                gpus += unit->share * fractionOf(cluster, held) /
                        std::max(1, runningUsers(cluster, cluster[holding.claim]));
    }
    return gpus;
}

bool isHeldUnderAnotherName(const Cluster& cluster, const Host& host, std::size_t index) {
    if (!host.layout->offersPartsTwice) return false;
    const topology::Unit& own = host.layout->units[index];
    for (std::size_t i = 0; i < host.units.size(); ++i)
        if (const topology::Unit& other = host.layout->units[i];
            other.part == own.part && other.driver != own.driver && cluster[host.units[i]].pluginHolder)
            return true;
    return false;
}

bool wantsGpus(const Cluster& cluster, const Pod& pod) {
    const auto namesGpus = [](const api::DeviceRequest& request) {
        const Name deviceClass = request.options[0].deviceClass;
        return topology::isGpuDriver(deviceClass) || deviceClass.view().starts_with("mig.");
    };
    if (!pod.shape->cards.asks.empty() || api::kai::fractionAskedBy(*pod.spec, pod.annotations)) return true;
    return std::ranges::any_of(pod.shape->requests,
                               [](const Amounts::Entry& entry) { return topology::drawsOnGpus(entry.first); }) ||
           std::ranges::any_of(pod.claims, [&](ClaimId claim) {
               return claim && std::ranges::any_of(cluster[claim].spec->requests, namesGpus);
           });
}

bool isOnDeadHardware(const Cluster& cluster, const Pod& pod) {
    const auto isDead = [&cluster](DeviceId device) { return cluster[device].failedAt.has_value(); };
    if ((pod.node && cluster[pod.node].failedAt) || std::ranges::any_of(pod.pluginUnits, isDead) ||
        std::ranges::any_of(pod.borrowedUnits, isDead))
        return true;
    return std::ranges::any_of(pod.holdings, [&](const Holding& holding) {
        return std::ranges::any_of(holding.allocation->devices,
                                   [&](const auto& held) { return !held.adminAccess && isDead(held.device); });
    });
}

} // namespace stowage::cluster
