#include "engine/controllers/kueue/topology_placement.hpp"

#include "engine/api/names.hpp"

namespace stowage::controllers::kueue {
namespace {

using Domain = TopologyTree::Domain;
using Domains = std::vector<Domain>;
using Kind = TopologyWish::Kind;

/// Places one pod set in the room that a tree has now.
class Placer {
public:
    Placer(TopologyTree& tree, const cluster::Cluster& cluster, const PodSet& set, int count)
        : m_tree(tree), m_wish(set.wish), m_count(count), m_fit(tree.fit(cluster, *set.shape)),
          m_sliceDepth(tree.depthOf(m_wish.sliceLevel).value_or(tree.depth())),
          m_packs(m_wish.kind == Kind::None || m_wish.kind == Kind::Unconstrained),
          m_depth(m_packs ? m_sliceDepth : tree.depthOf(m_wish.level).value_or(0)) {
        if (m_wish.sliceSize <= 1) return;
        m_sliced = m_fit.pods;
        keepWholeSlices(TopologyTree::kWhole);
    }

    /// The domains that hold the whole set, best first; with `all` unset, only the best.
    Domains homes(bool all) const {
        Domains found;
        const auto tighter = [this](Domain a, Domain b) { return std::pair(room(a), a) < std::pair(room(b), b); };
        for (std::size_t depth = m_depth;; depth = m_packs ? 0 : depth - 1) {
            const auto first = std::ssize(found);
            for (const Domain domain : m_tree.domainsAt(depth)) {
                if (room(domain) < m_count) continue;
                if (all || found.empty())
                    found.push_back(domain);
                else if (tighter(domain, found[0]))
                    found[0] = domain;
            }
            std::sort(found.begin() + first, found.end(), tighter);
            if (depth == 0 || m_wish.kind == Kind::Required || (!all && !found.empty())) return found;
        }
    }

    std::optional<std::vector<Seats>> within(Domain home) const {
        if (room(home) < m_count) return std::nullopt;
        Shares shares{{home, m_count}};
        for (std::size_t depth = m_tree.depthOf(home); depth < m_tree.depth(); ++depth) {
            if (m_packs && depth < m_sliceDepth) {
                shares = divide(descendants(home, m_sliceDepth), m_count);
                depth = m_sliceDepth - 1;
            } else {
                shares = depth < m_sliceDepth ? divideAmongAllChildren(shares) : divideEach(shares);
            }
        }
        std::ranges::sort(shares);
        std::vector<Seats> seats;
        for (const auto& [leaf, count] : shares) seats.push_back({m_tree.keyOf(leaf), static_cast<int>(count)});
        return seats;
    }

    std::string explain() const {
        if (m_tree.domainsAt(m_tree.depth()).empty())
            return fmt::format("no topology domains at level: {}",
                               m_wish.level.empty() ? api::names::kHostname : m_wish.level);
        std::int64_t most = 0;
        for (const Domain domain : m_tree.domainsAt(m_wish.kind == Kind::Required ? m_depth : 0))
            most = std::max(most, room(domain));
        const int size = m_wish.sliceSize;
        const char* unit = size > 1 ? "slice" : "pod";
        std::string text = most == 0 ? fmt::format("topology \"{}\" doesn't allow to fit any of {} {}(s)",
                                                   m_tree.name(), m_count / size, unit)
                                     : fmt::format("topology \"{}\" allows to fit only {} out of {} {}(s)",
                                                   m_tree.name(), most / size, m_count / size, unit);
        std::vector<std::string> causes;
        for (const auto& [cause, leaves] : m_fit.exclusions) {
            const bool isResource = cause != "nodeSelector" && cause != "affinity" && !cause.view().ends_with('"');
            causes.push_back(isResource ? fmt::format("resource \"{}\": {}", cause, leaves)
                                        : fmt::format("{}: {}", cause, leaves));
        }
        std::ranges::sort(causes);
        if (!causes.empty())
            text += fmt::format(". Total nodes: {}; excluded: {}", m_tree.domainsAt(m_tree.depth()).size(),
                                fmt::join(causes, ", "));
        return text;
    }

private:
    using Shares = std::vector<std::pair<Domain, std::int64_t>>;

