#pragma once

#include "engine/controllers/kai/cycle.hpp"
#include "engine/controllers/kai/failure.hpp"

namespace stowage::controllers::kai {

/// The nodes of a pool, arranged by the levels of one Topology.
class DomainTree {
public:
    struct Domain {
        std::string id;
        int level = 0; ///< The root's is 0, and the widest label's 1.
        int parent = -1;
        int end = 0; ///< The position after its last descendant.
        Sites sites;
    };

    DomainTree(const cluster::Cluster& cluster, const Room& room, std::shared_ptr<const api::kai::Topology> topology);

    /// 0 for no name, and -1 for one that it lacks.
    int levelNamed(Name name) const;
    Name labelOf(Name name) const;

    std::shared_ptr<const api::kai::Topology> object;
    cluster::Stamp epoch;
    std::vector<Domain> domains; ///< Each before its descendants.
    std::vector<int> leafOfSite; ///< -1 for a node that lacks one of the labels.
};

/// The sets of nodes in which one part of a job may go, in the order in which they are tried.
struct Domains {
    std::vector<std::pair<std::string_view, Sites>> candidates;
    std::vector<double> scores; ///< Of each site, by its domain at the preferred level; below 0 if it has none.
    Name required;
};
/// `tasks` are those of the step that belong under that part. The failure may be null.
Domains domainsFor(Cycle& cycle, const Job& job, int part, std::span<Task* const> tasks, const Sites& sites,
                   Failure* failure);

} // namespace stowage::controllers::kai
