#include "engine/analysis/schedulers/survey.hpp"

#include "engine/api/hyper_node.hpp"
#include "engine/api/karpenter.hpp"
#include "engine/api/names.hpp"
#include "engine/api/volcano_config.hpp"
#include "engine/controllers/api_server/objects.hpp"
#include "engine/core/text.hpp"
#include "engine/simulation/simulation.hpp"
#include "engine/topology/gpu_shares.hpp"

#include <algorithm>

namespace stowage::analysis::schedulers {
namespace {

/// Stands for the size of a cluster whose autoscaler has no limit.
constexpr double kOpenCluster = 100'000;

using GpuCounts = std::map<Name, double>;

bool isWholeGpu(Name resource) {
    return api::isExtendedResource(resource) && topology::shareOfResource(resource) == 1;
}

/// A driver's class often has no extendedResourceName, and its devices are the same GPUs.
Name resourceOfClass(const api::DeviceClass& deviceClass) {
    if (isWholeGpu(deviceClass.extendedResource)) return deviceClass.extendedResource;
    const Name name = deviceClass.key.name;
    return name == "gpu.nvidia.com" ? Name("nvidia.com/gpu") : name == "gpu.amd.com" ? Name("amd.com/gpu") : Name();
}

bool isGroup(const api::ObjectKey& key) {
    return key.kind.view().ends_with("PodGroup") || key.kind == "Workload";
}

/// Counts the GPUs and the labels of a cluster, as often as its hardware changes.
class Census {
public:
    explicit Census(bool workHasClaims) : m_workHasClaims(workHasClaims) {}

    void take(const controllers::World& world) {
        const cluster::Cluster& cluster = world.cluster;
        m_classes = cluster.objects().all<api::DeviceClass>();
        m_now.clear();
        std::set<Name> switched;
        for (const auto& [name, group] : world.nodeGroups) {
            const api::NodePool& pool = group.factory->pool();
            const bool mayGrow = world.settings.autoscaling.model != api::Autoscaling::Model::None;
            const int more = std::max(group.targetSize(), mayGrow ? pool.maxReplicas : 0) - std::ssize(group.nodes);
            const bool getsPlugin = suitsPlugin(pool, cluster.catalogue());
            if (getsPlugin) switched.insert(name);
            if (more <= 0) continue;
            m_hardware.grows = true;
            std::vector<const api::Device*> devices;
            const std::vector<api::ObjectPtr> made = group.factory->makeNode(0);
            for (const api::ObjectPtr& object : made)
                if (const auto slice = api::as<api::ResourceSlice>(object))
                    for (const auto& device : slice->devices) devices.push_back(device.get());
            addNode(*group.factory->sample(), devices, more, getsPlugin);
        }
        for (const cluster::NodeId id : cluster.nodeOrder()) {
            const cluster::Node& node = cluster[id];
            std::vector<const api::Device*> devices;
            for (const cluster::PoolId pool : node.pools)
                if (const auto& offering = cluster[pool].offering)
                    for (const cluster::Offer& offer : offering->offers) devices.push_back(offer.spec);
            addNode(*node.object, devices, 1, switched.contains(node.object->nodeGroup));
        }
        for (const auto& [resource, count] : m_now) m_most[resource] = std::max(m_most[resource], count);
        for (const api::DeviceClass* each : m_classes) m_classOf.try_emplace(resourceOfClass(*each), each->key.name);
        m_hardware.pluginPools.merge(switched);
    }

    Hardware finish() {
        const auto most = std::ranges::max_element(m_most, {}, &GpuCounts::value_type::second);
        if (most != m_most.end()) std::tie(m_hardware.gpu, m_hardware.gpus) = *most;
        m_hardware.gpus = std::min(m_hardware.gpus, kOpenCluster);
        m_hardware.gpuClass = m_classOf[m_hardware.gpu];
        m_hardware.hasPluginGpus = m_fromPlugins.contains(m_hardware.gpu);
        m_hardware.hasDraGpus = m_fromDra.contains(m_hardware.gpu);
        for (const auto& [key, values] : m_values) m_hardware.domains[key] = values.size();
        return std::move(m_hardware);
    }

private:
    /// Volcano cannot see the GPUs that DRA serves as a count, nor can Kueue's placement. Nobody who had no use for
    /// claims would run them so.
    bool suitsPlugin(api::NodePool pool, const topology::Catalogue& catalogue) const {
        const api::Machine* machine = pool.origin || m_workHasClaims ? nullptr : catalogue.find(pool.machine);
        if (!machine || pool.deviceMode != api::DeviceMode::Dra || !pool.migLayout.empty() || pool.dynamicMig)
            return false;
        pool.deviceMode = api::DeviceMode::DevicePlugin;
        const auto factory = topology::NodeFactory::create(std::make_shared<const api::NodePool>(pool), catalogue);
        return factory && std::ranges::any_of(factory->sample()->allocatable, [&](const auto& entry) {
                   return isWholeGpu(entry.first) && entry.second.units() == machine->gpus.count;
               });
    }

    void addNode(const api::Node& node, const std::vector<const api::Device*>& devices, double times, bool getsPlugin) {
        GpuCounts own;
        for (const auto& [resource, amount] : node.allocatable) {
            if (!isWholeGpu(resource) || amount.sign() <= 0) continue;
            own[resource] = amount.approximate();
            m_fromPlugins.insert(resource);
        }
        for (const api::DeviceClass* each : m_classes) {
            const Name resource = resourceOfClass(*each);
            if (resource.empty() || own.contains(resource)) continue;
            const auto count = std::ranges::count_if(
                devices, [each](const api::Device* device) { return allMatch(each->selectors, *device); });
            if (count == 0) continue;
            own[resource] = static_cast<double>(count);
            (getsPlugin ? m_fromPlugins : m_fromDra).insert(resource);
        }
        for (const auto& [resource, count] : own) m_now[resource] += count * times;
        addLabels(node.labels, !own.empty());
    }

