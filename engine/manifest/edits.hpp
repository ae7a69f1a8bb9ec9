#pragma once

#include "engine/manifest/reader.hpp"

#include <functional>
#include <span>

namespace stowage::manifest {

// What a gesture does to a document. Each returns an edited copy, or the faults of what it would have written.

/// Creates or replaces an object of the input, so that it holds from the start.
Read<Document> withObject(Document document, Value object);
/// The document's Scenario, or else an empty one.
Value scenarioOf(const Document& document);
/// Sets a field of the Scenario's `spec`, as setField does. A document with no Scenario gets one.
Read<Document> withScenarioField(Document document, std::string_view field, Value value);
/// Adds `{at: AT, ACTION: ARGUMENT}` to the timeline, after everything that is due by then.
Read<Document> withAction(Document document, Time at, std::string_view action, Value argument);
/// Creates or updates the objects at that time. Those that set the stage (Scenario, NodePool, Machine) hold for the
/// whole run instead.
Read<Document> withApplied(Document document, Time at, const std::vector<Value>& objects);
/// Applies `after` in place of `before`, each a workload followed by its companions. A change that `kubectl apply`
/// would refuse, or that would not reach the pods, deletes the workload first, as `kubectl replace --force` does. A
/// NodePool is rewritten instead.
Read<Document> withRevised(Document document, Time at, const std::vector<Value>& before,
                           const std::vector<Value>& after);
/// Changes the object where it was last written by that time, so the change holds from there. It may be renamed.
Read<Document> withRewritten(Document document, const api::ObjectKey& key, Time at,
                             const std::function<void(Value&)>& change);
/// As if the object had never been written, in the timeline too.
Read<Document> withoutObject(Document document, const api::ObjectKey& key);
/// Moves the Scenario's `until` on to `time`, if it has an earlier one.
Read<Document> lastingUntil(Document document, Time time);

/// The object as last written by that time, then the claim templates and the group that its pods name. Empty if the
/// document does not hold it.
std::vector<Value> objectAndCompanions(const Document& document, const api::ObjectKey& key, Time at);

/// `name`, or else the first of `name-2`, `name-3`, ... that no object of the document or its timeline has.
std::string unusedName(const Document& document, const std::string& name);
/// The field at a path such as `spec.spot.stock`, or a null value.
const Value& fieldAt(const Value& object, std::string_view path);
/// A null value removes the field, and the maps that this leaves empty.
void setField(Value& object, std::string_view path, Value value);
/// The same, for keys that may hold dots. A step into a list is an index.
void setField(Value& object, std::span<const std::string> steps, Value value);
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
