#include "engine/analysis/explain/causes.hpp"

#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/controllers/scaling/look.hpp"
#include "engine/simulation/simulation.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::analysis {
namespace {

using cluster::WaitingOn;
using placement::Cause;
using placement::Rejection;

class Diagnosis {
public:
    Diagnosis(const simulation::Simulation& simulation, cluster::WorkloadId root,
              const simulation::Assessment& assessment, const std::vector<Prospect>& servers)
        : m_run(simulation), m_cluster(simulation.cluster()), m_root(m_cluster[root]), m_why(*assessment.why),
          m_pod(assessment.waitingPod ? &m_cluster[assessment.waitingPod] : nullptr), m_servers(servers) {}

    std::string lead() const {
        if (m_why.reason == "ExceedsMaxQuota" && between("previously considered podsets requests (", ")") == "0")
            return fmt::format("{}: {} {}, where its quota allows {}", m_why.brief,
                               between("current podset request (", ")"), between("insufficient quota for ", " "),
                               between("maximum capacity (", ")"));
        if (m_why.waitingOn == WaitingOn::Quota && m_why.message.starts_with("couldn't assign flavors"))
            return fmt::format("{}: {}", m_why.brief, m_why.message.substr(m_why.message.find(": ") + 2));
        if (!fitsNowhere()) return m_why.brief;
        for (const std::string& words : {ofUnofferedResource(), ofDeviceSelector(), ofRule()})
            if (!words.empty()) return words;
        return m_why.brief;
    }

    /// Empty if nothing lies behind it.
    std::string background() const {
        for (const auto find : {&Diagnosis::ofRefusedQueue, &Diagnosis::ofDisagreement, &Diagnosis::ofRollout,
                                &Diagnosis::ofHardware, &Diagnosis::ofAutoscaler, &Diagnosis::ofGate})
            if (std::string words = (this->*find)(); !words.empty()) return words;
        return {};
    }

private:
    std::string_view between(std::string_view before, std::string_view after) const {
        std::string_view rest = m_why.message;
        const std::size_t found = rest.find(before);
        rest.remove_prefix(found == std::string_view::npos ? rest.size() : found + before.size());
        return rest.substr(0, rest.find(after));
    }

    bool fitsNowhere() const {
        return m_why.waitingOn == WaitingOn::Scheduler && m_why.reason == "Unschedulable" && !m_servers.empty() &&
               m_servers.front().distance > 0 && !m_pod->nominated;
    }

    std::string ofUnofferedResource() const {
        if (!m_run.world().nodeGroups.empty() && m_run.world().lastLook) return {};
        std::set<Name> offered;
        for (const Prospect& each : m_servers)
            for (const auto& [resource, amount] : m_cluster[each.node].allocatable)
                if (api::isExtendedResource(resource)) offered.insert(resource);
        for (const Rejection& each : m_servers.front().blockers) {
            const Name resource = each.subject;
            const auto lists = [&](const Prospect& other) {
                return m_cluster[other.node].object->allocatable.amountOf(resource).sign() > 0;
            };
            if (each.cause == Cause::Insufficient && api::isExtendedResource(resource) &&
                std::ranges::none_of(m_servers, lists))
                return fmt::format("No server offers the resource {}{}", resource,
                                   offered.empty() ? "" : fmt::format("; they offer {}", fmt::join(offered, ", ")));
        }
        return {};
    }

    std::string ofDeviceSelector() const {
        if (!m_servers.front().find(Cause::DevicesUnavailable)) return {};
        placement::SelectorAnswers answers(false);
        const auto isMetSomewhere = [&](const api::DeviceOption& option) {
            return std::ranges::any_of(m_servers, [&](const Prospect& each) {
                return remedies::suitableDevices(m_cluster, answers, m_cluster[each.node], option) > 0;
            });
        };
        for (const cluster::ClaimId claim : m_pod->claims) {
            for (const api::DeviceRequest& request : m_cluster[claim].spec->requests) {
                const api::DeviceOption& option = request.options.back();
                if (option.selectors.empty() || !isMetSomewhere({.deviceClass = option.deviceClass}) ||
                    std::ranges::any_of(request.options, isMetSomewhere))
                    continue;
                std::vector<std::string_view> expressions;
                for (const api::SelectorPtr& selector : option.selectors) expressions.push_back(selector->expression());
                return fmt::format("No device of {} meets its selector, {}", option.deviceClass,
                                   fmt::join(expressions, " and "));
            }
        }
        return {};
    }

