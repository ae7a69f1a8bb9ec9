#include "engine/api/names.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/health/failure_groups.hpp"
#include "engine/controllers/health/health.hpp"
#include "engine/controllers/health/taint_timing.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::DeviceId;
using cluster::PodId;
using Action = api::TimelineEntry::Action;
using Type = Change::Type;

bool selects(const cluster::Cluster& cluster, const api::DeviceTaintRule& rule, const cluster::Pool& pool, Name name,
             const cluster::Offer* offer) {
    const auto fits = [](Name wanted, Name found) { return wanted.empty() || wanted == found; };
    if (!rule.selectsAny || !fits(rule.driver, pool.driver) || !fits(rule.pool, pool.name) || !fits(rule.device, name))
        return false;
    if (!offer) return rule.deviceClass.empty() && rule.selectors.empty();
    const api::Device& device = *offer->spec;
    const auto* deviceClass = cluster.objects().find<api::DeviceClass>(rule.deviceClass);
    return (rule.deviceClass.empty() || (deviceClass && allMatch(deviceClass->selectors, device))) &&
           allMatch(rule.selectors, device);
}

/// Those that eviction honours. From 1.35 they must spell out the effect. 1.34 loses them all by a defect, so it is
/// given what its API describes: any that match.
std::vector<api::Toleration> tolerationsOf(const api::ClaimSpec& spec, Name request, const api::Release& release) {
    std::vector<api::Toleration> tolerations;
    for (const api::DeviceRequest& candidate : spec.requests)
        for (const api::DeviceOption& option : candidate.options)
            if (option.name == request) tolerations = option.tolerations;
    if (release.does(api::Trait::EvictionWantsItsEffect))
        std::erase_if(tolerations, [](const api::Toleration& t) { return t.effect != api::TaintEffect::NoExecute; });
    return tolerations;
}

std::vector<PodId> usersOf(const cluster::Cluster& cluster, DeviceId device) {
    std::vector<PodId> pods;
    if (cluster[device].pluginHolder) pods.push_back(cluster[device].pluginHolder);
    for (const auto& [borrower, part] : cluster[device].borrowers) pods.push_back(borrower);
    for (const cluster::ClaimId claim : cluster[device].claims)
        std::ranges::copy(cluster[claim].users, std::back_inserter(pods));
    return pods;
}

bool hasAdminAccess(const cluster::Pod& pod) {
    return !pod.ended() && std::ranges::any_of(pod.holdings, [](const cluster::Holding& holding) {
        return std::ranges::any_of(holding.allocation->devices, &cluster::AllocatedDevice::adminAccess);
    });
}

/// Its DRA devices, with those that a slice has withdrawn and that the node's pods still hold.
std::vector<DeviceId> devicesOf(const cluster::Cluster& cluster, cluster::HostId host) {
    std::vector<DeviceId> devices = cluster[host].units;
    std::erase_if(devices, [&cluster](DeviceId unit) { return !cluster.inventory().offerOf(unit); });
    for (const PodId pod : cluster[host].node ? cluster[cluster[host].node].pods : std::vector<PodId>())
        for (const cluster::Holding& holding : cluster[pod].holdings)
            for (const cluster::AllocatedDevice& held : holding.allocation->devices)
                if (!cluster.inventory().offerOf(held.device)) devices.push_back(held.device);
    return devices;
}

class DeviceHealth final : public Copyable<DeviceHealth> {
public:
    void observe(const World& world, const Change& change) override {
        if (change.type == Type::HardwareChanged) m_hosts.insert(change.host);
        if (change.type == Type::PodEnded) m_evictions.cancel(change.pod);
        if (change.type == Type::PodEnded) m_admins.erase(change.pod);
        if ((change.type == Type::PodBound || change.type == Type::PodUpdated) &&
            hasAdminAccess(world.cluster[change.pod]))
            m_admins.insert(change.pod);
        if ((change.type == Type::PodBound || change.type == Type::PodUpdated) && m_hasSeenTaints &&
            !world.cluster[change.pod].holdings.empty())
            m_pods.insert(change.pod);
        if (change.action &&
            (change.action->action == Action::FailDevice || change.action->action == Action::RepairDevice ||
             change.action->action == Action::RepairNode))
            m_actions.push_back(change.action);
        if (api::as<api::DeviceTaintRule>(change.object))
            for (int host = 0; host < static_cast<int>(world.cluster.hosts().size()); ++host) m_hosts.insert({host});
    }

    bool act(World& world) override {
        if (m_actions.empty() && m_hosts.empty() && m_pods.empty() && nextWake() > world.now) return false;
        for (const auto& action : std::exchange(m_actions, {}))
            action->action == Action::RepairNode ? repairRecorded(world, *action) : failOrRepair(world, *action);
        const auto rules =
            world.cluster.release().appliesTaintRules() ? world.cluster.objects().all<api::DeviceTaintRule>() : Rules();
        const bool taintsChange = !m_hosts.empty();
        while (const auto host = takeFirst(m_hosts))
            for (const DeviceId device : devicesOf(world.cluster, *host)) retaint(world, device, rules);
        if (taintsChange && m_hasSeenTaints) m_pods.insert(m_admins.begin(), m_admins.end());
        while (const auto pod = takeFirst(m_pods)) planEviction(world, world.cluster[*pod], taintsChange);
        while (const auto pod = m_evictions.takeDue(world.now))
            terminatePod(world, *pod,
                         {cluster::EventType::PodEvicted, "Device Taint manager: deleting due to NoExecute taint"});
        return true;
    }

    Time nextWake() const override { return m_evictions.next(); }

private:
    using Rules = std::vector<const api::DeviceTaintRule*>;

