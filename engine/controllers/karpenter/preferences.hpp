#pragma once

#include "engine/cluster/pod_shape.hpp"

namespace stowage::controllers {

/// The pod as Karpenter tries it, strictest first: with all that it prefers required, and then with one preference
/// fewer each time. The pod as it was written is not among them.
std::vector<cluster::PodShape> withPreferencesRequired(const cluster::PodShape& shape);

} // namespace stowage::controllers
