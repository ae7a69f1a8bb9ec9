#include "engine/simulation/release_choice.hpp"

#include "engine/api/devices.hpp"
#include "engine/api/kueue.hpp"
#include "engine/api/node.hpp"
#include "engine/api/workloads.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/decode/kinds.hpp"
#include "engine/simulation/gate_needs.hpp"

#include <algorithm>
#include <set>

namespace stowage::simulation {
namespace {

using api::Gate;

/// Real gates whose setting changes nothing that Stowage shows.
constexpr std::string_view kGatesWithoutEffect =
    "DRAResourceClaimDeviceStatus DRASchedulerFilterTimeout "
    "RestartAllContainersOnContainerExits UserNamespacesHostNetworkSupport "
    "ResourceHealthStatus SchedulerQueueingHints SchedulerAsyncPreemption";

int minorOfNodes(const std::vector<api::ObjectPtr>& objects, Notices& notices) {
    const api::Node* newest = nullptr;
    for (const api::ObjectPtr& object : objects)
        if (const auto node = api::as<api::Node>(object);
            node && node->kubeletMinor > (newest ? newest->kubeletMinor : 0))
            newest = node.get();
    if (!newest) return api::kNewestMinor;
    const int minor = std::clamp(newest->kubeletMinor, api::kOldestMinor, api::kNewestMinor);
    if (minor != newest->kubeletMinor)
        notices.push_back(newest->notice(
            Severity::Warning,
            fmt::format("it runs Kubernetes 1.{}, which is not modelled; the nearest version, 1.{}, is used",
                        newest->kubeletMinor, minor)));
    return minor;
}

class GateChoice {
public:
    GateChoice(int minor, Notices& notices) : m_release(minor), m_notices(notices) {}
    const api::Release& release() const { return m_release; }
    const std::vector<Gate>& missed() const { return m_missed; }

    void set(const std::map<std::string, bool>& settings, const api::Object& scenario) {
        for (const auto& [name, on] : settings) {
            const std::optional<Gate> gate = api::findGate(name);
            if (gate && !on && m_release.locks(*gate)) {
                warn(scenario, fmt::format("the feature gate {} is locked on in Kubernetes 1.{}: no component starts "
                                           "with it off, so it stays on",
                                           name, m_release.minor()));
            } else if (gate && m_release.offers(*gate)) {
                m_release.set(*gate, on);
                m_settled.insert(*gate);
            } else if (gate && on) {
                warn(scenario, fmt::format("Kubernetes 1.{} has no feature gate {}", m_release.minor(), name));
            } else if (!gate && !isOneOf(name, kGatesWithoutEffect) && !(name == "DynamicResourceAllocation" && on)) {
                warn(scenario, describeUnknown(name));
            }
        }
        for (const Gate gate : std::set(m_settled))
            if (m_release.has(gate) && !switchOnDependencies(gate, scenario)) m_release.set(gate, false);
    }

    /// False if it stays off. Each gate gets one notice, for the first object that needs it.
    bool need(Gate gate, const api::Object& object) {
        if (m_release.has(gate) || !m_reported.insert(gate).second) return m_release.has(gate);
        const std::string_view name = api::factsOf(gate).name;
        if (!m_release.offers(gate) || m_settled.contains(gate)) {
            warn(object, "it " + describeMissed(gate, m_release));
            m_missed.push_back(gate);
        } else if (switchOnDependencies(gate, object)) {
            m_release.set(gate, true);
            warn(object,
                 fmt::format(
                     "the feature gate {} is off by default in Kubernetes 1.{}, and has been switched on for this",
                     name, m_release.minor()));
        }
        return m_release.has(gate);
    }

private:
    bool switchOnDependencies(Gate gate, const api::Object& object) {
        return std::ranges::all_of(api::factsOf(gate).needs, [&](Gate dependency) { return need(dependency, object); });
    }

    static std::string describeUnknown(std::string_view name) {
        std::vector<std::string_view> known;
        for (const api::GateFacts& facts : api::allGates()) known.push_back(facts.name);
        const std::string_view nearest = nearestWord(name, known);
        return fmt::format("the feature gate {} is not modelled{}", name,
                           nearest.empty() ? "" : fmt::format("; did you mean {}?", nearest));
    }

