#pragma once

#include "engine/live/kubectl.hpp"

namespace stowage::live {

/// A kind that Stowage models, in the best version that the cluster serves.
struct Collection {
    std::string apiVersion;
    std::string kind;
    std::string path; ///< Empty if its API group would not say what it has.
    std::string fault;
};

Answer<std::vector<Collection>> discover(const Kubectl& kubectl);

} // namespace stowage::live
