#include "engine/analysis/explain/causes.hpp"

#include "engine/controllers/scaling/look.hpp"
#include "engine/simulation/release_choice.hpp"
#include "engine/simulation/simulation.hpp"

#include <algorithm>

namespace stowage::analysis {
namespace {

using cluster::Cause;
using cluster::Rejection;
using cluster::WaitingOn;

/// What lies behind a cause.
class Background {
public:
    Background(const simulation::Simulation& simulation, cluster::WorkloadId root,
               const simulation::Assessment& assessment, const std::vector<Prospect>& servers)
        : m_run(simulation), m_cluster(simulation.cluster()), m_root(m_cluster[root]), m_why(*assessment.why),
          m_pod(assessment.waitingPod ? &m_cluster[assessment.waitingPod] : nullptr), m_servers(servers) {}

    /// Empty if nothing lies behind it.
    std::string describe() const {
        for (const auto find : {&Background::ofRefusedObject, &Background::ofDisagreement, &Background::ofRollout,
                                &Background::ofHardware, &Background::ofAutoscaler, &Background::ofGate})
            if (std::string words = (this->*find)(); !words.empty()) return words;
        return {};
    }

private:
    std::string ofRefusedObject() const {
        const auto* missing = m_why.as<cluster::MissingObject>();
        return missing ? missing->refusal : "";
    }

    std::string ofDisagreement() const {
        for (const simulation::Disagreement& each : m_run.disagreements())
            if (each.about == m_root.object->key && !each.endedAt) return std::string(titleOf(each.kind));
        return {};
    }

    std::string ofRollout() const {
        if (!m_pod || m_pod->node || !api::as<api::Deployment>(m_root.object)) return {};
        const auto isOldAndRuns = [this](cluster::PodId id) {
            return m_cluster[id].owner != m_pod->owner && m_cluster[id].isReady();
        };
        return std::ranges::any_of(m_cluster.podsUnder(m_root.id), isOldAndRuns)
                   ? "Its rollout is stuck, as the rolling update keeps an old pod until the new one runs"
                   : "";
    }

    /// Of the first server that is short only of devices, and has enough of them out of use.
    std::string ofHardware() const {
        for (const Prospect& each : m_servers) {
            const auto lacksDevices = [](const Rejection& blocker) {
                return blocker.cause == Cause::DevicesUnavailable ||
                       (blocker.cause == Cause::Insufficient && api::isExtendedResource(blocker.subject));
            };
            if (each.blockers.empty() || !std::ranges::all_of(each.blockers, lacksDevices)) continue;
            const cluster::Node& node = m_cluster[each.node];
            for (const cluster::PoolId pool : node.pools)
                if (!m_cluster[pool].offering->complete)
                    return fmt::format(
                        "The pool of devices of {} is incomplete: its driver has not published every ResourceSlice",
                        node.name);
            const auto outOfUse = std::ranges::count_if(m_cluster[node.host].units, [this](cluster::DeviceId id) {
                // One that is still offered, and does not meet the selector, would be no use in good order either.
                if (m_why.as<cluster::NoDeviceMatches>() && m_cluster.inventory().offerOf(id)) return false;
                return m_cluster[id].failedAt || !m_cluster[id].taints.empty();
            });
            if (outOfUse < each.blockers.front().wanted - each.blockers.front().found) continue;
            for (const cluster::DeviceId id : m_cluster[node.host].units) {
                const cluster::Device& device = m_cluster[id];
                if (device.failedAt) return fmt::format("The device {} of {} has failed", device.name, node.name);
                for (const cluster::TimedTaint& timed : device.taints)
                    if (timed.taint.barsPlacement())
                        return fmt::format("The device {} of {} has the taint {}", device.name, node.name,
                                           toString(timed.taint));
            }
        }
        return {};
    }

    std::string ofAutoscaler() const {
        using Fate = controllers::ScalingLook::Fate;
        const controllers::World& world = m_run.world();
        if (m_why.waitingOn == WaitingOn::Provisioning)
            return m_why.message.empty() ? "" : "Its ProvisioningRequest is not met: " + m_why.message;
        if (!m_pod || !world.lastLook || !world.lastLook->pods.contains(m_pod->id)) return {};
        const auto& [fate, node] = world.lastLook->pods.at(m_pod->id);
        if (fate == Fate::Expendable) return "The autoscaler buys nothing for pods of so low a priority";
        if (fate == Fate::PassedOver) return "Karpenter launches nothing for pods with claims";
        if (fate != Fate::Unhelped) return {};
        for (const auto& [name, group] : world.nodeGroups)
            if (const api::NodePool& pool = group.factory->pool();
                pool.minReplicas < pool.maxReplicas && group.targetSize() >= pool.maxReplicas)
                return fmt::format("The autoscaler can get no node for it, and the pool {} is at its maximum of {}",
                                   name, pool.maxReplicas);
        return "The autoscaler can get no node for it";
    }

    std::string ofGate() const {
        const std::vector<api::Gate>& missed = m_run.runInput().missedGates;
        if (missed.empty() || m_why.as<cluster::GateOff>() || !m_pod ||
            (m_pod->claims.empty() && m_pod->spec->group.podGroup.empty()))
            return {};
        return "The input " + simulation::describeMissed(missed.front(), m_cluster.release());
    }

    const simulation::Simulation& m_run;
    const cluster::Cluster& m_cluster;
    const cluster::Workload& m_root;
    const cluster::Condition& m_why;
    const cluster::Pod* m_pod;
    const std::vector<Prospect>& m_servers;
};

std::string asSentence(std::string words) {
    return words.ends_with('.') ? words : words + ".";
}

} // namespace

std::string nameCause(const simulation::Simulation& simulation, cluster::WorkloadId root,
                      const simulation::Assessment& assessment, const std::vector<Prospect>& servers) {
    const std::string background = Background(simulation, root, assessment, servers).describe();
    return asSentence(describeInFull(*assessment.why)) + (background.empty() ? "" : " " + asSentence(background));
}

} // namespace stowage::analysis
