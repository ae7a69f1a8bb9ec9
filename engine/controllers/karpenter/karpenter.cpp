#include "engine/controllers/karpenter/karpenter.hpp"

#include "engine/api/names.hpp"
#include "engine/controllers/karpenter/consolidation.hpp"
#include "engine/controllers/karpenter/launcher.hpp"
#include "engine/controllers/karpenter/planner.hpp"
#include "engine/controllers/scaling/look.hpp"
#include "engine/controllers/scaling/watch.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using namespace std::chrono_literals;
using cluster::EventType;
using cluster::NodeId;
using cluster::PodId;
using Type = Change::Type;

constexpr Duration kPollPeriod = 10s, kValidationDelay = 15s, kNominationWindow = 20s;

class Karpenter final : public Copyable<Karpenter> {
public:
    void observe(const World& world, const Change& change) override {
        if (change.object && change.object->key.kind == "ProvisioningRequest")
            m_caveats.push_back(change.object->notice(
                Severity::Warning, "Karpenter does not implement ProvisioningRequests, so it is never answered"));
        m_poolsChanged |= change.object && change.object->key.kind == "NodePool";
        if (change.type == Type::ObjectDeleted && api::as<api::KarpenterNodePool>(change.object))
            m_caveats.push_back(change.object->notice(
                Severity::Warning,
                "deleting it removes none of its nodes here, and with no NodePool left everything is allowed"));
        if (change.type == Type::PodCreated) noteReplacement(world.cluster[change.pod]);
        if (change.type == Type::NodeReclaimed) m_reclaimed.push_back(change.node);
        if (change.type == Type::PodBound || change.type == Type::PodTerminating || change.type == Type::PodEnded)
            if (const NodeId node = world.cluster.findNode(world.cluster[change.pod].nodeName))
                m_lastPodEvents[node] = world.now;
        if (!m_watch.observe(world, change) || !canScale(world)) return;
        // A batch closes a second after its last pod, and ten after its first.
        if (!m_watch.pending.empty()) {
            if (m_batchAt == kNever) m_batchOpenedAt = world.now;
            m_batchAt = std::min(world.now + 1s, m_batchOpenedAt + 10s);
        }
        pollAfter(world.now);
    }

    bool act(World& world) override {
        for (Notice& caveat : std::exchange(m_caveats, {})) world.notice(std::move(caveat));
        if (std::exchange(m_poolsChanged, false))
            for (const auto& [name, group] : world.nodeGroups)
                for (Notice& notice : unjudgedRequirements(world, group)) world.notice(std::move(notice));
        const std::vector<NodeId> reclaimed = std::exchange(m_reclaimed, {});
        for (const NodeId node : reclaimed) {
            m_launcher.avoid({world.cluster[node].labels().valueOf(api::names::kPool), CapacityType::Spot}, world.now);
            retire(world, node, "Spot interruption warning was triggered");
            m_retirements.drainNow(world, node);
        }
        return m_retirements.advance(world) || !reclaimed.empty();
    }

    bool settle(World& world) override {
        if (const bool canRetry = m_launcher.advance(world); canRetry || m_batchAt <= world.now) {
            if (canRetry) pollAfter(world.now);
            m_batchAt = kNever;
            provision(world);
        } else if (m_confirmAt <= world.now) {
            m_confirmAt = kNever;
            beginDisruption(world);
        } else if (m_pollAt <= world.now) {
            m_pollAt = kNever;
            poll(world);
        } else {
            return false;
        }
        return true;
    }

    Time nextWake() const override {
        return std::min({m_batchAt, m_pollAt, m_confirmAt, m_launcher.nextWake(), m_retirements.nextWake()});
    }

private:
    void pollAfter(Time time) {
        if (time < kNever) m_pollAt = std::min(m_pollAt, (time / kPollPeriod + 1) * kPollPeriod);
    }

    void noteReplacement(const cluster::Pod& pod) {
        const auto owed = m_evictedOf.find(pod.root);
        if (owed == m_evictedOf.end()) return;
        m_rehoused.insert(pod.id);
        if (--owed->second == 0) m_evictedOf.erase(owed);
    }

    void provision(World& world) {
        const auto look = std::make_shared<ScalingLook>();
        const std::vector<PodId> pods = unschedulablePods(world.cluster, m_watch.pending);
        if (!pods.empty()) {
            Planner planner(world, m_launcher.unavailable(world));
            const LaunchPlan plan = planner.provision(pods);
            for (const auto& [pod, node] : plan.nominated)
                look->pods[pod] = {ScalingLook::Fate::Fits, planner.nameOf(node)};
            std::map<Name, Ordinals> ordinals;
            for (const PlannedNode& planned : plan.nodes) launch(world, planned, ordinals, *look);
            for (const auto& [pod, reason] : plan.unserved) {
                look->pods[pod] = {ScalingLook::Fate::Unhelped};
                if (std::exchange(m_lastRefusals[pod], reason) != reason)
                    world.record(EventType::NotTriggerScaleUp, world.cluster[pod], "Failed to schedule pod, " + reason);
            }
        }
        world.lastLook = look;
    }

