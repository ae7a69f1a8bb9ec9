#pragma once

#include "engine/api/karpenter.hpp"
#include "engine/topology/catalogue.hpp"

/// Whether a pool's machine is an instance type that a NodePool of Karpenter's allows.
namespace stowage::controllers {

/// The sets of labels that such a node could be launched with, `given` among them; none if the requirements rule it
/// out. There are several where a requirement leaves a label of the user's own a choice of values. Zones are not
/// judged.
std::vector<api::Labels> labellingsFor(const api::Node& node, const topology::Catalogue& catalogue,
                                       const api::KarpenterNodePool& nodePool, const api::Labels& given);
/// The providers' labels that the requirements name, and that are not known of this node.
std::vector<Name> unknownProviderKeys(const api::Node& node, const topology::Catalogue& catalogue,
                                      const api::KarpenterNodePool& nodePool);
bool allowsZone(const api::KarpenterNodePool& nodePool, Name zone);

} // namespace stowage::controllers