    /// The scheduler's nearest server is the one that passed most filters, which may be one that lacks the hardware.
    std::string ofRule() const {
        const auto isRuledOut = [](const Prospect& each) { return each.blockers.front().cause <= Cause::NodeAffinity; };
        const Prospect& nearest = m_servers.front();
        const auto allowed = std::ranges::find_if_not(m_servers, isRuledOut);
        if (!isRuledOut(nearest) || nearest.distance >= kHardwareDistance / 2 ||
            (allowed != m_servers.end() && allowed->distance < kHardwareDistance / 2))
            return {};
        const Rejection& rule = nearest.blockers.front();
        const cluster::Node& node = m_cluster[nearest.node];
        if (node.failedAt || !node.ready) return fmt::format("{}, which could hold it, is down", node.name);
        if (allowed == m_servers.end()) return {};
        if (rule.cause == Cause::UntoleratedTaint)
            return fmt::format("It does not tolerate the taint {}, which the servers that could hold it have",
                               rule.subject);
        if (rule.cause == Cause::NodeAffinity)
            return fmt::format("Its selector on {} rules out the servers that could hold it", rule.subject);
        return fmt::format("{}, which could hold it, {}", node.name, describe(rule));
    }

    std::string ofRefusedQueue() const {
        constexpr std::string_view kLead = "Volcano's admission refuses it: ";
        for (const Notice& notice : m_run.world().notices)
            if (const std::string name = notice.object.substr(notice.object.rfind('/') + 1);
                notice.message.starts_with(kLead) && m_why.waitingOn == WaitingOn::Invalid &&
                m_why.message.find(name + '"') != std::string::npos)
                return fmt::format("{} was refused: {}", notice.object, notice.message.substr(kLead.size()));
        return {};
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
        if (fate != Fate::Unhelped) return {};
        for (const auto& [name, group] : world.nodeGroups)
            if (const api::NodePool& pool = group.factory->pool();
                pool.minReplicas < pool.maxReplicas && group.targetSize() >= pool.maxReplicas)
                return fmt::format("The autoscaler can get no node for it, and the pool {} is at its maximum of {}",
                                   name, pool.maxReplicas);
        return "The autoscaler can get no node for it";
    }

    std::string ofGate() const {
        constexpr std::string_view kLead = "it needs the feature gate ";
        if (m_why.brief.find("the gate") != std::string::npos || !m_pod ||
            (m_pod->claims.empty() && m_pod->spec->group.podGroup.empty()))
            return {};
        for (const Notice& notice : m_run.runInput().notices)
            if (notice.message.starts_with(kLead)) return "The input" + notice.message.substr(2);
        return {};
    }

    const simulation::Simulation& m_run;
    const cluster::Cluster& m_cluster;
    const cluster::Workload& m_root;
    const cluster::Explanation& m_why;
    const cluster::Pod* m_pod;
    const std::vector<Prospect>& m_servers;
};

std::string asSentence(std::string words) {
    return words.ends_with('.') ? words : words + ".";
}

} // namespace

std::string nameCause(const simulation::Simulation& simulation, cluster::WorkloadId root,
                      const simulation::Assessment& assessment, const std::vector<Prospect>& servers) {
    const Diagnosis diagnosis(simulation, root, assessment, servers);
    const std::string background = diagnosis.background();
    return asSentence(diagnosis.lead()) + (background.empty() ? "" : " " + asSentence(background));
}

} // namespace stowage::analysis
