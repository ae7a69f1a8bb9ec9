#include "engine/manifest/edits/refresh.hpp"

#include "engine/api/pod.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/edits/merge.hpp"
#include "engine/manifest/syntax/parsers.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"

#include <algorithm>
#include <unordered_map>

namespace stowage::manifest {
namespace {

const Name kRecorded("stowage/recorded");

bool isStored(const Manifest& manifest) {
    if (manifest.object) return manifest.object->createdAt != 0;
    return !manifest.tree()["metadata"]["creationTimestamp"].isNull();
}

/// What a user may edit: all but the status and the API server's bookkeeping.
Value editablePart(Value object) {
    Value metadata = Value::map({{"labels", object["metadata"]["labels"]}});
    Value& annotations = metadata.set("annotations", object["metadata"]["annotations"]);
    if (annotations.isMap()) annotations.erase(kRecorded.view());
    std::erase_if(metadata.children(), [](const Value& member) { return member.children().empty(); });
    object.set("metadata", std::move(metadata));
    object.erase("status");
    return object;
}

void mark(Value& edited, const Value& recorded) {
    edited.member("metadata")
        .member("annotations")
        .set(kRecorded.view(), Value::string(toYaml(editablePart(recorded))));
}

bool isEditOfRecorded(const Manifest& manifest) {
    return manifest.object && manifest.object->annotations.find(kRecorded);
}

bool isPlacedPod(const Manifest& manifest) {
    const auto pod = api::as<api::Pod>(manifest.object);
    return pod && !pod->spec->nodeName.empty();
}

Read<ManifestPtr> merged(const Manifest& edited, const Manifest& fresh) {
    const Value now = fresh.tree();
    const Value recorded = valueOfYaml(edited.object->annotations.valueOf(kRecorded).view());
    std::vector<std::string> conflicts;
    Value result = mergeValues(recorded, editablePart(edited.tree()), now, conflicts);
    mark(result, now);
    return readValue(std::move(result), edited.location.file.view());
}

} // namespace

bool marksSnapshot(const Manifest& manifest) {
    const bool mayTell = manifest.key.kind == "Node" || manifest.key.kind == "Pod";
    return api::as<api::Snapshot>(manifest.object) || (mayTell && manifest.object && isStored(manifest));
}

bool isSnapshot(const Document& document) {
    return std::ranges::any_of(document.manifests(), [](const ManifestPtr& each) { return marksSnapshot(*each); });
}

std::optional<Time> openingTime(const Document& document) {
    const api::Scenario& scenario = document.scenario();
    if (scenario.until || !isSnapshot(document)) return scenario.until;
    return scenario.timeline.empty() ? Time{0} : scenario.timeline.back().at;
}

ManifestPtr snapshotRecordOf(const Document& document) {
    const auto found = std::ranges::find_if(document.manifests(), [](const ManifestPtr& manifest) {
        return api::as<api::Snapshot>(manifest->object) != nullptr;
    });
    return found == document.manifests().end() ? nullptr : *found;
}

void markAsEdited(const Document& document, Value& edited) {
    if (!edited.isMap() || setsTheStage(edited) || !snapshotRecordOf(document)) return;
    api::ObjectKey key = namespacedKeyOf(edited);
    ManifestPtr former = document.find(key);
    key.ns = {};
    if (!former) former = document.find(key);
    if (!former || !former->object) return;
    if (const Name* recorded = former->object->annotations.find(kRecorded))
        edited.member("metadata").member("annotations").set(kRecorded.view(), Value::string(recorded->view()));
    else if (isStored(*former))
        mark(edited, former->tree());
}

Read<Document> withEditsOf(const Document& edited, Document fresh) {
    std::unordered_map<api::ObjectKey, ManifestPtr> freshByKey(fresh.manifests().size());
    for (const ManifestPtr& manifest : fresh.manifests()) freshByKey.emplace(manifest->key, manifest);
    const ManifestPtr record = snapshotRecordOf(edited);

    std::vector<ManifestPtr> kept;
    for (const ManifestPtr& manifest : edited.manifests()) {
        if (manifest == record) continue;
        const auto found = freshByKey.find(manifest->key);
        if (isEditOfRecorded(*manifest)) {
            if (const bool isGone = found == freshByKey.end(); isGone || isPlacedPod(*found->second)) {
                fresh.addNotice({Severity::Warning, manifest->location, toString(manifest->key),
                                 fmt::format("the cluster {} it, so your edit of it was dropped",
                                             isGone ? "no longer has" : "has placed")});
                continue;
            }
            const Read<ManifestPtr> both = merged(*manifest, *found->second);
            if (!both) return tl::unexpected(both.error());
            kept.push_back(*both);
        } else if (!isStored(*manifest)) {
            // Kueue's Configuration is read from the cluster, but is no object that it stores.
            const bool wasRead = found != freshByKey.end() && !isStored(*found->second) && record &&
                                 manifest->location.file == record->location.file;
            if (!wasRead) kept.push_back(manifest);
        }
    }
    fresh.put(kept);
    return fresh;
}

} // namespace stowage::manifest
