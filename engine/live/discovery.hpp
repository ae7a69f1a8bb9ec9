#pragma once

#include "engine/live/kubectl.hpp"

#include <map>
#include <set>

namespace stowage::live {

/// A kind that Stowage models, in the best version that the cluster serves.
struct Collection {
    std::string apiVersion;
    std::string kind;
    std::string path; ///< Empty if its API group would not say what it has.
    std::string fault;
};

/// An API group and a kind.
using GroupKind = std::pair<std::string, std::string>;

struct ServedKinds {
    std::set<std::string, std::less<>> groups;
    std::vector<Collection> collections;
    /// The kinds that bear on GPU work and are in no collection, each with an `apiVersion`.
    std::map<GroupKind, std::string> others;

    bool reads(const GroupKind& kind) const;
};

KubectlResult<ServedKinds> discover(const Kubectl& kubectl);

} // namespace stowage::live
