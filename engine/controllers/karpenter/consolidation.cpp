#include "engine/controllers/karpenter/consolidation.hpp"

#include "engine/cluster/disruption_budgets.hpp"
#include "engine/controllers/karpenter/planner.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::NodeId;
using cluster::PodId;

constexpr std::size_t kMostAtOnce = 100;

struct Candidate {
    NodeId node;
    Name pool;
    const api::KarpenterNodePool* nodePool = nullptr;
    CapacityType capacity = CapacityType::OnDemand;
    double price = 0;
    std::size_t pods = 0;
};

bool mayDisrupt(const cluster::Cluster& cluster, const cluster::Node& node) {
    static const Name kDoNotDisrupt("karpenter.sh/do-not-disrupt");
    return node.object->annotations.valueOf(kDoNotDisrupt) != "true" &&
           std::ranges::none_of(node.pods, [&cluster](PodId id) {
               const cluster::Pod& pod = cluster[id];
               return !pod.terminating &&
                      (pod.annotations.valueOf(kDoNotDisrupt) == "true" || budgetAgainstEvicting(cluster, pod));
           });
}

Time timeOf(const std::map<NodeId, Time>& times, NodeId node) {
    const auto found = times.find(node);
    return found == times.end() ? Time{0} : found->second;
}

/// One look at which nodes could go.
class Consolidator {
public:
    Consolidator(const World& world, const DisruptionTerms& terms) : m_world(world), m_terms(terms) {
        for (const auto& [name, group] : world.nodeGroups) survey(name, group);
        if (!m_candidates.empty() && !terms.waiting.empty()) spareThoseThatWaitingPodsFit();
        // Most saved for each pod disturbed comes first.
        std::ranges::stable_sort(m_candidates, {}, [](const Candidate& candidate) {
            return std::pair(-candidate.price / static_cast<double>(1 + candidate.pods), candidate.pods);
        });
    }

    Time lookAgainAt() const { return m_lookAgainAt; }

    std::optional<Disruption> find() {
        if (const std::vector<Candidate> empty = withinBudgets(m_candidates, true); !empty.empty())
            return tryToRemove(empty);
        std::vector<Candidate> most = withinBudgets(m_candidates, false);
        most.resize(std::min(most.size(), kMostAtOnce));
        std::optional<Disruption> found;
        for (std::size_t low = 2, high = most.size(); low <= high;) {
            const std::size_t count = (low + high) / 2;
            if (auto disruption = tryToRemove(std::span(most).first(count))) {
                found = std::move(disruption);
                low = count + 1;
            } else {
                high = count - 1;
            }
        }
        for (auto one = m_candidates.begin(); !found && one != m_candidates.end(); ++one)
            if (!withinBudgets({*one}, false).empty()) found = tryToRemove({&*one, 1});
        return found;
    }

    std::optional<Disruption> confirm(const Disruption& earlier) {
        std::erase_if(m_candidates,
                      [&earlier](const Candidate& each) { return std::ranges::count(earlier.nodes, each.node) == 0; });
        const std::vector<Candidate> left = withinBudgets(m_candidates, earlier.areEmpty);
        if (left.empty() || (!earlier.areEmpty && left.size() != earlier.nodes.size())) return std::nullopt;
        std::optional<Disruption> again = tryToRemove(left);
        return again && again->replacement.has_value() == earlier.replacement.has_value() ? again : std::nullopt;
    }

private:
    struct Census {
        int nodes = 0;
        int disrupted = 0; ///< Going already, or not Ready.
    };

    /// As it stands now, which may not be as it stood at the launch.
    const api::KarpenterNodePool* nodePoolOf(const Purchase& terms) const {
        if (!terms.nodePool) return nullptr;
        const auto* current = m_world.cluster.objects().find<api::KarpenterNodePool>(terms.nodePool->key.name);
        return current ? current : terms.nodePool.get();
    }

