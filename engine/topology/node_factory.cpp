#include "engine/topology/node_factory.hpp"

#include "engine/api/mig_layout.hpp"
#include "engine/api/names.hpp"
#include "engine/api/site_labels.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/document/instance_types.hpp"
#include "engine/topology/hami_cards.hpp"
#include "engine/topology/publish/publish.hpp"
#include "engine/topology/vendor_names.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::topology {
namespace {

tl::unexpected<Notice> poolFault(const api::NodePool& pool, const std::string& field, std::string_view what) {
    Notice fault = pool.notice(Severity::Error, fmt::format("{}: {}", field, what));
    fault.field = field;
    return tl::unexpected(std::move(fault));
}

std::string describeUnknownMachine(Name machine, const Catalogue& catalogue) {
    std::vector<std::string_view> known;
    for (const auto& entry : catalogue.machines()) known.push_back(entry.first.view());
    std::vector<std::string_view> all = known;
    for (const auto& entry : manifest::instanceTypes()) all.push_back(entry.first.view());
    const std::string_view nearest = nearestWord(machine.view(), all);
    return fmt::format("there is no Machine \"{}\"; {}", machine,
                       nearest.empty()
                           ? fmt::format("the known ones are {}, and the instance types of AWS, Google Cloud and Azure",
                                         fmt::join(known, ", "))
                           : fmt::format("did you mean {}?", nearest));
}

api::Node bareNode(const api::Machine& machine) {
    api::Node node;
    node.capacity = machine.capacity;
    node.allocatable = machine.allocatable;
    node.declaredFeatures = {api::names::kRestartAllFeature, api::names::kHostNetworkFeature};
    node.labels = {{api::names::kInstanceType, machine.key.name},
                   {Name("kubernetes.io/arch"), machine.architecture},
                   {Name("kubernetes.io/os"), Name("linux")}};
    node.taints = machine.taints;
    labelGpus(machine, node.labels);
    return node;
}

std::shared_ptr<const api::NodePool> underDevicePlugin(api::NodePool pool) {
    pool.deviceMode = api::DeviceMode::DevicePlugin;
    return std::make_shared<const api::NodePool>(std::move(pool));
}

/// With every GPU partitioned as the pool says.
Result<api::Machine> partitioned(api::Machine machine, const api::NodePool& pool) {
    if (pool.migLayout.empty() && !pool.dynamicMig) return machine;
    if (machine.gpus.migProfiles.empty())
        return failure(fmt::format("the machine {} has no GPUs with MIG", pool.machine));
    const Result<std::vector<api::MigPlacement>> layout = api::layOutPartitions(machine.gpus, pool.migLayout);
    if (!layout) return failure(layout.error());
    std::ranges::fill(
        machine.offers,
        api::Machine::Offer{pool.dynamicMig ? api::Machine::Mode::DynamicMig : api::Machine::Mode::StaticMig, *layout});
    return machine;
}

/// The slices of one driver become one pool.
std::vector<std::shared_ptr<const api::ResourceSlice>>
pooled(const std::vector<std::shared_ptr<const api::ResourceSlice>>& templates, const SourceLocation& location) {
    std::map<Name, int> total, seen;
    for (const auto& slice : templates) ++total[slice->driver];
    std::vector<std::shared_ptr<const api::ResourceSlice>> slices;
    for (const auto& from : templates) {
        const auto slice = std::make_shared<api::ResourceSlice>(*from);
        slice->sliceCount = total[slice->driver];
        slice->generation = 1;
        slice->location = location;
        slice->apiVersion = Name("resource.k8s.io/v1");
        // What follows the node's name. It is padded, since the scheduler tries slices in order of name.
        const std::string suffix = fmt::format("-{}-{:0{}}", slice->driver, seen[slice->driver]++,
                                               fmt::formatted_size("{}", slice->sliceCount - 1));
        slice->key = {Name("resource.k8s.io"), Name("ResourceSlice"), {}, Name(suffix)};
        slices.push_back(slice);
    }
    return slices;
}

} // namespace