    void failOrRepair(World& world, const api::TimelineEntry& entry) {
        const bool fails = entry.action == Action::FailDevice;
        const cluster::NodeId node = world.cluster.findNode(entry.node);
        std::vector<DeviceId> group = node
                                          ? failureGroup(world.cluster, world.cluster[node], entry.device, entry.driver)
                                          : std::vector<DeviceId>();
        if (group.empty())
            return world.noticeIdle(entry, fmt::format("device {} on a node {}", entry.device, entry.node));
        std::erase_if(group, [&](DeviceId device) { return world.cluster[device].failedAt.has_value() == fails; });
        if (group.empty()) return;
        for (const DeviceId device : group) setFailed(world, device, fails, entry);
        world.failures += fails ? 1 : 0;
        world.record(fails ? cluster::EventType::DeviceFailed : cluster::EventType::DeviceRepaired, world.cluster[node],
                     fmt::format("{} {}", entry.device, fails ? "failed" : "was repaired"));
    }

    /// The faults that the input records of a server go with its repair.
    void repairRecorded(World& world, const api::TimelineEntry& entry) {
        const cluster::NodeId node = world.cluster.findNode(entry.node);
        for (const DeviceId id : node ? world.cluster[world.cluster[node].host].units : std::vector<DeviceId>())
            if (world.cluster[id].failedAt && !world.cluster[id].recordedFault.empty())
                setFailed(world, id, false, entry);
    }

    void setFailed(World& world, DeviceId id, bool fails, const api::TimelineEntry& entry) {
        const api::DeviceHealth mode = world.settings.deviceHealth;
        cluster::Device& device = world.cluster.change(id);
        device.failedAt = fails ? std::optional(world.now) : std::nullopt;
        const bool wasBarred = std::exchange(device.barred, fails && mode != api::DeviceHealth::Undetected);
        const cluster::Host& host = world.cluster[device.host];
        if (const topology::Unit& unit = host.layout->units[device.unit]; unit.fromPlugin) {
            if (device.barred != wasBarred)
                world.cluster.change(host.node).allocatable.add(unit.driver, device.barred ? -1 : 1);
            if (mode == api::DeviceHealth::Evict && !std::exchange(m_hasSaidPluginsCannotEvict, true))
                world.notice(
                    {Severity::Warning, entry.location, "Scenario",
                     "eviction needs DRA: for a GPU under a device plugin, deviceHealth: Evict acts as Reported"});
        }
        m_hosts.insert(device.host);
        world.announce(Type::DevicesChanged, device.host);
        for (const PodId pod : usersOf(world.cluster, id)) world.announce(Type::PodUpdated, pod);
    }

    void retaint(World& world, DeviceId id, const Rules& rules) {
        const cluster::Offer* offer = world.cluster.inventory().offerOf(id);
        const api::Release& release = world.cluster.release();
        const cluster::Device& device = world.cluster[id];
        if (!release.has(api::Gate::DRADeviceTaints)) return;
        std::vector<api::Taint> taints = offer ? offer->spec->taints : std::vector<api::Taint>();
        if (!device.recordedFault.empty() && !device.failedAt)
            std::erase_if(taints, [](const api::Taint& taint) { return manifest::health::faultOf(taint).has_value(); });
        for (const api::DeviceTaintRule* rule : rules) {
            // Only the scheduler reads it so, and nobody is evicted.
            if (!rule->selectsAny && release.does(api::Trait::BareRuleTaintsAll) &&
                rule->taint.effect != api::TaintEffect::None)
                taints.push_back({rule->taint.key, rule->taint.value, api::TaintEffect::NoSchedule});
            if ((offer || release.does(api::Trait::EvictsFromWithdrawnDevices)) &&
                selects(world.cluster, *rule, world.cluster[device.pool], device.name, offer))
                taints.push_back(rule->taint);
        }
        if (device.failedAt && world.settings.deviceHealth == api::DeviceHealth::Evict)
            taints.push_back({api::names::kUnhealthyTaint, {}, api::TaintEffect::NoExecute});
        if (!retime(world.cluster.edit(id).taints, taints, world.now)) return;
        world.cluster.change(id);
        m_hasSeenTaints = true;
        for (const PodId pod : usersOf(world.cluster, id)) m_pods.insert(pod);
    }

    void planEviction(const World& world, const cluster::Pod& pod, bool taintsChange) {
        if (pod.ended() || pod.terminating) return;
        Time earliest = kNever;
        for (const auto& [claim, allocation] : pod.holdings)
            for (const cluster::AllocatedDevice& held : allocation->devices)
                earliest = std::min(earliest, evictionTime(world.cluster[held.device].taints,
                                                           tolerationsOf(*world.cluster[claim].spec, held.request,
                                                                         world.cluster.release()),
                                                           {}, true));
        // A pod can be given a device whose taint it has already outstayed. Evicting it takes a moment, or this would
        // go round for ever at one instant.
        const Time startedAt = pod.startedAt.value_or(Time{0});
        m_evictions.set(pod.id,
                        earliest <= startedAt && !taintsChange ? startedAt + std::chrono::seconds(1) : earliest);
    }

    std::vector<std::shared_ptr<const api::TimelineEntry>> m_actions;
    std::set<cluster::HostId> m_hosts;
    std::set<PodId> m_pods;
    std::set<PodId> m_admins; ///< Those with admin access, of which no device keeps a list.
    Timers<PodId> m_evictions;
    bool m_hasSeenTaints = false;
    bool m_hasSaidPluginsCannotEvict = false;
};

} // namespace

std::unique_ptr<Controller> makeDeviceHealth() {
    return std::make_unique<DeviceHealth>();
}

} // namespace stowage::controllers