    void survey(Name name, const NodeGroup& group) {
        int& spare = m_spare[name] = m_terms.retirements.spareNodesOf(group);
        for (const auto& [ordinal, capacity] : billingOf(group)) {
            const cluster::Node& node = m_world.cluster[group.nodes.at(ordinal)];
            const api::KarpenterNodePool* nodePool = nodePoolOf(*group.purchases.at(ordinal));
            if (!nodePool || group.withoutDevices.contains(ordinal)) continue;
            Census& census = m_censuses[nodePool->key.name];
            ++census.nodes;
            census.disrupted += m_terms.retirements.has(node.id) || !node.ready ? 1 : 0;
            if (spare <= 0 || m_terms.retirements.has(node.id) || !mayDisrupt(m_world.cluster, node)) continue;

            const Time calmSince = std::max(node.addedAt, timeOf(m_terms.lastPodEvents, node.id));
            const Time dueAt =
                std::max(calmSince + nodePool->consolidateAfter, timeOf(m_terms.nominatedUntil, node.id));
            if (dueAt > m_world.now)
                m_lookAgainAt = std::min(m_lookAgainAt, dueAt);
            else
                m_candidates.push_back({node.id, name, nodePool, capacity,
                                        rankingPriceOf(group.factory->pool(), capacity),
                                        podsToMove(m_world.cluster, node).size()});
        }
    }

    Planner& planner() { return m_planner ? *m_planner : m_planner.emplace(m_world, m_terms.unavailable); }

    void spareThoseThatWaitingPodsFit() {
        std::set<NodeId> nominated;
        for (const auto& [pod, node] : planner().provision(m_terms.waiting).nominated) nominated.insert(node);
        std::erase_if(m_candidates, [&nominated](const Candidate& each) { return nominated.contains(each.node); });
    }

    int budgetOf(const api::KarpenterNodePool& nodePool, bool forEmpty) const {
        const Census& census = m_censuses.at(nodePool.key.name);
        int allowed = census.nodes;
        for (const api::KarpenterNodePool::Budget& budget : nodePool.budgets)
            if (forEmpty ? budget.coversEmpty : budget.coversUnderutilized)
                allowed = std::min(allowed, budget.nodes.roundedUp(census.nodes));
        return allowed - census.disrupted;
    }

    /// The first of the empty ones, or of the others, that budgets and floors let go together.
    std::vector<Candidate> withinBudgets(const std::vector<Candidate>& candidates, bool empty) const {
        std::map<Name, int> ofPool, ofNodePool;
        std::vector<Candidate> allowed;
        for (const Candidate& each : candidates) {
            if ((each.pods == 0) != empty || (!empty && each.nodePool->onlyWhenEmpty) ||
                ofPool[each.pool] >= m_spare.at(each.pool) ||
                ofNodePool[each.nodePool->key.name] >= budgetOf(*each.nodePool, empty))
                continue;
            ++ofPool[each.pool];
            ++ofNodePool[each.nodePool->key.name];
            allowed.push_back(each);
        }
        return allowed;
    }

    std::optional<Disruption> tryToRemove(std::span<const Candidate> candidates) {
        Disruption disruption{.areEmpty = candidates.front().pods == 0};
        double price = 0;
        for (const Candidate& each : candidates) {
            disruption.nodes.push_back(each.node);
            price += each.price;
        }
        if (disruption.areEmpty) return disruption;
        const bool areAllSpot =
            std::ranges::all_of(candidates, [](const Candidate& each) { return each.capacity == CapacityType::Spot; });
        // Spot nodes are not replaced, only deleted.
        const std::optional<LaunchPlan> plan = planner().rehouse(disruption.nodes, areAllSpot ? 0 : price);
        if (!plan) return std::nullopt;
        if (plan->nodes.empty()) return disruption;

        // To launch a machine like one that goes is only a roundabout way to delete the others.
        disruption.replacement = plan->nodes.front().offering;
        const bool isRoundabout = std::ranges::any_of(candidates, [&disruption](const Candidate& each) {
            return each.pool == disruption.replacement->pool && each.price <= disruption.replacement->price;
        });
        return isRoundabout ? std::nullopt : std::optional(disruption);
    }

    const World& m_world;
    const DisruptionTerms& m_terms;
    std::vector<Candidate> m_candidates;
    std::map<Name, int> m_spare;       ///< By pool.
    std::map<Name, Census> m_censuses; ///< By Karpenter's NodePool.
    std::optional<Planner> m_planner;
    Time m_lookAgainAt = kNever;
};

} // namespace

std::optional<Disruption> findDisruption(const World& world, const DisruptionTerms& terms, Time& lookAgainAt) {
    Consolidator consolidator(world, terms);
    lookAgainAt = std::min(lookAgainAt, consolidator.lookAgainAt());
    return consolidator.find();
}

std::optional<Disruption> confirm(const World& world, const DisruptionTerms& terms, const Disruption& earlier) {
    return Consolidator(world, terms).confirm(earlier);
}

} // namespace stowage::controllers
