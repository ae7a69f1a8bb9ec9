#include "engine/api/names.hpp"
#include "engine/core/text.hpp"
#include "engine/topology/mig.hpp"
#include "engine/topology/recognise/recognise.hpp"
#include "engine/topology/vendor_names.hpp"

#include <algorithm>
#include <bit>

namespace stowage::topology {
namespace {

/// Of one resource on one node. A larger number is a measure or a mistake, and is not worth drawing.
constexpr int kMostUnits = 1024;
constexpr std::string_view kSharedSuffix = ".shared";

Name gpuName(int index) {
    const auto make = [](int i) { return Name(fmt::format("gpu-{}", i)); };
    static const auto kUsual = [&] {
        std::array<Name, 64> names;
        for (int i = 0; i < std::ssize(names); ++i) names[i] = make(i);
        return names;
    }();
    return index < std::ssize(kUsual) ? kUsual[index] : make(index);
}

int numberIn(const api::Node& node, Name label, int most = kMostUnits) {
    return static_cast<int>(
        std::clamp<std::int64_t>(parseInteger(node.labels.valueOf(label).view()).value_or(0), 0, most));
}

int divideUp(int amount, int by) {
    return (amount + by - 1) / by;
}

/// One resource of a plugin: `units` time slices of whole GPUs or of partitions.
struct Supply {
    Name resource;
    int units = 0;
    int replicas = 1;
    std::optional<api::MigProfile> profile;
    std::vector<Unit> devices; ///< The GPUs or partitions, before they are replicated.

    int deviceCount() const { return divideUp(units, replicas); }
};

class PluginReader {
public:
    PluginReader(const api::Node& node, const api::Machine* machine, const Catalogue& catalogue, ServerLayout& layout)
        : m_node(node), m_machine(machine), m_catalogue(catalogue), m_layout(layout) {}

    void read() {
        // Capacity, since a GPU that is marked unhealthy leaves allocatable but not the server.
        api::ResourceList resources = m_node.capacity;
        resources.raiseTo(m_node.allocatable);
        std::vector<Supply> supplies;
        for (const auto& [resource, amount] : resources)
            if (amount.sign() > 0 && isGpuResource(resource))
                supplies.push_back({resource, static_cast<int>(std::min<std::int64_t>(amount.units(), kMostUnits))});
        if (supplies.empty()) return;

        readProduct();
        std::vector<Supply*> partitioned;
        for (Supply& supply : supplies) {
            explain(supply, supplies);
            if (supply.profile) partitioned.push_back(&supply);
            for (int i = 0; i < supply.deviceCount() && !supply.profile; ++i)
                supply.devices.push_back(unitOn(addGpu(1), supply));
        }
        if (!partitioned.empty()) addPartitions(partitioned);
        for (const Supply& supply : supplies) replicate(supply);
    }

private:
    /// The label is `PRODUCT[-MIG-PROFILE][-SHARED]`.
    void readProduct() {
        static const Name kGkePartition{"cloud.google.com/gke-gpu-partition-size"};
        constexpr std::string_view kMig = "-MIG-", kShared = "-SHARED";
        m_product = m_node.labels.valueOf(vendor::kGpuProduct);
        m_singleProfile = m_node.labels.valueOf(kGkePartition).view();
        std::string_view text = m_product.view();
        if (text.ends_with(kShared)) text.remove_suffix(kShared.size());
        if (const std::size_t mig = text.find(kMig); mig != std::string_view::npos) {
            m_singleProfile = text.substr(mig + kMig.size());
            text = text.substr(0, mig);
        }
        if (m_product != text) m_product = Name(text);
        if (!m_machine) m_machine = m_catalogue.findByProduct(m_product, 0);
        if (m_singleProfile.empty())
            m_memoryBytes = std::int64_t{numberIn(m_node, vendor::kGpuMemory, 1 << 30)} * vendor::kMebibyte;
        if (m_memoryBytes == 0 && m_machine) m_memoryBytes = m_machine->gpus.memory.units();
    }

    void explain(Supply& supply, const std::vector<Supply>& all) const {
        static const Name kGkeReplicas{"cloud.google.com/gke-max-shared-clients-per-gpu"};
        constexpr std::string_view kMig = "/mig-";
        std::string_view base = supply.resource.view();
        const bool renamed = base.ends_with(kSharedSuffix);
        if (renamed) base.remove_suffix(kSharedSuffix.size());
        if (const std::size_t mig = base.find(kMig); mig != std::string_view::npos) {
            supply.profile = resolveMigProfile(base.substr(mig + kMig.size()), m_machine);
            supply.replicas = std::max(1, numberIn(m_node, Name(fmt::format("{}.replicas", base))));
            return;
        }
        if (vendor::kNvidiaGpu != base) return;
        if (computeSlicesOf(m_singleProfile) > 0) supply.profile = resolveMigProfile(m_singleProfile, m_machine);
        // Beside a renamed resource, the plain one is of the GPUs that are not shared.
        if (!renamed && std::ranges::any_of(all, [](const Supply& s) { return s.resource == "nvidia.com/gpu.shared"; }))
            return;
        const int stated = std::max(numberIn(m_node, vendor::kGpuReplicas), numberIn(m_node, kGkeReplicas));
        const int devices = numberIn(m_node, vendor::kGpuCount);
        if (stated > 0)
            supply.replicas = stated;
        else if (devices > 0 && !supply.profile && supply.units % devices == 0)
            supply.replicas = supply.units / devices;
    }

