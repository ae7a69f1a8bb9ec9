#include "engine/controllers/karpenter/planner.hpp"

#include "engine/api/names.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::NodeId;
using cluster::PodId;

class Planner {
public:
    Planner(const World& world, Sandbox sandbox, const std::set<Name>& unavailable)
        : m_world(world), m_sandbox(std::move(sandbox)) {
        for (const auto& [name, group] : world.nodeGroups)
            if (!unavailable.contains(name)) m_ordinals.emplace(name, Ordinals(world, group));
    }

    bool add(PodId pod) {
        const cluster::PodShape* shape = m_sandbox.cluster()[pod].shape.get();
        std::ranges::stable_sort(m_drafts, {}, [](const Draft& draft) { return draft.pods.size(); });
        for (Draft& draft : m_drafts) {
            if (draft.fullFor == shape && m_sandbox.cluster()[pod].claims.empty()) continue;
            if (addTo(draft, pod)) return true;
            draft.fullFor = shape;
        }
        Draft draft = newDraft();
        if (!addTo(draft, pod)) return false;
        m_drafts.push_back(std::move(draft));
        return true;
    }

    std::vector<PlannedNode> nodes() const {
        std::vector<PlannedNode> planned;
        for (const Draft& draft : m_drafts) planned.push_back({draft.candidates.front().offering, draft.pods});
        return planned;
    }

private:
    struct Candidate {
        Offering offering;
        NodeId node;
    };

    /// The machines that could hold all its pods, cheapest first.
    struct Draft {
        std::vector<Candidate> candidates;
        std::vector<PodId> pods;
        const cluster::PodShape* fullFor = nullptr;
    };

    int sizeOf(Name pool) const {
        const auto planned = m_planned.find(pool);
        return m_world.nodeGroups.at(pool).targetSize() + (planned == m_planned.end() ? 0 : planned->second);
    }

    Draft newDraft() {
        Draft draft;
        for (auto& [name, ordinals] : m_ordinals) {
            const NodeGroup& group = m_world.nodeGroups.at(name);
            if (sizeOf(name) >= group.factory->pool().maxReplicas) continue;
            for (const std::size_t zone : ordinals.zones())
                draft.candidates.push_back({{name, zone, priceOfNode(group.factory->pool(), sizeOf(name))},
                                            m_sandbox.addTemplateNode(group, ordinals.take(zone))});
        }
        std::ranges::stable_sort(draft.candidates, {},
                                 [](const Candidate& candidate) { return candidate.offering.price; });
        return draft;
    }

    bool addTo(Draft& draft, PodId pod) {
        const Name former = draft.pods.empty() ? Name() : draft.candidates.front().offering.pool;
        const PodId twin = m_sandbox.addTwin(pod);
        std::vector<Candidate> kept;
        for (const Candidate& candidate : draft.candidates) {
            const Name pool = candidate.offering.pool;
            const bool hasRoom =
                pool == former || sizeOf(pool) < m_world.nodeGroups.at(pool).factory->pool().maxReplicas;
            if (hasRoom && m_sandbox.objections(twin, candidate.node).empty()) kept.push_back(candidate);
        }
        if (kept.empty() || (!former.empty() && isReserved(draft.candidates.front()) && !isReserved(kept.front())))
            return false;
        for (const Candidate& candidate : kept) m_sandbox.placeOnFirst(m_sandbox.addTwin(pod), {&candidate.node, 1});
        --m_planned[former];
        ++m_planned[kept.front().offering.pool];
        draft.candidates = std::move(kept);
        draft.pods.push_back(pod);
        return true;
    }

    bool isReserved(const Candidate& candidate) const {
        return candidate.offering.price < m_world.nodeGroups.at(candidate.offering.pool).factory->pool().pricePerHour;
    }

    const World& m_world;
    Sandbox m_sandbox;
    std::map<Name, Ordinals> m_ordinals;
    std::map<Name, int> m_planned; ///< Drafts, by the pool that each would launch from as it stands.
    std::vector<Draft> m_drafts;
};

} // namespace

double priceOfNode(const api::NodePool& pool, int position) {
    return position < pool.reservation.nodes ? pool.pricePerHour / 10'000'000 : pool.pricePerHour;
}

void sortLargestFirst(const cluster::Cluster& cluster, std::vector<PodId>& pods) {
    std::ranges::stable_sort(pods, std::greater(), [&cluster](PodId pod) {
        const cluster::Amounts& requests = cluster[pod].shape->requests;
        return std::pair(requests[api::names::kCpu], requests[api::names::kMemory]);
    });
}

LaunchPlan planNodes(const World& world, Sandbox sandbox, std::vector<PodId> pods, const std::set<Name>& unavailable) {
    sortLargestFirst(sandbox.cluster(), pods);
    Planner planner(world, std::move(sandbox), unavailable);
    LaunchPlan plan;
    const cluster::Pod* lastUnserved = nullptr;
    for (const PodId pod : pods) {
        // Each try makes template nodes, so one that is sure to fail as the last did is not made.
        const bool isSureToFail = lastUnserved && lastUnserved->spec == world.cluster[pod].spec;
        if (!isSureToFail && planner.add(pod)) continue;
        plan.unserved.push_back(pod);
        lastUnserved = &world.cluster[pod];
    }
    plan.nodes = planner.nodes();
    return plan;
}

} // namespace stowage::controllers
