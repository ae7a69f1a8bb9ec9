#include "engine/manifest/document/file_objects.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/decode/kinds.hpp"
#include "engine/manifest/document/kai_archive.hpp"
#include "engine/manifest/document/pieces.hpp"
#include "engine/manifest/syntax/normal_text.hpp"
#include "engine/manifest/syntax/parsers.hpp"

#include <algorithm>
#include <atomic>
#include <span>
#include <thread>
#include <unordered_set>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace stowage::manifest {
namespace {

using Form = Excerpt::Form;

/// A support bundle leaves the kind out of some lists, and tells it only by their path:
/// `cluster-resources/pods/ml.json`.
bool nameKindByPath(Value& object, Name file) {
    constexpr std::string_view kFolder = "cluster-resources/";
    const std::size_t folder = file.view().rfind(kFolder);
    if (folder == std::string_view::npos || !object.find("metadata")) return false;
    std::string plural(file.view().substr(folder + kFolder.size()));
    plural.resize(std::min(plural.size(), plural.find_first_of("/.")));
    std::erase(plural, '-');
    if (plural == "pvs" || plural == "pvcs") plural = plural == "pvs" ? "persistentvolumes" : "persistentvolumeclaims";
    for (const KindVersions& kind : listModelledKinds()) {
        const std::string own = lowered(kind.name);
        if (plural != own + (own.ends_with('s') ? "es" : "s")) continue;
        object.set("apiVersion", Value::string(kind.apiVersions.front()));
        object.set("kind", Value::string(kind.name));
        return true;
    }
    return false;
}

/// The API server's own lists, such as a PodList, give the kind once for all their items.
void inheritKind(Value& item, const Value& list) {
    const std::string& kind = list["kind"].text();
    if (kind.size() <= 4 || !item.isMap() || item.find("kind")) return;
    item.set("apiVersion", list["apiVersion"]);
    item.set("kind", Value::string(kind.substr(0, kind.size() - 4)));
}

/// Blind to the order of members, so that a generated name does not depend on how the object was saved.
std::uint64_t hashOf(const Value& value) {
    std::uint64_t hash = hashText(value.text());
    for (const Value& child : value.children())
        hash = value.isList() ? mixHash(hash, hashOf(child)) : hash + mixHash(hashText(child.key()), hashOf(child));
    return hash;
}

void generateName(Value& object) {
    const std::string name = object["metadata"]["generateName"].text() + nameSuffix(hashOf(object));
    object.member("metadata").set("name", Value::string(name));
}

/// May take the tree's content.
void take(FileObjects& objects, Value& tree, const FileOrigin& origin, const Excerpt& source) {
    if (isKaiArchive(tree)) tree = objectsOfKaiArchive(tree);
    if (isListOfObjects(tree)) {
        Value& items = tree.isList() ? tree : tree.member("items");
        if (!items.isList() && !items.isNull())
            return objects.faults.push_back(
                {Severity::Error, {origin.file, items.line()}, {}, "items: expected a list"});
        for (Value& item : items.children()) {
            inheritKind(item, tree);
            take(objects, item, origin, {source.file, source.text.substr(0, 0)});
        }
        return;
    }
    if (origin.holdsOtherData && !tree.find("apiVersion") && !(tree.find("kind") && tree.find("metadata")) &&
        !nameKindByPath(tree, origin.file))
        return;
    const Value& metadata = tree["metadata"];
    const bool isNamedHere = metadata["name"].text().empty() && !metadata["generateName"].text().empty();
    if (isNamedHere) generateName(tree);
    Decoded decoded = decodeObject(tree, origin.file);
    if (!decoded.faults.empty()) return objects.append({.faults = std::move(decoded.faults)});

    auto manifest = std::make_shared<Manifest>(Manifest{
        decoded.key, decoded.apiVersion, {origin.file, tree.line()}, decoded.object, std::move(decoded.notices)});
    manifest->source = source;
    if (source.text.empty() || isNamedHere) {
        manifest->parsed = std::make_shared<const Value>(std::exchange(tree, {}));
        manifest->source.text = source.text.substr(0, 0);
    }
    manifest->isNamedHere = isNamedHere;
    objects.manifests.push_back(std::move(manifest));
}

/// On every core. `goesOnAfter` is asked on the caller's thread, with the number that are done. False if it said no.
bool readBatches(std::size_t count, const std::function<void(std::size_t)>& read,
                 const std::function<bool(std::size_t)>& goesOnAfter) {
    // Most texts are one batch, which is not worth waking threads for.
    if (count == 1) read(0);
    if (count <= 1) return true;
    std::atomic<std::size_t> done = 0;
    tbb::task_group_context context(tbb::task_group_context::isolated);
    const auto readOne = [&, caller = std::this_thread::get_id()](std::size_t batch) {
        read(batch);
        const std::size_t soFar = ++done;
        if (std::this_thread::get_id() == caller && !goesOnAfter(soFar)) context.cancel_group_execution();
    };
    // The caller may be a task itself, and must not take up another while it waits.
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(std::size_t{0}, count, readOne, tbb::simple_partitioner(), context); });
    return !context.is_group_execution_cancelled();
}

class FileReader {
public:
    FileReader(std::string text, const FileOrigin& origin) : m_origin(origin) {
        text.reserve(text.size() + kJsonPadding);
        m_text = std::make_shared<const std::string>(std::move(text));
    }

