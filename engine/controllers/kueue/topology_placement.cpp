#include "engine/controllers/kueue/topology_placement.hpp"

#include "engine/controllers/kueue/placer.hpp"

namespace stowage::controllers::kueue {
namespace {

using Domain = TopologyTree::Domain;
using Domains = std::vector<Domain>;

/// Seats the pod sets one after another, each in the room that the earlier ones leave.
class DomainChoice {
public:
    DomainChoice(State& state, const cluster::Cluster& cluster, const Workload& wl, Assignment& assignment)
        : m_state(state), m_cluster(cluster), m_sets(*wl.sets), m_assigned(assignment.sets) {}

    std::optional<NoRoom> run(bool explain) {
        std::optional<NoRoom> failure;
        for (SetAssignment& set : m_assigned) set.domains.clear();
        for (std::size_t i = 0; i < m_sets.size() && !failure; ++i) {
            if (m_assigned[i].topologyFlavor.empty() || m_assigned[i].count == 0 || !m_assigned[i].domains.empty())
                continue;
            const std::vector<std::size_t> group = groupOf(i);
            if (!assign(group)) failure = NoRoom{group.back(), explain ? explainGroup(group) : ""};
        }
        vacate(0);
        return failure;
    }

private:
    Placer placer(std::size_t set) const {
        return {m_state.topologies.at(m_assigned[set].topologyFlavor), m_cluster, m_sets[set], m_assigned[set].count};
    }

    /// The sets that share a domain with this one, the largest last.
    std::vector<std::size_t> groupOf(std::size_t first) const {
        std::vector group{first};
        for (std::size_t i = first + 1; i < m_sets.size() && !m_sets[first].topology.group.empty(); ++i)
            if (m_sets[i].topology.group == m_sets[first].topology.group &&
                m_assigned[i].topologyFlavor == m_assigned[first].topologyFlavor)
                group.push_back(i);
        std::ranges::sort(group, {}, [this](std::size_t i) { return std::pair(m_assigned[i].count, i); });
        return group;
    }

    bool assign(const std::vector<std::size_t>& group) {
        const std::size_t before = m_occupying.size();
        for (const Domain home : placer(group.back()).homes(group.size() > 1)) {
            if (std::ranges::all_of(group, [&](std::size_t set) { return assignWithin(set, home); })) return true;
            vacate(before);
        }
        return false;
    }

    bool assignWithin(std::size_t set, Domain home) {
        auto domains = placer(set).within(home);
        if (!domains) return false;
        m_assigned[set].domains = std::move(*domains);
        if (m_sets.size() == 1) return true;
        m_state.occupy(m_sets[set], m_assigned[set], 1);
        m_occupying.push_back(set);
        return true;
    }

    /// The leader's room counts against its workers'.
    std::string explainGroup(const std::vector<std::size_t>& group) {
        if (group.size() > 1)
            if (const Domains homes = placer(group.back()).homes(false); !homes.empty())
                assignWithin(group[0], homes[0]);
        return placer(group.back()).explain();
    }

    void vacate(std::size_t keep) {
        for (; m_occupying.size() > keep; m_occupying.pop_back())
            m_state.occupy(m_sets[m_occupying.back()], m_assigned[m_occupying.back()], -1);
    }

    State& m_state;
    const cluster::Cluster& m_cluster;
    const std::vector<PodSet>& m_sets;
    std::vector<SetAssignment>& m_assigned;
    std::vector<std::size_t> m_occupying;
};

} // namespace

std::optional<NoRoom> assignDomains(State& state, const cluster::Cluster& cluster, const Workload& wl,
                                    Assignment& assignment, bool explain) {
    return DomainChoice(state, cluster, wl, assignment).run(explain);
}

} // namespace stowage::controllers::kueue
