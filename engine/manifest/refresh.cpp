#include "engine/manifest/refresh.hpp"

#include "engine/api/pod.hpp"
#include "engine/manifest/edits.hpp"
#include "engine/manifest/parsers.hpp"
#include "engine/manifest/yaml_writer.hpp"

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

bool areNamedAlike(const Value& left, const Value& right) {
    const auto name = [](const Value& item) { return item["name"].text(); };
    return left.isList() && right.isList() && std::ranges::equal(left.children(), right.children(), {}, name, name);
}

/// Makes in `fresh` the change that led from `recorded` to `edited`.
void carryOver(const Value& recorded, const Value& edited, Value& fresh) {
    if (recorded == edited) return;
    if (areNamedAlike(recorded, edited) && areNamedAlike(recorded, fresh)) {
        for (std::size_t i = 0; i < fresh.children().size(); ++i) {
            Value item = fresh.children()[i];
            carryOver(recorded.children()[i], edited.children()[i], item);
            fresh.children()[i] = std::move(item);
        }
    } else if (edited.isMap() && fresh.isMap()) {
        for (const Value& member : recorded.children())
            if (!edited.find(member.key())) fresh.erase(member.key());
        for (const Value& member : edited.children()) {
            if (recorded[member.key()] == member) continue;
            Value merged = fresh[member.key()];
            carryOver(recorded[member.key()], member, merged);
            fresh.set(member.key(), std::move(merged));
        }
    } else {
        fresh = edited;
    }
}

/// What is made in the window has a source in brackets, such as `(fix)`, until it is read from a file again.
bool isEditOfRecorded(const Manifest& manifest, const ManifestPtr& record) {
    if (!manifest.object) return false;
    const Name file = manifest.location.file;
    return manifest.object->annotations.find(kRecorded) ||
           (isStored(manifest) && file.view().starts_with('(') && record && file != record->location.file);
}

bool isPlacedPod(const Manifest& manifest) {
    const auto pod = api::as<api::Pod>(manifest.object);
    return pod && !pod->spec->nodeName.empty();
}

Read<ManifestPtr> merged(const Manifest& edited, const Manifest& fresh) {
    const Value now = fresh.tree();
    // With no recorded form, all in which it differs is taken for the user's.
    Value recorded = editablePart(now), own = editablePart(edited.tree()), result = now;
    if (const Name* text = edited.object->annotations.find(kRecorded))
        parseYaml(text->view(), [&recorded](Value value, std::string_view) { recorded = std::move(value); });
    // Labels or annotations that are absent on one side are merged one by one all the same.
    for (const char* map : {"labels", "annotations"})
        if (recorded["metadata"].find(map) && !own["metadata"].find(map)) own.member("metadata").set(map, Value::map());
    carryOver(recorded, own, result);
    mark(result, now);
    return readValue(std::move(result), edited.location.file.view());
}

} // namespace

bool isSnapshot(const Document& document) {
    return std::ranges::any_of(document.manifests(), [](const ManifestPtr& manifest) {
        const bool mayTell = manifest->key.kind == "Node" || manifest->key.kind == "Pod";
        return api::as<api::Snapshot>(manifest->object) || (mayTell && manifest->object && isStored(*manifest));
    });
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
        if (isEditOfRecorded(*manifest, record)) {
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