    std::int64_t room(Domain domain) const { return (m_sliced.empty() ? m_fit.pods : m_sliced)[domain]; }

    std::int64_t keepWholeSlices(Domain domain) {
        if (m_tree.depthOf(domain) == m_sliceDepth) return m_sliced[domain] -= m_sliced[domain] % m_wish.sliceSize;
        std::int64_t sum = 0;
        for (const Domain child : m_tree.childrenOf(domain)) sum += keepWholeSlices(child);
        return m_sliced[domain] = sum;
    }

    Domains descendants(Domain home, std::size_t depth) const {
        Domains found = m_tree.domainsAt(depth);
        std::erase_if(found, [&](Domain domain) { return m_tree.ancestorOf(domain, m_tree.depthOf(home)) != home; });
        return found;
    }

    Shares divide(Domains domains, std::int64_t pods) const {
        std::erase_if(domains, [this](Domain domain) { return room(domain) == 0; });
        std::ranges::sort(domains, {}, [this](Domain d) { return std::pair(m_packs ? room(d) : -room(d), d); });
        Shares shares;
        for (auto next = domains.begin(); pods > 0; ++next) {
            Domain taker = *next;
            if (!m_packs)
                for (auto other = next; other != domains.end() && room(*other) >= pods; ++other)
                    if (room(*other) < room(taker)) taker = *other;
            shares.emplace_back(taker, std::min(pods, room(taker)));
            pods -= shares.back().second;
        }
        return shares;
    }

    Shares divideAmongAllChildren(const Shares& parents) const {
        Domains children;
        for (const auto& [parent, pods] : parents)
            std::ranges::copy(m_tree.childrenOf(parent), std::back_inserter(children));
        return divide(std::move(children), m_count);
    }

    /// Below the level of the slices, each domain keeps the pods that it was given.
    Shares divideEach(const Shares& parents) const {
        Shares shares;
        for (const auto& [parent, pods] : parents)
            std::ranges::copy(divide(m_tree.childrenOf(parent), pods), std::back_inserter(shares));
        return shares;
    }

    const TopologyTree& m_tree;
    const TopologyWish& m_wish;
    int m_count;
    const TopologyTree::Fit& m_fit;
    std::size_t m_sliceDepth;
    bool m_packs; ///< It fills the fullest domains first.
    std::size_t m_depth;
    std::vector<std::int64_t> m_sliced;
};

/// Seats the pod sets one after another, each in the room that the earlier ones leave.
class Seating {
public:
    Seating(State& state, const cluster::Cluster& cluster, const Ticket& ticket, Assignment& assignment)
        : m_state(state), m_cluster(cluster), m_sets(*ticket.sets), m_assigned(assignment.sets) {}

