#pragma once

#include "engine/api/snapshot.hpp"
#include "engine/manifest/document/reader.hpp"

/// Telling a user's edits from what a cluster recorded, and carrying them over to a newer snapshot.
namespace stowage::manifest {

/// Whether it is Stowage's record of a snapshot, or a Node or a Pod that a cluster has stored.
bool marksSnapshot(const Manifest& manifest);
/// Whether it holds one of those.
bool isSnapshot(const Document& document);
/// When it opens, unless it is told: a snapshot as recorded, or at the last edit of its timeline. Empty for the end.
std::optional<Time> openingTime(const Document& document);
/// Null unless the document came from a live import.
ManifestPtr snapshotRecordOf(const Document& document);

/// Before `edited` takes the place of a recorded object: keeps the recorded form in its annotation `stowage/recorded`.
void markAsEdited(const Document& document, Value& edited);

/// `fresh`, with the objects that the user has added to `edited`, and with the fields that they changed in recorded
/// objects. What cannot be carried over gets a notice.
Read<Document> withEditsOf(const Document& edited, Document fresh);

} // namespace stowage::manifest
