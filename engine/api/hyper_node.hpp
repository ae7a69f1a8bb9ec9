#pragma once

#include "engine/api/object.hpp"

namespace stowage::api {

/// Nodes, or other HyperNodes, that are close together on the network. A lower tier is closer.
struct HyperNode : Object {
    int tier = 0;
    Name tierName;
    std::vector<Name> children;
    // A node is a member if any of these picks it.
    std::vector<Name> nodeNames;
    std::vector<std::string> nodePatterns;
    std::vector<LabelSelector> nodeSelectors;
};

/// The ConfigMap of Volcano's controllers, as far as it makes HyperNodes out of node labels.
struct HyperNodeDiscovery : Object {
    struct Topology {
        Name name;
        std::vector<Name> labels; ///< The first names the HyperNodes of tier 1.
    };
    std::vector<Topology> topologies;
};

} // namespace stowage::api