    void warn(const api::Object& object, std::string message) {
        m_notices.push_back(object.notice(Severity::Warning, std::move(message)));
    }

    api::Release m_release;
    Notices& m_notices;
    std::set<Gate> m_settled;
    std::set<Gate> m_reported;
    std::vector<Gate> m_missed;
};

/// Why that release's API server would refuse the way that the slice lays out its counters; empty if it would not.
std::string_view counterLayoutFault(const api::ResourceSlice& slice, bool keepsApart) {
    const bool drawsCounters =
        std::ranges::any_of(slice.devices, [](const auto& device) { return !device->consumes.empty(); });
    if (!keepsApart)
        return drawsCounters && slice.sharedCounters.empty()
                   ? "wants sharedCounters in the slice of the devices that use them"
                   : "";
    if (!slice.sharedCounters.empty() && !slice.devices.empty())
        return "wants sharedCounters in a slice that has no devices";
    return drawsCounters && slice.devices.size() > 64 ? "takes at most 64 devices in a slice that uses counters" : "";
}

void checkServed(const std::vector<api::ObjectPtr>& objects, int minor, Notices& notices, Noted& noted) {
    std::set<std::pair<Name, Name>> seen;
    std::set<std::string_view> faults;
    const bool keepsApart = api::Release(minor).does(api::Trait::KeepsCountersApart);
    for (const api::ObjectPtr& object : objects) {
        const auto slice = object->key.kind == "ResourceSlice" ? api::as<api::ResourceSlice>(object) : nullptr;
        if (const std::string_view fault = slice ? counterLayoutFault(*slice, keepsApart) : "";
            !fault.empty() && faults.insert(fault).second)
            notices.push_back(object->notice(Severity::Warning,
                                             fmt::format("Kubernetes 1.{} {}; it is read as it stands", minor, fault)));
        if (!seen.emplace(object->apiVersion, object->key.kind).second) continue;
        const auto better = manifest::replacementVersion(*object, minor);
        if (!better) continue;
        noted.insert(object.get());
        notices.push_back(object->notice(
            Severity::Warning, fmt::format("Kubernetes 1.{} does not serve {} {}{}", minor, object->apiVersion,
                                           object->key.kind, better->empty() ? "" : "; it is read as " + *better)));
        // Its own version may keep pods and counts where the served one has none.
        notices.back().leavesWorkOut = api::as<api::Pod>(object) || dynamic_cast<const api::Workload*>(object.get());
    }
}

} // namespace

api::Release chooseRelease(const std::vector<api::ObjectPtr>& objects, const api::Scenario& scenario,
                           const Options& options, Notices& notices, std::vector<Gate>& missed, Noted& noted) {
    const std::optional<int> stated = options.kubernetesMinor ? options.kubernetesMinor : scenario.kubernetesMinor;
    const int minor = stated ? *stated : minorOfNodes(objects, notices);
    std::map<std::string, bool> settings = options.featureGates;
    settings.insert(scenario.featureGates.begin(), scenario.featureGates.end());
    settings.erase(std::string(api::kueue::kPodsReadyGate));
    settings.erase(std::string(api::kueue::kCapacityGate));

    GateChoice gates(minor, notices);
    gates.set(settings, scenario);
    if (scenario.deviceHealth == api::DeviceHealth::Evict && !gates.need(Gate::DRADeviceTaints, scenario))
        notices.push_back(
            scenario.notice(Severity::Warning, "without DRADeviceTaints, deviceHealth: Evict acts as Reported"));
    for (const api::ObjectPtr& object : objects) {
        const std::size_t before = notices.size();
        for (const Gate gate : gatesNeededBy(object, gates.release())) gates.need(gate, *object);
        if (notices.size() > before) noted.insert(object.get());
    }
    checkServed(objects, minor, notices, noted);
    missed = gates.missed();
    return gates.release();
}

std::string describeMissed(Gate gate, const api::Release& release) {
    return fmt::format("needs the feature gate {}, which {}", api::factsOf(gate).name,
                       release.offers(gate) ? "is set off"
                                            : fmt::format("Kubernetes 1.{} does not have", release.minor()));
}

} // namespace stowage::simulation
