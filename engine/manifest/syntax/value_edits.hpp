#pragma once

#include "engine/api/object.hpp"
#include "engine/manifest/syntax/value.hpp"

#include <span>

namespace stowage::manifest {

// Reading and changing the tree of one object.

/// The field at a path such as `spec.spot.stock`, or a null value.
const Value& fieldAt(const Value& object, std::string_view path);
/// A null value removes the field, and the maps that this leaves empty.
void setField(Value& object, std::string_view path, Value value);
/// The same, for keys that may hold dots. A step into a list is an index.
void setField(Value& object, std::span<const std::string> steps, Value value);
/// The items of a list member, which may be absent.
std::span<Value> itemsOf(Value& map, std::string_view key);
/// Replaces every string that is exactly `from`, so that labels and references follow the name.
void rename(Value& object, const std::string& from, const std::string& to);

/// A Scenario, a NodePool or a Machine.
bool setsTheStage(const Value& object);
/// Stowage's NodePool, not Karpenter's.
bool isPool(const Value& object);
/// The identity of an object that has a namespace.
api::ObjectKey namespacedKeyOf(const Value& object);
/// Every pod spec inside an object, whatever its kind.
std::vector<Value*> podSpecsOf(Value& object);
/// Keeps the object's pods on nodes that have all these labels.
void constrainToLabels(Value& object, const api::Labels& labels);
/// Keeps the object's pods on the nodes of those names, whatever their labels.
void constrainToNodes(Value& object, const std::vector<Name>& nodes);

} // namespace stowage::manifest
