#pragma once

#include "engine/analysis/explain/draft.hpp"
#include "engine/analysis/explain/fixes.hpp"

/// Where the input has an object's `uid`, each of these fails on any other object of that name.
namespace stowage::analysis::kubectl {

/// They touch only the fields that differ. On a recorded object they fail if one of those has changed meanwhile.
std::vector<Command> patch(const ObjectChange& change);
/// It fails if there is one already.
Command create(const Value& object);
Command remove(const api::ObjectKey& key);
/// `verb` is `cordon` or `uncordon`.
Command onNode(std::string_view verb, Name node);

/// Through the Eviction API, so that disruption budgets hold.
Command evict(const Value& pod);
/// From that node. A StatefulSet makes another of its name elsewhere.
Command waitUntilGone(const api::ObjectKey& pod, Name node, Duration patience);
/// `force` is for a pod whose node is dead.
Command deletePod(const Value& pod, bool force);
/// It does nothing to one that has found a node meanwhile.
Command deletePodIfWaiting(const api::ObjectKey& pod);

} // namespace stowage::analysis::kubectl
