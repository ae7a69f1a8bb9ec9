#pragma once

#include "engine/manifest/document/reader.hpp"
#include "engine/manifest/syntax/value_edits.hpp"

#include <functional>

namespace stowage::manifest {

// What a gesture does to a document. Each returns an edited copy, or the faults of what it would have written.

/// Creates or replaces an object of the input, so that it holds from the start.
Read<Document> withObject(Document document, Value object);
/// The document's Scenario, or else an empty one.
Value scenarioOf(const Document& document);
/// When an entry of its timeline is due.
Time timeOfEntry(const Value& entry);
/// As an entry's `delete` takes it.
Value referenceTo(const Value& object);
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

} // namespace stowage::manifest