    void addLabels(const api::Labels& labels, bool hasGpus) {
        const auto narrow = [&labels](std::set<Name>& keys, bool isFirst) {
            for (const auto& label : isFirst ? labels : api::Labels()) keys.insert(label.first);
            std::erase_if(keys, [&labels](Name key) { return !labels.find(key); });
        };
        for (const auto& [key, value] : labels) m_values[key].insert(value);
        narrow(m_hardware.labelsOfAllNodes, !std::exchange(m_hasNode, true));
        if (!hasGpus) return;
        const bool isFirst = !std::exchange(m_hasGpuNode, true);
        narrow(m_hardware.labelsOfGpuNodes, isFirst);
        api::Labels shared;
        for (const auto& [key, value] : isFirst ? labels : m_hardware.sharedLabels)
            if (const Name* own = labels.find(key); own && *own == value) shared.set(key, value);
        m_hardware.sharedLabels = std::move(shared);
    }

    bool m_workHasClaims;
    Hardware m_hardware;
    std::vector<const api::DeviceClass*> m_classes;
    GpuCounts m_now, m_most;
    std::map<Name, Name> m_classOf;
    std::set<Name> m_fromPlugins, m_fromDra;
    std::map<Name, std::unordered_set<Name>> m_values;
    bool m_hasNode = false;
    bool m_hasGpuNode = false;
};

/// With all its queues there from the start, and unchanging.
std::shared_ptr<simulation::RunInput> withoutWork(const simulation::RunInput& input, Survey& survey) {
    auto idle = std::make_shared<simulation::RunInput>(input);
    idle->failures.clear();
    idle->agenda.clear();
    simulation::AgendaItem queues;
    for (const auto& item : input.agenda) {
        simulation::AgendaItem hardware{item->at};
        for (const api::ObjectPtr& object : item->objects) {
            const bool isFirst = survey.objects.emplace(object->key, object).second;
            if (isFirst) survey.inOrder.push_back(object);
            if (isOfScheduling(object->key, object) && !isGroup(object->key)) {
                if (isFirst) queues.objects.push_back(object);
                if (!isFirst || item->at > Time{0}) survey.changedQueues.insert(object->key);
            } else if (!controllers::isDemand(object) && !isGroup(object->key)) {
                hardware.objects.push_back(object);
            }
        }
        if (!hardware.objects.empty()) idle->agenda.push_back(std::make_shared<const simulation::AgendaItem>(hardware));
    }
    idle->agenda.insert(idle->agenda.begin(), std::make_shared<const simulation::AgendaItem>(std::move(queues)));
    return idle;
}

bool changesHardware(const api::ObjectPtr& object) {
    return isOneOf(object->key.kind.view(), "Node NodePool ResourceSlice DeviceClass");
}

/// Karpenter's pools could each take any of hundreds of types, so only their limits tell.
std::optional<double> karpentersLimit(const Survey& survey) {
    std::optional<double> sum;
    for (const auto& pool : survey.all<api::KarpenterNodePool>()) {
        const Quantity* limit = pool->limits.find(survey.hardware.gpu);
        if (!limit) return std::nullopt;
        sum = sum.value_or(0) + limit->approximate();
    }
    return sum;
}

} // namespace

bool isOfScheduling(const api::ObjectKey& key, const api::ObjectPtr& object) {
    if (key.group == "scheduling.k8s.io") return key.kind != "PriorityClass";
    return api::as<api::VolcanoConfig>(object) || api::as<api::FairShareState>(object) ||
           isOneOf(key.group.view(), "kueue.x-k8s.io config.kueue.x-k8s.io scheduling.volcano.sh scheduling.x-k8s.io "
                                     "scheduling.run.ai kai.scheduler");
}

Survey surveyOf(const simulation::RunInput& input) {
    Survey survey;
    const auto idle = withoutWork(input, survey);
    Census census(std::ranges::any_of(survey.inOrder, [](const api::ObjectPtr& object) {
        return isOneOf(object->key.kind.view(), "ResourceClaim ResourceClaimTemplate ComputeDomain DeviceTaintRule");
    }));
    simulation::Simulation run(idle);
    run.finishInstant();
    survey.queues = run.tenancy().queues;
    census.take(run.world());
    for (const auto& item : idle->agenda) {
        if (item->at == run.now() || std::ranges::none_of(item->objects, changesHardware)) continue;
        run.runTo(item->at);
        census.take(run.world());
    }
    Hardware& hardware = survey.hardware = census.finish();
    hardware.minor = input.release.minor();
    if (const std::optional<double> limit = karpentersLimit(survey); limit && hardware.gpus == kOpenCluster)
        hardware.gpus = *limit + countGpus(run.cluster()).all;
    if (!survey.all<api::HyperNode>().empty()) hardware.tierLabels.emplace();
    for (const auto& discovery : survey.all<api::HyperNodeDiscovery>())
        if (!discovery->topologies.empty()) hardware.tierLabels = discovery->topologies.front().labels;
    return survey;
}

} // namespace stowage::analysis::schedulers
