#include "engine/controllers/karpenter/karpenter.hpp"

#include "engine/cluster/disruption_budgets.hpp"
#include "engine/controllers/karpenter/planner.hpp"
#include "engine/controllers/scaling/retirements.hpp"
#include "engine/controllers/scaling/watch.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using namespace std::chrono_literals;
using cluster::EventType;
using cluster::NodeId;
using cluster::PodId;

const Name kDoNotDisrupt("karpenter.sh/do-not-disrupt"), kDisruptedTaint("karpenter.sh/disrupted");

class Karpenter final : public Copyable<Karpenter> {
public:
    void observe(const World& world, const Change& change) override {
        if (change.object && change.object->key.kind == "ProvisioningRequest") m_ignored.push_back(change.object);
        if (!m_watch.observe(world, change) || !canScale(world)) return;
        // A batch closes a second after its last pod, and ten after its first.
        if (!m_watch.pending.empty()) {
            if (m_batchAt == kNever) m_batchOpenedAt = world.now;
            m_batchAt = std::min(world.now + 1s, m_batchOpenedAt + 10s);
        }
        m_pollAt = std::min(m_pollAt, (world.now / 10s + 1) * Duration(10s));
    }

    bool act(World& world) override {
        for (const api::ObjectPtr& request : std::exchange(m_ignored, {}))
            world.notice(request->notice(Severity::Warning,
                                         "Karpenter does not implement ProvisioningRequests, so it is never answered"));
        return m_retirements.advance(world);
    }

    bool settle(World& world) override {
        if (const bool canRetry = m_unavailable.takeDue(world.now).has_value(); canRetry || m_batchAt <= world.now) {
            m_batchAt = kNever;
            provision(world);
            return true;
        }
        if (m_pollAt > world.now) return false;
        m_pollAt = kNever;
        consolidate(world);
        return true;
    }

    Time nextWake() const override {
        return std::min({m_batchAt, m_pollAt, m_unavailable.next(), m_retirements.nextWake()});
    }

private:
    /// Takes from `pods` those that fit a node or one that is launching, and gives those nodes.
    static std::set<NodeId> setAsideThoseThatFit(Sandbox& sandbox, std::vector<PodId>& pods) {
        sortLargestFirst(sandbox.cluster(), pods);
        std::set<NodeId> nominated;
        FirstFit firstFit;
        std::erase_if(pods, [&](PodId pod) {
            const NodeId node = firstFit.place(sandbox, pod, sandbox.cluster().nodeOrder());
            nominated.insert(node);
            return static_cast<bool>(node);
        });
        return nominated;
    }

    std::set<Name> unavailablePools(const World& world) const {
        // A machine that is still out of stock, or never comes in time, is passed over without a try that keeps the run
        // going.
        std::set<Name> pools;
        for (const auto& [name, group] : world.nodeGroups)
            if (m_unavailable.has(name) || (m_hasFailed.contains(name) && !canDeliver(group))) pools.insert(name);
        return pools;
    }

    static bool canDeliver(const NodeGroup& group) {
        return stockOf(group) > 0 && group.factory->pool().provisionDelay <= 15min;
    }

    /// Gives the node's name; empty if it cannot be had.
    Name launch(World& world, const Offering& offering, std::map<Name, Ordinals>& ordinals) {
        const NodeGroup& group = world.nodeGroups.at(offering.pool);
        if (canDeliver(group)) {
            const int ordinal = ordinals.try_emplace(offering.pool, world, group).first->second.take(offering.zone);
            orderNodes(world, offering.pool, {ordinal}, false);
            return nodeNameOf(offering.pool, ordinal);
        }
        if (!m_unavailable.has(offering.pool))
            world.record(EventType::ScaleUpFailed, group.factory->pool().key,
                         stockOf(group) == 0 ? "insufficient capacity" : "its nodes do not register within 15m");
        m_unavailable.set(offering.pool, world.now + 3min);
        m_hasFailed.insert(offering.pool);
        m_batchAt = world.now + 1s;
        return {};
    }

    void provision(World& world) {
        std::vector<PodId> pods = unschedulablePods(world.cluster, m_watch.pending);
        if (pods.empty()) return;
        Sandbox sandbox(world);
        setAsideThoseThatFit(sandbox, pods);
        const LaunchPlan plan = planNodes(world, std::move(sandbox), pods, unavailablePools(world));
        std::map<Name, Ordinals> ordinals;
        for (const PlannedNode& planned : plan.nodes) {
            const Name node = launch(world, planned.offering, ordinals);
            for (const PodId pod : node.empty() ? std::vector<PodId>() : planned.pods)
                world.record(EventType::TriggeredScaleUp, world.cluster[pod],
                             fmt::format("Pod should schedule on: nodeclaim/{}", node));
        }
        for (const PodId pod : plan.unserved)
            if (m_refused.insert(pod).second)
                world.record(EventType::NotTriggerScaleUp, world.cluster[pod],
                             "Failed to schedule pod, no instance type that is on offer can hold it");
    }

