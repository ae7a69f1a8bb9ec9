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

/// Reads the tiers from whichever provider's labels the nodes carry. A node that lacks a tier hangs under the nearest
/// one that it has. `ownersLevels` are the label keys of a topology in the input, widest first, and are preferred.
/// HyperNodes come before both: the lowest that holds a node is its rack, and the next its block.
Site describeSite(std::span<const api::Node* const> nodes, std::span<const Name> ownersLevels = {},
                  const HyperTree* hyperNodes = nullptr);

} // namespace stowage::topology
