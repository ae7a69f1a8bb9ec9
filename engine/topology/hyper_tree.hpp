#pragma once

#include "engine/api/hyper_node.hpp"
#include "engine/api/node.hpp"

#include <span>

namespace stowage::topology {

/// Volcano's HyperNodes, declared or discovered, under one that holds every node. Servers are indexes into the nodes
/// that it was made from.
struct HyperTree {
    struct Branch {
        Name name;
        Name shownAs; ///< For a discovered one, the value of its label.
        int tier = 1;
        Name tierName;
        int parent = -1;
        std::vector<int> servers; ///< Its own and those below it, in order.
    };

    static constexpr int kTop = 0;

    std::vector<Branch> branches;    ///< The top, then the rest by tier and name.
    std::vector<int> branchOfServer; ///< The lowest that holds it.
    Notices notices;

    const Branch& operator[](int branch) const { return branches[static_cast<std::size_t>(branch)]; }
    int size() const { return static_cast<int>(branches.size()); }
    int lowestTier() const { return (*this)[size() > 1 ? 1 : kTop].tier; }
    std::optional<int> tierNamed(Name name) const;
    /// A branch is within itself.
    bool isWithin(int branch, int ancestor) const;
    /// -1 stands for no branch, and gives the other.
    int commonAncestor(int left, int right) const;
    /// The highest of the branch and its ancestors whose tier is at most this; -1 if its own is higher.
    int ancestorUpTo(int branch, int tier) const;
};

HyperTree buildHyperTree(std::span<const api::Node* const> nodes, std::span<const api::HyperNode* const> declared,
                         const api::HyperNodeDiscovery* discovery);

} // namespace stowage::topology