    static bool mayDisrupt(const World& world, const cluster::Node& node) {
        return node.object->annotations.valueOf(kDoNotDisrupt) != "true" &&
               std::ranges::none_of(node.pods, [&world](PodId id) {
                   const cluster::Pod& pod = world.cluster[id];
                   return pod.annotations.valueOf(kDoNotDisrupt) == "true" || budgetAgainstEvicting(world.cluster, pod);
               });
    }

    /// Emptiest first.
    std::vector<NodeId> candidates(const World& world, const std::set<NodeId>& nominated) {
        std::vector<NodeId> nodes;
        for (const auto& [name, group] : world.nodeGroups)
            for (const auto& [ordinal, node] : group.nodes)
                if (!nominated.contains(node) && !m_retirements.has(node) && mayDisrupt(world, world.cluster[node]))
                    nodes.push_back(node);
        std::ranges::stable_sort(nodes, {}, [&world](NodeId node) { return world.cluster[node].pods.size(); });
        return nodes;
    }

    int spareNodesOf(const NodeGroup& group) const {
        const auto staying =
            std::ranges::count_if(group.nodes, [this](const auto& entry) { return !m_retirements.has(entry.second); });
        return static_cast<int>(staying) - group.factory->pool().minReplicas;
    }

    void consolidate(World& world) {
        if (m_replaced && !finishReplacement(world)) return;
        // A replacement stands empty until the pods of the node that it replaces have gone.
        if (std::ranges::any_of(m_retirements.nodes(), [&world](NodeId node) {
                return !podsToMove(world.cluster, world.cluster[node]).empty();
            }))
            return;
        if (std::ranges::none_of(world.nodeGroups,
                                 [this](const auto& entry) { return spareNodesOf(entry.second) > 0; }))
            return;
        std::vector<PodId> waiting = unschedulablePods(world.cluster, m_watch.pending);
        Sandbox sandbox(world);
        const std::vector<NodeId> nodes = candidates(world, setAsideThoseThatFit(sandbox, waiting));
        std::vector<NodeId> destinations = world.cluster.nodeOrder();
        const std::size_t budget = (destinations.size() + 9) / 10;
        for (const NodeId node : nodes) {
            if (m_retirements.nodes().size() >= budget) return;
            const NodeGroup* group = groupOf(world, world.cluster[node]);
            if (spareNodesOf(*group) <= 0 || world.cluster[node].pods.size() != sandbox.cluster()[node].pods.size())
                continue;
            const std::vector<PodId> pods = podsToMove(world.cluster, world.cluster[node]);
            if (sandbox.moveElsewhere(pods, node, destinations)) {
                std::erase(destinations, node);
                m_retirements.begin(world, node, kDisruptedTaint, 15s);
            } else if (m_retirements.nodes().empty() && replaceWithCheaper(world, sandbox, node, *group, pods)) {
                return;
            }
        }
    }

    bool replaceWithCheaper(World& world, const Sandbox& sandbox, NodeId node, const NodeGroup& group,
                            const std::vector<PodId>& pods) {
        const double price = priceOfNode(group.factory->pool(), static_cast<int>(group.nodes.size()) - 1);
        std::set<Name> unavailable = unavailablePools(world);
        for (const auto& [name, other] : world.nodeGroups)
            if (priceOfNode(other.factory->pool(), other.targetSize()) >= price) unavailable.insert(name);
        if (unavailable.size() == world.nodeGroups.size()) return false;

        const LaunchPlan plan = planNodes(world, sandbox, pods, unavailable);
        std::map<Name, Ordinals> ordinals;
        if (plan.nodes.size() != 1 || !plan.unserved.empty() ||
            (m_replacement = launch(world, plan.nodes[0].offering, ordinals)).empty())
            return false;
        m_replaced = node;
        return true;
    }

    /// The old node is drained only once the new one is Ready. Gives whether other nodes may be looked at now.
    bool finishReplacement(World& world) {
        const bool isOnOrder =
            std::ranges::any_of(world.nodeGroups, [](const auto& entry) { return !entry.second.orders.empty(); });
        if (!world.cluster.findNode(m_replacement) && isOnOrder) return false;
        const NodeId old = std::exchange(m_replaced, {});
        if (!world.cluster.findNode(m_replacement) || world.cluster[old].removedAt) return true;
        m_retirements.begin(world, old, kDisruptedTaint, 0s);
        return false;
    }

    ScalingWatch m_watch;
    Retirements m_retirements;
    Time m_batchOpenedAt{0};
    Time m_batchAt = kNever;
    Time m_pollAt = kNever;
    Timers<Name> m_unavailable;
    std::set<Name> m_hasFailed;
    std::set<PodId> m_refused;
    std::vector<api::ObjectPtr> m_ignored;
    NodeId m_replaced;
    Name m_replacement;
};

} // namespace

std::unique_ptr<Controller> makeKarpenter() {
    return std::make_unique<Karpenter>();
}

} // namespace stowage::controllers
