#include "tests/engine/properties/checkers.hpp"

#include "engine/api/storage.hpp"

#include <algorithm>
#include <cstdio>

namespace stowage::test {
namespace {

using cluster::Cluster;

/// Sums what is taken of named things, and notes each that goes past its limit.
class Tally {
public:
    void take(const std::string& what, const Quantity& amount, const Quantity& limit) {
        if (const Quantity sum = m_sums[what] += amount; sum > limit)
            faults.push_back(fmt::format("{}: {} held of {}", what, sum.toString(), limit.toString()));
    }
    void takeWhole(const std::string& what) { take(what, Quantity::fromUnits(1), Quantity::fromUnits(1)); }

    Faults faults;

private:
    std::map<std::string, Quantity> m_sums;
};

std::vector<const cluster::AllocatedDevice*> heldDevices(const Cluster& cluster) {
    std::vector<const cluster::AllocatedDevice*> held;
    for (const cluster::Claim& claim : cluster.claims())
        if (claim.allocation)
            for (const cluster::AllocatedDevice& device : claim.allocation->devices)
                if (!device.adminAccess) held.push_back(&device);
    return held;
}

std::string pathOf(const Cluster& cluster, cluster::DeviceId id) {
    const cluster::Pool& pool = cluster[cluster[id].pool];
    return fmt::format("{}/{}/{}", pool.driver, pool.name, cluster[id].name);
}

const api::Device* findListed(const cluster::Pool& pool, Name name) {
    for (const auto& slice : pool.slices)
        for (const auto& device : slice->devices)
            if (device->name == name) return device.get();
    return nullptr;
}

Quantity counterOf(const cluster::Pool& pool, Name set, Name counter) {
    for (const auto& slice : pool.slices)
        for (const api::CounterSet& offered : slice->sharedCounters)
            if (offered.name == set) return offered.counters.amountOf(counter);
    return {};
}

void tallyPod(const Cluster& cluster, const cluster::Pod& pod, Tally& tally) {
    const api::ResourceList& allocatable = cluster[pod.node].object->allocatable;
    const auto take = [&](Name resource, const Quantity& amount) {
        tally.take(fmt::format("{} of {}", resource, cluster[pod.node].name), amount, allocatable.amountOf(resource));
    };
    take(Name("pods"), Quantity::fromUnits(1));
    const bool isServedByDra = pod.extendedClaim && cluster[pod.extendedClaim].allocation;
    for (const api::Container& container : pod.spec->containers)
        for (const auto& [resource, amount] : container.resources.requests)
            if (!isServedByDra || !resource.view().starts_with("nvidia.com/")) take(resource, amount);
    for (const cluster::DeviceId unit : pod.pluginUnits) tally.takeWhole(pathOf(cluster, unit));
}

void tallyDevices(const Cluster& cluster, Tally& tally) {
    std::set<cluster::DeviceId> seen;
    for (const cluster::AllocatedDevice* held : heldDevices(cluster)) {
        const cluster::Pool& pool = cluster[cluster[held->device].pool];
        const api::Device* device = findListed(pool, cluster[held->device].name);
        if (!device) continue;
        const std::string path = pathOf(cluster, held->device);
        if (!device->facts.allowMultipleAllocations) tally.takeWhole(path);
        for (const api::DeviceCapacity& capacity : device->capacities)
            tally.take(fmt::format("{} of {}", capacity.name, path),
                       held->shared ? held->consumed.amountOf(capacity.name) : capacity.value, capacity.value);
        if (!seen.insert(held->device).second) continue;
        for (const api::CounterSet& set : device->consumes)
            for (const auto& [counter, amount] : set.counters)
                tally.take(fmt::format("counter {} of {} in {}", counter, set.name, pool.name), amount,
                           counterOf(pool, set.name, counter));
    }
}

bool meets(const cluster::Allocation& allocation, const api::DeviceRequest& request) {
    return std::ranges::any_of(request.options, [&allocation](const api::DeviceOption& option) {
        return std::ranges::count(allocation.devices, option.name, &cluster::AllocatedDevice::request) == option.count;
    });
}

std::string describe(const cluster::Amounts& amounts) {
    std::string text;
    for (const auto& [resource, amount] : amounts) text += fmt::format(" {}={}", resource, amount);
    return text;
}

template <typename Ids>
std::string listOf(const Ids& ids) {
    std::string text;
    for (const auto id : ids) text += fmt::format(" {}", id.index);
    return text;
}

std::string deviceFingerprint(const Cluster& cluster) {
    std::string text;
    for (const cluster::Claim& claim : cluster.claims())
        text += fmt::format("claim {} {} users{}\n", claim.name, fmt::ptr(claim.allocation.get()), listOf(claim.users));
    for (const cluster::Device& device : cluster.inventory().devices()) {
        if (device.claims.empty() && device.wholeHolds == 0 && device.consumed.empty()) continue;
        text += fmt::format("device {} {} claims{}\n", device.name, device.wholeHolds, listOf(device.claims));
        for (const auto& [name, amount] : device.consumed) text += fmt::format(" {}={}\n", name, amount.millis());
    }
    for (const cluster::Pool& pool : cluster.inventory().pools())
        for (const Quantity& drawn : pool.drawn) text += fmt::format(" {}", drawn.millis());
    return text;
}

} // namespace

Faults overAllocations(const Cluster& cluster) {
    Tally tally;
    for (const cluster::Pod& pod : cluster.pods())
        if (pod.node) tallyPod(cluster, pod, tally);
    tallyDevices(cluster, tally);
    return tally.faults;
}

Faults overlappingPartitions(const Cluster& cluster) {
    // An H100 has eight memory slices of 10 GB, and `gpu-2-mig-3g40gb-9-4` is 40 GB from slice 4 of GPU 2.
    Tally tally;
    std::set<cluster::DeviceId> seen;
    for (const cluster::AllocatedDevice* held : heldDevices(cluster)) {
        const std::string& name = cluster[held->device].name.str();
        int gpu = 0, gigabytes = 80;
        const int parsed = std::sscanf(name.c_str(), "gpu-%d-mig-%*dg%dgb", &gpu, &gigabytes);
        if (parsed < 1 || !seen.insert(held->device).second) continue;
        const int first = parsed == 2 ? name.back() - '0' : 0;
        for (int slice = first; slice < first + gigabytes / 10; ++slice)
            tally.takeWhole(
                fmt::format("slice {} of GPU {} in {}", slice, gpu, cluster[cluster[held->device].pool].name));
    }
    return tally.faults;
}

Faults unmetClaims(const Cluster& cluster) {
    Faults faults;
    for (const cluster::Pod& pod : cluster.pods()) {
        if (!pod.node) continue;
        for (const cluster::ClaimId id : pod.claims) {
            const cluster::Claim& claim = cluster[id];
            const auto isMet = [&claim](const api::DeviceRequest& request) {
                return meets(*claim.allocation, request);
            };
            const auto isLocal = [&](const cluster::AllocatedDevice& held) {
                return cluster[cluster[held.device].pool].name == cluster[pod.node].name;
            };
            if (!claim.allocation || !std::ranges::all_of(claim.spec->requests, isMet) ||
                !std::ranges::all_of(claim.allocation->devices, isLocal))
                faults.push_back(fmt::format("{} runs without what {} asks for", pod.name, claim.name));
        }
    }
    return faults;
}

Faults partialGangs(const Cluster& cluster, Time now) {
    const auto label = [](const cluster::Pod& pod, std::string_view key) {
        return pod.labels.valueOf(Name(key)).str();
    };
    std::map<std::string, int> members, wholeChildren;
    for (const cluster::Pod& pod : cluster.pods())
        if (pod.startedAt && pod.endedAt.value_or(kNever) >= now && !label(pod, "gang").empty() &&
            ++members[label(pod, "gang")] == std::stoi(label(pod, "quorum")))
            ++wholeChildren[label(pod, "tree")];
    Faults faults;
    for (const cluster::Pod& pod : cluster.pods()) {
        if (pod.startedAt != now || label(pod, "gang").empty()) continue;
        if (members[label(pod, "gang")] < std::stoi(label(pod, "quorum")))
            faults.push_back(fmt::format("{} started with too few of its gang", pod.name));
        if (!label(pod, "tree").empty() && wholeChildren[label(pod, "tree")] < std::stoi(label(pod, "tree-quorum")))
            faults.push_back(fmt::format("{} started with too few groups of its tree", pod.name));
    }
    return faults;
}

std::string fingerprint(const Cluster& cluster) {
    std::string text = fmt::format("stamp {} epoch {} nominations {} affinity{}\n", cluster.stamp(), cluster.epoch(),
                                   cluster.nominations(), listOf(cluster.podsWithAffinity().all()));
    for (int priority = 0; priority <= 4; ++priority) text += cluster.hasPlacedPodBelow(priority) ? 'y' : 'n';
    for (const cluster::Node& node : cluster.nodes())
        text += fmt::format("node {} {} pods{} requested{} scored{}\n", node.name, cluster.stamp(node.id),
                            listOf(node.pods), describe(node.requested), describe(node.scoringRequested));
    for (const cluster::Pod& pod : cluster.pods()) text += fmt::format("pod {} {}\n", pod.name, pod.node.index);
    for (const auto* volume : cluster.objects().all<api::PersistentVolume>())
        text += fmt::format("volume {}\n", volume->key.name);
    for (const auto* claim : cluster.objects().all<api::PersistentVolumeClaim>(Name("default")))
        text += fmt::format("volume claim {} {}\n", claim->key.name, claim->volume);
    return text + deviceFingerprint(cluster);
}

} // namespace stowage::test
