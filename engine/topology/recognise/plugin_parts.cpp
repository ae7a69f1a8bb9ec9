#include "engine/api/names.hpp"
#include "engine/core/text.hpp"
#include "engine/topology/card_sharing.hpp"
#include "engine/topology/gpu_splits.hpp"
#include "engine/topology/gpu_table.hpp"
#include "engine/topology/hami_cards.hpp"
#include "engine/topology/mig.hpp"
#include "engine/topology/recognise/recognise.hpp"
#include "engine/topology/vendor_names.hpp"

#include <algorithm>
#include <bit>
#include <map>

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
    Split split;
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
            if (amount.sign() > 0 && ruleOf(resource).as != ResourceRule::As::None)
                supplies.push_back({resource, static_cast<int>(std::min<std::int64_t>(amount.units(), kMostUnits))});
        if (supplies.empty() && m_hamiCount.empty()) return;

        readProduct();
        for (const SharingScheme& scheme : sharingSchemes())
            if (!m_layout.sharing && addSharedCards(scheme))
                std::erase_if(supplies, [&](const Supply& supply) {
                    return supply.resource == scheme.count || supply.resource == m_hamiCount;
                });
        std::vector<Supply*> partitioned, mixed;
        for (Supply& supply : supplies) {
            explain(supply, supplies);
            if (supply.profile)
                partitioned.push_back(&supply);
            else if (supply.split.mixes)
                mixed.push_back(&supply);
            else
                addEqualParts(supply);
        }
        if (!partitioned.empty()) addPartitions(partitioned);
        addMixedParts(mixed);
        m_layout.isCountGuessed = !partitioned.empty() || !mixed.empty();
        for (const Supply& supply : supplies) replicate(supply);
    }

