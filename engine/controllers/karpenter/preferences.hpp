#pragma once

#include "engine/cluster/pod_shape.hpp"

namespace stowage::controllers {

/// The pod as Karpenter tries it, strictest first: with each required node selector term in turn and all that it
/// prefers required, and then with the last term and one preference fewer each time.
std::vector<cluster::PodShape> withPreferencesRequired(cluster::PodShape shape);
bool hasPreferences(cluster::PodShape shape);

} // namespace stowage::controllers