    int addGpu(int slices) {
        const auto isTaken = [this](Name name) {
            const std::span others(m_layout.parts.data(), m_firstPart);
            return std::ranges::find(others, name, &Part::name) != others.end();
        };
        while (isTaken(gpuName(m_nextNumber))) ++m_nextNumber;
        m_layout.parts.push_back({PartKind::Gpu, gpuName(m_nextNumber++), m_product, m_memoryBytes, -1, {}, slices});
        return static_cast<int>(m_layout.parts.size()) - 1;
    }

    Unit unitOn(int part, const Supply& supply) const {
        return {.fromPlugin = true,
                .driver = supply.resource,
                .pool = m_node.key.name,
                .device = m_layout.parts[part].name,
                .part = part,
                .memoryBytes = m_memoryBytes};
    }

    /// The fewest GPUs that the counts allow, or as many as the labels say are left.
    int leastPartitionedGpus(const std::vector<Supply*>& supplies) const {
        constexpr int kComputeSlices = 7;
        int memory = 0, compute = 0, least = 0, partitions = 0;
        for (const Supply* supply : supplies) {
            const api::MigProfile& profile = *supply->profile;
            memory += supply->deviceCount() * profile.size;
            compute += supply->deviceCount() * computeSlicesOf(profile.name.view());
            partitions += supply->deviceCount();
            const int perGpu = profile.name.view().ends_with("me") ? 1 : static_cast<int>(profile.starts.size());
            least = std::max(least, divideUp(supply->deviceCount(), perGpu));
        }
        const int whole = static_cast<int>(m_layout.parts.size() - m_firstPart);
        const int stated = m_singleProfile.empty() ? numberIn(m_node, vendor::kGpuCount) - whole : 0;
        return std::max({least, divideUp(memory, api::kMigSlices), divideUp(compute, kComputeSlices),
                         std::min(stated, partitions)});
    }

    /// A plugin does not say which GPU a partition is on. Layouts are mostly the same on each, so deal them evenly.
    void addPartitions(std::vector<Supply*>& supplies) {
        std::ranges::stable_sort(supplies,
                                 [](const Supply* a, const Supply* b) { return a->profile->goesBefore(*b->profile); });
        std::vector<unsigned> taken(leastPartitionedGpus(supplies));
        const int firstPart = static_cast<int>(m_layout.parts.size());
        for (std::size_t i = 0; i < taken.size(); ++i) addGpu(api::kMigSlices);

        for (Supply* supply : supplies) {
            const api::MigProfile& profile = *supply->profile;
            const auto load = [&](unsigned slices) {
                return profile.bestStart(slices) ? std::popcount(slices) : api::kMigSlices;
            };
            for (int i = 0; i < supply->deviceCount(); ++i) {
                auto gpu = std::ranges::min_element(taken, {}, load);
                if (!profile.bestStart(*gpu)) {
                    addGpu(api::kMigSlices);
                    gpu = taken.insert(taken.end(), 0);
                }
                const int start = profile.bestStart(*gpu).value_or(0);
                *gpu |= profile.slicesFrom(start);
                supply->devices.push_back(
                    partitionOn(firstPart + static_cast<int>(gpu - taken.begin()), start, *supply));
            }
            std::ranges::sort(supply->devices, {}, [](const Unit& u) { return std::pair(u.part, u.firstSlice); });
        }
    }

    Unit partitionOn(int part, int start, const Supply& supply) const {
        const api::MigProfile& profile = *supply.profile;
        Unit unit = unitOn(part, supply);
        unit.device = Name(fmt::format("{}-mig-{}-{}", unit.device, deviceSpelling(profile.name), start));
        unit.firstSlice = start;
        unit.sliceCount = profile.size;
        unit.profile = profile.name;
        unit.share = static_cast<double>(profile.size) / api::kMigSlices;
        unit.memoryBytes = profile.capacity.amountOf(api::names::kMemory).units();
        return unit;
    }

    /// The plugin spreads time slices: every GPU's first, then every GPU's second.
    void replicate(const Supply& supply) {
        for (int i = 0; i < supply.units; ++i) {
            Unit& unit = m_layout.units.emplace_back(supply.devices[i % supply.deviceCount()]);
            if (supply.replicas == 1) continue;
            unit.device = Name(fmt::format("{}::{}", unit.device, i / supply.deviceCount()));
            unit.share /= supply.replicas;
        }
    }

    const api::Node& m_node;
    const api::Machine* m_machine;
    const Catalogue& m_catalogue;
    ServerLayout& m_layout;
    const std::size_t m_firstPart = m_layout.parts.size();
    int m_nextNumber = 0;
    Name m_product;
    std::string_view m_singleProfile; ///< What `nvidia.com/gpu` counts, if that is not GPUs.
    std::int64_t m_memoryBytes = 0;
};

} // namespace

void addPluginGpus(const api::Node& node, const api::Machine* machine, const Catalogue& catalogue,
                   ServerLayout& layout) {
    PluginReader(node, machine, catalogue, layout).read();
}

} // namespace stowage::topology
