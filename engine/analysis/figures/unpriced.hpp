#pragma once

#include "engine/api/resources.hpp"
#include "engine/core/time.hpp"

#include <vector>

namespace stowage::controllers {
struct World;
}

namespace stowage::analysis {

/// Hardware that the bill leaves out: a pool's nodes that have no price, or one Node of the input.
struct Unpriced {
    Name name;
    bool isPool = false;
    // These two tell whether that of the same name in another run is the same hardware.
    Name machine;
    api::ResourceList allocatable;

    int nodes = 0; ///< Now.
    double nodeSeconds = 0;

    bool operator==(const Unpriced&) const = default;
};

/// All that the run has had. Unless there is none, its cost is not known.
std::vector<Unpriced> listUnpriced(const controllers::World& world);
/// `the pool h100 has nodes with no price`
std::string describe(const Unpriced& unpriced);

} // namespace stowage::analysis