    void launch(World& world, const PlannedNode& planned, std::map<Name, Ordinals>& ordinals, ScalingLook& look) {
        const bool wasJustRehoused =
            std::ranges::any_of(planned.pods, [this](PodId pod) { return m_rehoused.contains(pod); });
        const Purchase::Motive motive = planned.isForPreference ? Purchase::Motive::Preference
                                        : wasJustRehoused       ? Purchase::Motive::Consolidation
                                                                : Purchase::Motive::Demand;
        const Name node =
            m_launcher.launch(world, planned.offering, motive, rootsOf(world.cluster, planned.pods), ordinals);
        if (node.empty()) m_batchAt = world.now + 1s;
        for (const PodId pod : planned.pods) {
            look.pods[pod] = {node.empty() ? ScalingLook::Fate::Undecided : ScalingLook::Fate::Bought, node};
            if (node.empty()) continue;
            m_lastRefusals.erase(pod);
            world.record(EventType::TriggeredScaleUp, world.cluster[pod],
                         fmt::format("Pod should schedule on: nodeclaim/{}", node));
        }
    }

    void poll(World& world) {
        if (m_watch.pending.empty()) world.lastLook = std::make_shared<ScalingLook>();
        std::erase_if(m_replacements,
                      [&](const auto& entry) { return finishReplacement(world, entry.first, entry.second); });
        if (m_disruption) return;
        Time lookAgainAt = kNever;
        const std::set<Market> unavailable = m_launcher.unavailable(world);
        m_disruption = findDisruption(world, termsWith(world, unavailable), lookAgainAt);
        if (m_disruption) m_confirmAt = world.now + kValidationDelay;
        if (lookAgainAt < kNever) pollAfter(lookAgainAt - 1ms);
    }

    DisruptionTerms termsWith(const World& world, const std::set<Market>& unavailable) const {
        return {m_retirements, unavailable, unschedulablePods(world.cluster, m_watch.pending), m_lastPodEvents,
                m_nominatedUntil};
    }

    void beginDisruption(World& world) {
        pollAfter(world.now);
        const std::set<Market> unavailable = m_launcher.unavailable(world);
        const std::optional<Disruption> disruption =
            confirm(world, termsWith(world, unavailable), *std::exchange(m_disruption, std::nullopt));
        if (!disruption) return;
        if (std::map<Name, Ordinals> ordinals; disruption->replacement) {
            const Name node =
                m_launcher.launch(world, *disruption->replacement, Purchase::Motive::Demand, {}, ordinals);
            if (node.empty()) return;
            m_replacements[node] = *disruption;
        }
        for (const NodeId node : disruption->nodes)
            retire(world, node, disruption->areEmpty ? "Disrupting Node: Empty" : "Disrupting Node: Underutilized");
        if (!disruption->replacement) drain(world, disruption->nodes);
    }

    /// The old nodes are drained only once the new one is Ready, and kept if it never comes. Gives whether that is
    /// settled.
    bool finishReplacement(World& world, Name replacement, const Disruption& disruption) {
        const auto group = world.nodeGroups.find(disruption.replacement->pool);
        if (group != world.nodeGroups.end() && isStillComing(group->second, replacement)) return false;
        if (const NodeId node = world.cluster.findNode(replacement)) {
            m_nominatedUntil[node] = world.now + kNominationWindow;
            drain(world, disruption.nodes);
        } else {
            for (const NodeId old : disruption.nodes) m_retirements.cancel(world, old);
        }
        return true;
    }

    void drain(const World& world, const std::vector<NodeId>& nodes) {
        for (const NodeId node : nodes) {
            for (const PodId pod : podsToMove(world.cluster, world.cluster[node]))
                ++m_evictedOf[world.cluster[pod].root];
            m_retirements.drainNow(world, node);
        }
    }

    void retire(World& world, NodeId node, std::string message) {
        if (!m_retirements.has(node) && !world.cluster[node].removedAt)
            m_retirements.begin(world, node, {kKarpenterTaint, kNever, std::move(message), "Evicted pod"});
    }

    ScalingWatch m_watch;
    Launcher m_launcher;
    Retirements m_retirements;
    Time m_batchOpenedAt{0};
    Time m_batchAt = kNever;
    Time m_pollAt = kNever;
    std::map<PodId, std::string> m_lastRefusals;

    std::optional<Disruption> m_disruption; ///< Waiting to be confirmed.
    Time m_confirmAt = kNever;
    std::map<Name, Disruption> m_replacements; ///< By the node that is launching.
    std::map<NodeId, Time> m_lastPodEvents;
    std::map<NodeId, Time> m_nominatedUntil;
    std::map<cluster::WorkloadId, int> m_evictedOf; ///< Pods that consolidation has evicted, until they are replaced.
    std::set<PodId> m_rehoused;                     ///< Their replacements.

    Notices m_caveats;
    std::vector<NodeId> m_reclaimed;
    bool m_poolsChanged = false;
};

} // namespace

std::unique_ptr<Controller> makeKarpenter() {
    return std::make_unique<Karpenter>();
}

} // namespace stowage::controllers
