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
        if (change.object && change.object->key.kind == "ProvisioningRequest") m_ignored.push_back(change.object);
        m_poolsChanged |= change.object && change.object->key.kind == "NodePool";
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
        for (const api::ObjectPtr& request : std::exchange(m_ignored, {}))
            world.notice(request->notice(Severity::Warning,
                                         "Karpenter does not implement ProvisioningRequests, so it is never answered"));
        if (std::exchange(m_poolsChanged, false))
            for (const auto& [name, group] : world.nodeGroups)
                for (Notice& notice : unjudgedRequirements(world, group)) world.notice(std::move(notice));
        const std::vector<NodeId> reclaimed = std::exchange(m_reclaimed, {});
        for (const NodeId node : reclaimed) {
            m_launcher.avoid({world.cluster[node].labels().valueOf(api::names::kPool), CapacityType::Spot}, world.now);
            retire(world, node, "Spot interruption warning was triggered");
        }
        return m_retirements.advance(world) || !reclaimed.empty();
    }

    bool settle(World& world) override {
        if (const bool canRetry = m_launcher.takeDue(world.now); canRetry || m_batchAt <= world.now) {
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
        const bool wasJustRehoused = std::ranges::any_of(planned.pods, [&](PodId pod) {
            const auto rehoused = m_rehousedAt.find(world.cluster[pod].root);
            return rehoused != m_rehousedAt.end() && world.now <= rehoused->second + 1min;
        });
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
        if (!m_replacement.empty()) finishReplacement(world);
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
        m_disruption = confirm(world, termsWith(world, unavailable), *m_disruption);
        if (!m_disruption) return;
        if (!m_disruption->replacement) return finishDisruption(world);
        std::map<Name, Ordinals> ordinals;
        m_replacement = m_launcher.launch(world, *m_disruption->replacement, Purchase::Motive::Demand, {}, ordinals);
        if (m_replacement.empty()) m_disruption.reset();
    }

    /// The old nodes are drained only once the new one is Ready.
    void finishReplacement(World& world) {
        const auto group = world.nodeGroups.find(m_disruption->replacement->pool);
        const NodeId node = world.cluster.findNode(m_replacement);
        if (group != world.nodeGroups.end() && isStillComing(group->second, m_replacement)) return;
        m_replacement = {};
        if (!node) return m_disruption.reset();
        m_nominatedUntil[node] = world.now + kNominationWindow;
        finishDisruption(world);
    }

    void finishDisruption(World& world) {
        const Disruption disruption = *std::exchange(m_disruption, std::nullopt);
        for (const NodeId node : disruption.nodes) {
            const NodeGroup* group = groupOf(world, world.cluster[node]);
            if (!group || m_retirements.spareNodesOf(*group) <= 0) continue;
            for (const PodId pod : podsToMove(world.cluster, world.cluster[node]))
                m_rehousedAt[world.cluster[pod].root] = world.now;
            retire(world, node, disruption.areEmpty ? "Disrupting Node: Empty" : "Disrupting Node: Underutilized");
        }
    }

    void retire(World& world, NodeId node, std::string message) {
        if (!m_retirements.has(node) && !world.cluster[node].removedAt)
            m_retirements.begin(world, node, {kKarpenterTaint, 0s, std::move(message), "Evicted pod"});
    }

    ScalingWatch m_watch;
    Launcher m_launcher;
    Retirements m_retirements;
    Time m_batchOpenedAt{0};
    Time m_batchAt = kNever;
    Time m_pollAt = kNever;
    std::map<PodId, std::string> m_lastRefusals;

    std::optional<Disruption> m_disruption; ///< Waiting to be confirmed, or for its replacement.
    Time m_confirmAt = kNever;
    Name m_replacement;
    std::map<NodeId, Time> m_lastPodEvents;
    std::map<NodeId, Time> m_nominatedUntil;
    std::map<cluster::WorkloadId, Time> m_rehousedAt;

    std::vector<api::ObjectPtr> m_ignored;
    std::vector<NodeId> m_reclaimed;
    bool m_poolsChanged = false;
};

} // namespace

std::unique_ptr<Controller> makeKarpenter() {
    return std::make_unique<Karpenter>();
}

} // namespace stowage::controllers