Result<NodeFactory, Notice> NodeFactory::create(std::shared_ptr<const api::NodePool> pool, const Catalogue& catalogue) {
    NodeFactory factory;
    api::Node node = pool->nodeTemplate ? *pool->nodeTemplate : api::Node();
    DraObjects published{pool->sliceTemplates};
    if (!pool->nodeTemplate) {
        const api::Machine* listed = catalogue.find(pool->machine);
        if (!listed) return poolFault(*pool, "spec.machine", describeUnknownMachine(pool->machine, catalogue));
        Result<api::Machine> machine = partitioned(*listed, *pool);
        if (!machine) return poolFault(*pool, "spec.migLayout", machine.error());
        // HAMi's plugin takes the place of NVIDIA's, and of whatever that made of the GPUs.
        if (pool->hami) std::ranges::fill(machine->offers, api::Machine::Offer{api::Machine::Mode::Whole});
        node = bareNode(*machine);
        if (!pool->statesDeviceMode && machine->platform != api::Platform::None) pool = underDevicePlugin(*pool);
        if (pool->deviceMode == api::DeviceMode::Dra && machine->gpus.vendor == api::Machine::Vendor::Other)
            return poolFault(*pool, "spec.deviceMode",
                             fmt::format("machine {}: its accelerators need DevicePlugin", pool->machine));
        if (pool->deviceMode == api::DeviceMode::Dra)
            published = publishDevices(*machine);
        else if (const Result<void> done = publishPluginResources(*machine, node); !done)
            return poolFault(*pool, "spec.deviceMode", fmt::format("machine {}: {}", pool->machine, done.error()));
        if (const Result<void> done = pool->hami ? publishHamiCards(*machine, *pool->hami, node) : Result<void>();
            !done)
            return poolFault(*pool, "spec.hami", fmt::format("machine {}: {}", pool->machine, done.error()));
        // Where NVLink leaves the server, channels come by DRA under a device plugin too, as on GKE and EKS.
        if (pool->deviceMode == api::DeviceMode::DevicePlugin && machine->gpus.peerLink.nodes > 1 &&
            machine->gpus.vendor == api::Machine::Vendor::Nvidia)
            published = publishChannels(*machine);
        // Its plugin runs beside the GPUs' driver.
        if (machine->platform == api::Platform::Eks && machine->nics.count > 0)
            node.capacity[machine->nics.resource] = node.allocatable[machine->nics.resource] =
                Quantity::fromUnits(machine->nics.count);
        node.labels.setAll(machine->nodeLabels);
        // Only a managed service taints its GPU nodes, and Cluster API's are not managed.
        if (pool->origin && pool->origin->key.group == "cluster.x-k8s.io") node.taints.clear();
        factory.m_nodesPerClique = machine->gpus.peerLink.nodes;
    }
    node.apiVersion = Name("v1");
    node.key = {{}, Name("Node")};
    node.location = pool->location;
    node.labels.setAll(pool->nodeLabels);
    for (const auto& [resource, amount] : pool->origin ? pool->origin->resources : api::ResourceList())
        node.capacity[resource] = node.allocatable[resource] = amount;
    node.nodeGroup = pool->key.name;
    if (!pool->origin) node.labels.set(api::names::kPool, pool->key.name);
    for (const api::Taint& taint : pool->taints)
        if (std::ranges::count(node.taints, taint) == 0) node.taints.push_back(taint);

    factory.m_node = std::make_shared<const api::Node>(std::move(node));
    factory.m_slices = pooled(published.slices, pool->location);
    factory.m_deviceClasses = std::move(published.classes);
    factory.m_pool = std::move(pool);
    factory.m_sample = api::as<api::Node>(factory.makeNode(0).front());
    return factory;
}

void NodeFactory::labelPlace(int ordinal, api::Labels& labels) const {
    const api::NodePool& pool = *m_pool;
    // The nodes that stay together in a zone: a rack, or else an NVLink domain, or else one node.
    const int groupSize = pool.nodesPerRack > 0 ? pool.nodesPerRack : m_nodesPerClique;
    const int group = ordinal / groupSize, zones = std::max(1, static_cast<int>(pool.zones.size()));
    if (!pool.zones.empty()) labels.set(api::names::kZone, pool.zones[group % zones]);
    if (m_nodesPerClique > 1)
        labels.set(vendor::kGpuClique,
                   Name(fmt::format("{}-{}.{}", pool.key.name, group, ordinal % groupSize / m_nodesPerClique)));
    if (pool.nodesPerRack == 0) return;
    const auto label = [&](Name own, Name others, std::string_view tier, int number) {
        const Name value(fmt::format("{}-{}-{}", pool.key.name, tier, number));
        labels.set(own, value);
        for (const std::string_view key : split(pool.annotations.valueOf(others).view(), ','))
            labels.set(Name(key), value);
    };
    label(api::names::kRack, api::kRackLabelsAnnotation, "rack", group);
    if (pool.racksPerBlock == 0) return;
    const int block = group / zones / pool.racksPerBlock * zones + group % zones;
    label(api::names::kBlock, api::kBlockLabelsAnnotation, "block", block);
}

std::vector<api::ObjectPtr> NodeFactory::makeNode(int ordinal) const {
    const Name name(fmt::format("{}-{}", m_pool->key.name, ordinal));
    const auto node = std::make_shared<api::Node>(*m_node);
    node->key.name = name;
    node->labels.set(api::names::kHostname, name);
    labelPlace(ordinal, node->labels);
    if (const Name cards = hamiCardsLike(*m_node, name); !cards.empty())
        node->annotations.set(hamiSharing().cardsAnnotation, cards);

    std::vector<api::ObjectPtr> objects;
    objects.reserve(1 + m_slices.size());
    objects.push_back(node);
    for (const auto& from : m_slices) {
        auto slice = std::make_shared<api::ResourceSlice>(*from);
        slice->key.name = Name(name.str() + from->key.name.str());
        slice->pool = slice->reach.nodeName = name;
        objects.push_back(std::move(slice));
    }
    return objects;
}

} // namespace stowage::topology