private:
    /// The label is `PRODUCT[-MIG-PROFILE][-SHARED]`.
    void readProduct() {
        static const Name kGkePartition{"cloud.google.com/gke-gpu-partition-size"};
        constexpr std::string_view kMig = "-MIG-", kShared = "-SHARED";
        m_product = productLabelOf(m_node);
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
        supply.split = splitOf(supply.resource, m_node, m_ofInstanceType);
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

    /// `product` stands in where neither a label nor the machine names one.
    int addGpu(Name product = {}) {
        const auto isTaken = [this](Name name) {
            const std::span others(m_layout.parts.data(), m_firstPart);
            return std::ranges::find(others, name, &Part::name) != others.end();
        };
        while (isTaken(gpuName(m_nextNumber))) ++m_nextNumber;
        m_layout.parts.push_back({PartKind::Gpu, gpuName(m_nextNumber++),
                                  m_product.empty() && !m_machine ? product : m_product, m_memoryBytes});
        return static_cast<int>(m_layout.parts.size()) - 1;
    }

    void addMigGpu() {
        static const Name kMig("MIG");
        Part& part = m_layout.parts[addGpu()];
        part.slices = api::kMigSlices;
        part.splitBy = kMig;
    }

    Unit unitOn(int part, Name resource) const {
        return {.fromPlugin = true,
                .driver = resource,
                .pool = m_node.key.name,
                .device = m_layout.parts[part].name,
                .part = part,
                .memoryBytes = m_memoryBytes};
    }

    Unit splitOn(int part, int start, const Supply& supply) {
        const Split& split = supply.split;
        Unit unit = unitOn(part, supply.resource);
        if (split.manner.empty()) return unit;
        m_layout.parts[part].slices = split.of;
        m_layout.parts[part].splitBy = split.manner;
        unit.device = Name(fmt::format("{}-{}-{}", unit.device, split.profile, start));
        unit.firstSlice = start;
        unit.sliceCount = split.size;
        unit.profile = split.profile;
        unit.share = static_cast<double>(split.size) / split.of;
        unit.memoryBytes = m_memoryBytes / split.of * split.size;
        return unit;
    }

    /// Whole GPUs, or parts that fill one GPU after another.
    void addEqualParts(Supply& supply) {
        const int family = ruleOf(supply.resource).chips, each = supply.split.of;
        std::vector<int> own;
        std::vector<int>& chips = family < 0 ? own : m_chipsOfFamily[family];
        m_layout.offersPartsTwice |= !chips.empty();
        for (int i = 0; i < supply.deviceCount(); ++i) {
            if (i / each == std::ssize(chips)) chips.push_back(addGpu(supply.split.product));
            supply.devices.push_back(splitOn(chips[i / each], i % each, supply));
        }
    }

    /// On as few chips as will hold them, the largest first.
    void addMixedParts(std::vector<Supply*>& supplies) {
        std::ranges::stable_sort(supplies, std::greater(), [](const Supply* supply) { return supply->split.size; });
        std::map<int, int> filled; ///< By part.
        for (Supply* supply : supplies) {
            const Split& split = supply->split;
            for (int i = 0; i < supply->deviceCount(); ++i) {
                auto chip = std::ranges::find_if(filled, [&](const auto& entry) {
                    return m_layout.parts[entry.first].slices == split.of && entry.second + split.size <= split.of;
                });
                if (chip == filled.end()) chip = filled.emplace(addGpu(split.product), 0).first;
                supply->devices.push_back(splitOn(chip->first, chip->second, *supply));
                chip->second += split.size;
            }
        }
    }

    /// False if the node does not share its cards that way.
    bool addSharedCards(const SharingScheme& scheme) {
        const Name ofPlaces = scheme.isHami ? m_hamiCount : scheme.countsShares() ? scheme.count : scheme.memory;
        m_layout.sharedCards = cardsOf(m_node, scheme, m_ofInstanceType);
        for (int index = 0; index < std::ssize(m_layout.sharedCards); ++index) {
            const SharedCard& card = m_layout.sharedCards[index];
            const int gpu = addGpu(card.product);
            Part& part = m_layout.parts[gpu];
            // The plugin counts mebibytes, unless it is given a factor.
            if (part.memoryBytes == 0) part.memoryBytes = card.memory * vendor::kMebibyte;
            if (scheme.isHami) part.numaNode = card.numaNode;
            if (!scheme.countsShares()) m_layout.units.push_back(unitOn(gpu, scheme.count));
            for (int place = 0; place < card.shares; ++place) {
                Unit& unit = m_layout.units.emplace_back(unitOn(gpu, ofPlaces));
                unit.device = Name(fmt::format("{}::{}", part.name, place));
                unit.share = 1 / static_cast<double>(scheme.countsShares() ? card.shares
                                                                           : std::max<std::int64_t>(1, card.memory));
                unit.memoryBytes = part.memoryBytes;
                unit.card = index;
            }
            m_layout.sharing = &scheme;
            m_layout.offersPartsTwice = !scheme.countsShares();
        }
        return m_layout.sharing != nullptr;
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
        for (std::size_t i = 0; i < taken.size(); ++i) addMigGpu();

        for (Supply* supply : supplies) {
            const api::MigProfile& profile = *supply->profile;
            const auto load = [&](unsigned slices) {
                return profile.bestStart(slices) ? std::popcount(slices) : api::kMigSlices;
            };
            for (int i = 0; i < supply->deviceCount(); ++i) {
                auto gpu = std::ranges::min_element(taken, {}, load);
                if (!profile.bestStart(*gpu)) {
                    addMigGpu();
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
        Unit unit = unitOn(part, supply.resource);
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
            if (unit.profile.empty()) unit.sliceCount = m_layout.parts[unit.part].slices;
            if (supply.replicas == 1) continue;
            unit.device = Name(fmt::format("{}::{}", unit.device, i / supply.deviceCount()));
            unit.share /= supply.replicas;
        }
    }

    const api::Node& m_node;
    const api::Machine* m_machine;
    const api::Machine* const m_ofInstanceType = m_machine; ///< One that is found by product may have other counts.
    const Name m_hamiCount = hamiCountOn(m_node);
    const Catalogue& m_catalogue;
    ServerLayout& m_layout;
    const std::size_t m_firstPart = m_layout.parts.size();
    int m_nextNumber = 0;
    std::map<int, std::vector<int>> m_chipsOfFamily; ///< The parts that several resources are names for.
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