    std::optional<NoRoom> run(bool explain) {
        std::optional<NoRoom> failure;
        for (SetAssignment& set : m_assigned) set.seats.clear();
        for (std::size_t i = 0; i < m_sets.size() && !failure; ++i) {
            if (m_assigned[i].topologyFlavor.empty() || m_assigned[i].count == 0 || !m_assigned[i].seats.empty())
                continue;
            const std::vector<std::size_t> group = groupOf(i);
            if (!seat(group)) failure = NoRoom{group.back(), explain ? explainGroup(group) : ""};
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
        for (std::size_t i = first + 1; i < m_sets.size() && !m_sets[first].wish.group.empty(); ++i)
            if (m_sets[i].wish.group == m_sets[first].wish.group &&
                m_assigned[i].topologyFlavor == m_assigned[first].topologyFlavor)
                group.push_back(i);
        std::ranges::sort(group, {}, [this](std::size_t i) { return std::pair(m_assigned[i].count, i); });
        return group;
    }

    bool seat(const std::vector<std::size_t>& group) {
        const std::size_t before = m_occupying.size();
        for (const Domain home : placer(group.back()).homes(group.size() > 1)) {
            if (std::ranges::all_of(group, [&](std::size_t set) { return seatWithin(set, home); })) return true;
            vacate(before);
        }
        return false;
    }

    bool seatWithin(std::size_t set, Domain home) {
        auto seats = placer(set).within(home);
        if (!seats) return false;
        m_assigned[set].seats = std::move(*seats);
        if (m_sets.size() == 1) return true;
        m_state.occupy(m_sets[set], m_assigned[set], 1);
        m_occupying.push_back(set);
        return true;
    }

    /// The leader's room counts against its workers'.
    std::string explainGroup(const std::vector<std::size_t>& group) {
        if (group.size() > 1)
            if (const Domains homes = placer(group.back()).homes(false); !homes.empty()) seatWithin(group[0], homes[0]);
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

bool isLost(const State& state, const cluster::Cluster& cluster, const SetAssignment& set, const Seats& seats) {
    const auto tree = state.topologies.find(set.topologyFlavor);
    if (tree == state.topologies.end() || !tree->second.endsAtHosts() || tree->second.findLeaf(seats.leaf))
        return false;
    // A cordon takes a node out of the tree, but is no failure.
    const cluster::NodeId node = cluster.findNode(seats.leaf);
    return !node || !cluster[node].ready;
}

std::optional<std::vector<Seats>> findReplacement(TopologyTree& tree, const cluster::Cluster& cluster, PodSet set,
                                                  const SetAssignment& survivors, int count) {
    const int sliceSize = set.wish.sliceSize;
    const bool splitsSlice = count % sliceSize != 0;
    const Name level = splitsSlice ? set.wish.sliceLevel : set.wish.kind == Kind::Required ? set.wish.level : Name();
    if (splitsSlice) set.wish = {.kind = Kind::Required, .level = level};
    const Placer placer(tree, cluster, set, count);
    const auto depth = tree.depthOf(level);
    std::map<Domain, int> survivorsIn;
    for (const Seats& seats : survivors.seats)
        if (const auto leaf = tree.findLeaf(seats.leaf); leaf && depth)
            survivorsIn[tree.ancestorOf(*leaf, *depth)] += seats.count;
    for (const auto& [domain, pods] : survivorsIn)
        if (!splitsSlice || pods % sliceSize != 0) return placer.within(domain);
    const Domains homes = placer.homes(false);
    return homes.empty() ? std::nullopt : placer.within(homes[0]);
}

} // namespace

std::optional<NoRoom> findSeats(State& state, const cluster::Cluster& cluster, const Ticket& ticket,
                                Assignment& assignment, bool explain) {
    return Seating(state, cluster, ticket, assignment).run(explain);
}

bool hasLostSeats(const State& state, const cluster::Cluster& cluster, const Ticket& ticket) {
    return std::ranges::any_of(ticket.assignment.sets, [&](const SetAssignment& set) {
        return std::ranges::any_of(set.seats, [&](const Seats& seats) { return isLost(state, cluster, set, seats); });
    });
}

bool replaceLostSeats(State& state, const cluster::Cluster& cluster, Ticket& ticket) {
    Name lostLeaf;
    for (std::size_t i = 0; i < ticket.assignment.sets.size(); ++i) {
        SetAssignment& set = ticket.assignment.sets[i];
        int count = 0;
        for (const Seats& seats : set.seats) {
            if (!isLost(state, cluster, set, seats)) continue;
            if (!lostLeaf.empty() && lostLeaf != seats.leaf) return false;
            lostLeaf = seats.leaf;
            count += seats.count;
        }
        if (count == 0) continue;
        const PodSet& pods = (*ticket.sets)[i];
        const auto found = findReplacement(state.topologies.at(set.topologyFlavor), cluster, pods, set, count);
        if (!found) return false;
        state.occupy(pods, set, -1);
        std::erase_if(set.seats, [&](const Seats& seats) { return seats.leaf == lostLeaf; });
        for (const Seats& more : *found) {
            const auto same = std::ranges::find(set.seats, more.leaf, &Seats::leaf);
            if (same == set.seats.end())
                set.seats.push_back(more);
            else
                same->count += more.count;
        }
        state.occupy(pods, set, 1);
    }
    return true;
}

} // namespace stowage::controllers::kueue