    FileObjects read() {
        Outcome all;
        std::vector<Piece> plain;
        for (const Section& section : cutIntoSections(*m_text)) {
            if (section.items.empty()) {
                plain.push_back(section.whole);
                continue;
            }
            all.append(readPieces(std::exchange(plain, {}), nullptr));
            all.append(readList(section));
        }
        all.append(readPieces(plain, nullptr));
        for (SyntaxError& error : all.errors)
            all.objects.faults.push_back({Severity::Error, {m_origin.file, error.line}, {}, std::move(error.message)});
        std::ranges::stable_sort(all.objects.faults, {}, [](const Notice& fault) { return fault.location.line; });
        if (all.objects.faults.empty() && !m_origin.holdsOtherData && !startsLikeJson(*m_text))
            all.objects.text = m_text;
        return std::move(all.objects);
    }

private:
    struct Outcome {
        FileObjects objects;
        std::vector<SyntaxError> errors;

        void append(Outcome other) {
            objects.append(std::move(other.objects));
            errors.insert(errors.end(), other.errors.begin(), other.errors.end());
        }
    };

    Outcome readList(const Section& section) {
        // Parsing it whole has the last word, unless that would take a minute and ten times its size in memory.
        constexpr std::size_t kLargestParsedWhole = 16 << 20;
        const auto readWhole = [&] { return readPieces({&section.whole, 1}, nullptr); };
        Value list;
        std::vector<SyntaxError> errors = parseYaml(
            section.shell(), [&list](Value value, std::string_view) { list = std::move(value); }, section.whole.line);
        const bool leftSomeOut = !(list.isList() ? list : list["items"]).children().empty();
        if (errors.empty() && (!isListOfObjects(list) || leftSomeOut)) return readWhole();
        for (SyntaxError& error : errors) error.line = section.lineInFile(error.line);

        Outcome outcome = readPieces(section.items, &list);
        outcome.append({.errors = std::move(errors)});
        if (outcome.errors.empty()) return outcome;
        if (section.whole.text.size() <= kLargestParsedWhole || outcome.errors.front().lacksAnchor) return readWhole();
        // After one slip, the cuts that follow may be wrong.
        outcome.errors.resize(1);
        return outcome;
    }

    Outcome readPieces(std::span<const Piece> pieces, const Value* list) {
        constexpr std::size_t kBatch = 256;
        std::vector<Outcome> outcomes((pieces.size() + kBatch - 1) / kBatch);
        const auto readBatch = [&](std::size_t batch) {
            Value tree;
            for (const Piece& piece : pieces.subspan(batch * kBatch, std::min(kBatch, pieces.size() - batch * kBatch)))
                readPiece(piece, list, tree, outcomes[batch]);
        };
        const auto goesOnAfter = [&](std::size_t batches) {
            const Piece& reached = pieces[std::min(batches * kBatch, pieces.size() - 1)];
            return !m_origin.keepGoing || m_origin.keepGoing(static_cast<double>(reached.text.data() - m_text->data()) /
                                                             static_cast<double>(m_text->size()));
        };
        m_stopped = m_stopped || !readBatches(outcomes.size(), readBatch, goesOnAfter);
        Outcome all;
        for (Outcome& outcome : outcomes) all.append(std::move(outcome));
        return all;
    }

    void readPiece(const Piece& piece, const Value* list, Value& tree, Outcome& outcome) const {
        const auto takeTree = [&](Value& parsed, std::string_view text, Form form) {
            if (list) inheritKind(parsed, *list);
            take(outcome.objects, parsed, m_origin, {m_text, text, form});
        };
        if (piece.form == Form::Json && parseJson(piece.text, tree, piece.line))
            return takeTree(tree, piece.text, Form::Json);
        const auto takeYaml = [&](Value parsed, std::string_view text) {
            const std::string_view place = piece.text.substr(0, 0);
            if (piece.form != Form::YamlItem)
                return takeTree(parsed, list || text.empty() ? place : text, Form::YamlDocument);
            for (Value& item : parsed.children())
                takeTree(item, parsed.children().size() == 1 && !text.empty() ? text : place, Form::YamlItem);
        };
        outcome.append({.errors = parseYaml(piece.text, takeYaml, piece.line)});
    }

    const FileOrigin& m_origin;
    std::shared_ptr<const std::string> m_text;
    bool m_stopped = false;
};

} // namespace

void FileObjects::append(FileObjects other) {
    std::ranges::move(other.manifests, std::back_inserter(manifests));
    std::ranges::move(other.faults, std::back_inserter(faults));
}

void tellTwinsApart(std::vector<SourceFile>& files) {
    std::unordered_set<api::ObjectKey> taken;
    for (SourceFile& file : files) {
        for (ManifestPtr& manifest : file.manifests) {
            while (manifest->isNamedHere && !taken.insert(manifest->key).second) {
                Value tree = manifest->tree();
                const std::string name = tree["metadata"]["generateName"].text() +
                                         nameSuffix(mixHash(manifest->key.name.hash(), taken.size()));
                tree.member("metadata").set("name", Value::string(name));
                Manifest renamed = *objectsOfTree(std::move(tree), manifest->location.file).manifests.at(0);
                renamed.isNamedHere = true;
                renamed.source = manifest->source;
                manifest = std::make_shared<const Manifest>(std::move(renamed));
            }
        }
    }
}

bool isListOfObjects(const Value& tree) {
    return tree.isList() || (tree.find("items") && (!tree.find("kind") || tree["kind"].text().ends_with("List")));
}

FileObjects objectsOfText(Result<std::string> text, const FileOrigin& origin) {
    if (!text) return {.faults = {{Severity::Error, {origin.file}, {}, text.error()}}};
    return FileReader(std::move(*text), origin).read();
}

FileObjects objectsOfTree(Value tree, Name file) {
    FileObjects objects;
    take(objects, tree, {file}, {});
    return objects;
}

} // namespace stowage::manifest
