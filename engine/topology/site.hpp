#pragma once

#include "engine/api/node.hpp"

#include <span>

namespace stowage::topology {

enum class Tier : std::uint8_t { Cluster, Zone, Block, Rack };

struct HyperTree;

/// The nodes that share the value of one label, within their parent.
struct Domain {
    Tier tier = Tier::Cluster;
    Name labelKey; ///< Empty for the cluster.
    Name name;     ///< The label's value.
    int parent = -1;
    std::vector<int> children; ///< In natural order of name.
    std::vector<int> servers;  ///< Those that hang directly here, in natural order of name.
    bool isNvLinkDomain = false;
    bool isLabelled = true; ///< False for a declared HyperNode, whose nodes need not carry that label.
};

/// The tree from the cluster down to its racks. Servers are indexes into the nodes that it was made from.
struct Site {
    std::vector<Domain> domains; ///< The first is the cluster, and a parent comes before its children.
    std::vector<int> domainOfServer;
    std::vector<Name> nvLinkDomainOfServer; ///< Empty where NVLink does not leave the server.
    std::vector<api::ObjectPtr> sources;    ///< What it was made from besides the nodes, for whoever keeps it.
};

} // namespace stowage::topology
