#pragma once

#include "engine/api/object.hpp"

namespace stowage::simulation {

/// Takes out the nodes that a NodePool's `stowage/replaces` names, with their slices. What ran on them is scheduled
/// anew, ahead of what was waiting at its priority.
void removeReplacedNodes(std::vector<api::ObjectPtr>& objects, Notices& notices);
/// Makes the nodes that a NodePool's `stowage/adopts` names the first of its own.
void handOverAdoptedNodes(std::vector<api::ObjectPtr>& objects, Notices& notices);

} // namespace stowage::simulation
