#pragma once

#include "engine/api/object.hpp"
#include "engine/api/resources.hpp"
#include "engine/api/taints.hpp"

namespace stowage::api {

struct NodeImage {
    Name name;
    std::int64_t bytes = 0;
};

struct Node : Object {
    std::vector<Taint> taints;
    bool unschedulable = false;
    bool ready = true;
    ResourceList capacity;
    ResourceList allocatable;
    std::vector<NodeImage> images; ///< One entry for each name of each image.
    std::vector<Name> declaredFeatures;
    int kubeletMinor = 0; ///< 34 of `v1.34.3`; 0 when it is not reported.
};

} // namespace stowage::api
