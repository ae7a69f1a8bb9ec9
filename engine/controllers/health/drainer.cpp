#include "engine/cluster/disruption_budgets.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/health/health.hpp"

namespace stowage::controllers {
namespace {

using cluster::NodeId;
using Action = api::TimelineEntry::Action;

constexpr Duration kRetryInterval = std::chrono::seconds(5);

class Drainer final : public Copyable<Drainer> {
public:
    void observe(const World& world, const Change& change) override {
        if (const NodeId node = change.action ? world.cluster.findNode(change.action->node) : NodeId()) {
            if (change.action->action == Action::Drain) {
                m_tries.set(node, m_startedAt[node] = world.now);
                std::erase_if(m_abandoned, [&](cluster::PodId pod) { return world.cluster[pod].node == node; });
            }
            if (change.action->action == Action::Uncordon) m_startedAt.erase(node);
        }
        // kubectl asks again every five seconds, but only after one of these can the answer differ.
        using enum Change::Type;
        if (change.type != PodBound && change.type != PodEnded && change.type != PodUpdated &&
            change.type != WorkloadChanged && !change.object)
            return;
        for (const auto& [node, startedAt] : m_startedAt)
            if (!m_tries.has(node))
                m_tries.set(node, world.now + kRetryInterval - (world.now - startedAt) % kRetryInterval);
    }

    bool act(World& world) override {
        const auto node = m_tries.takeDue(world.now);
        if (!node) return false;
        if (!m_startedAt.contains(*node) || !evictFrom(world, *node)) return true;
        m_startedAt.erase(*node);
        const auto isHere = [&](cluster::PodId pod) { return world.cluster[pod].node == *node; };
        if (std::erase_if(m_abandoned, isHere) == 0)
            world.record(cluster::EventType::NodeDrained, world.cluster[*node], "All its pods have been told to go");
        return true;
    }

    Time nextWake() const override { return m_tries.next(); }

private:
    /// False if a disruption budget keeps some pod there for now.
    bool evictFrom(World& world, NodeId node) {
        bool isDone = true;
        for (const cluster::PodId id : std::vector(world.cluster[node].pods)) {
            const cluster::Pod& pod = world.cluster[id];
            if (pod.terminating || belongsToNode(world.cluster, pod) || m_abandoned.contains(id)) continue;
            if (const auto budgets = cluster::budgetsSelecting(world.cluster, pod); budgets.size() > 1) {
                world.notice(budgets[0]->notice(
                    Severity::Warning,
                    fmt::format("the drain of {} fails, as {} selects the same pods: This pod has more than one "
                                "PodDisruptionBudget, which the eviction subresource does not support.",
                                pod.nodeName, budgets[1]->key.name)));
                m_abandoned.insert(id);
            } else if (const api::PodDisruptionBudget* budget = cluster::budgetAgainstEvicting(world.cluster, pod)) {
                world.notice(
                    budget->notice(Severity::Info, fmt::format("it holds up the drain of {}: Cannot evict pod as it "
                                                               "would violate the pod's disruption budget.",
                                                               pod.nodeName)));
                isDone = false;
            } else {
                terminatePod(world, id, {cluster::EventType::PodEvicted, "Eviction API: evicting"});
            }
        }
        return isDone;
    }

    std::map<NodeId, Time> m_startedAt;
    std::set<cluster::PodId> m_abandoned; ///< kubectl does not ask for these again.
    Timers<NodeId> m_tries;
};

} // namespace

std::unique_ptr<Controller> makeDrainer() {
    return std::make_unique<Drainer>();
}

} // namespace stowage::controllers
