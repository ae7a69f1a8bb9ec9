#include "engine/manifest/reader.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/archive.hpp"
#include "engine/manifest/decode/kinds.hpp"
#include "engine/manifest/parsers.hpp"
#include "engine/manifest/source_text.hpp"

#include <algorithm>
#include <filesystem>

namespace stowage::manifest {
namespace {

namespace fs = std::filesystem;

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
        std::string own(kind.name);
        for (char& c : own) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
        if (plural != own + (own.ends_with('s') ? "es" : "s")) continue;
        object.set("apiVersion", Value::string(kind.apiVersions.front()));
        object.set("kind", Value::string(kind.name));
        return true;
    }
    return false;
}

/// The objects of one file, and its faults.
struct Reading {
    std::vector<ManifestPtr> manifests;
    Notices faults;
    /// A bundle holds all sorts of YAML and JSON. What does not even claim to be an object is no fault there.
    bool skipsOtherData = false;

    void take(Value tree, Name file, const Excerpt& yaml, const Excerpt& json) {
        if (tree.isList() || (tree.find("items") && (!tree.find("kind") || tree["kind"].text().ends_with("List")))) {
            takeItems(std::move(tree), file);
            return;
        }
        if (skipsOtherData && !tree.find("apiVersion") && !(tree.find("kind") && tree.find("metadata")) &&
            !nameKindByPath(tree, file))
            return;
        Decoded decoded = decodeObject(tree, file);
        if (!decoded.faults.empty()) {
            std::ranges::move(decoded.faults, std::back_inserter(faults));
            return;
        }
        // A generated name comes from the file and line, so it is written down, or saving would change it.
        const bool isNamedHere = tree["metadata"]["name"].isNull() && !decoded.key.name.empty();
        if (isNamedHere) tree.member("metadata").set("name", Value::string(decoded.key.name.view()));
        auto manifest = std::make_shared<Manifest>(
            Manifest{decoded.key, decoded.apiVersion, {file, tree.line()}, decoded.object, std::move(decoded.notices)});
        if (!yaml.text.empty() && !isNamedHere)
            manifest->source = yaml;
        else if (!json.text.empty() && !isNamedHere)
            manifest->source = {json.file, json.text, Excerpt::Form::Json};
        else
            manifest->parsed = std::make_shared<const Value>(std::move(tree));
        manifests.push_back(std::move(manifest));
    }

    /// The API server's own lists, such as a PodList, give the kind once for all their items.
    void takeItems(Value list, Name file) {
        if (const Value& items = list["items"]; !items.isList() && !items.isNull()) {
            faults.push_back({Severity::Error, {file, items.line()}, {}, "items: expected a list"});
            return;
        }
        std::string kind = list["kind"].text();
        kind.resize(kind.size() - std::min<std::size_t>(kind.size(), 4));
        for (Value& item : (list.isList() ? list : list.member("items")).children()) {
            if (item.isMap() && !item.find("kind") && !kind.empty()) {
                item.set("apiVersion", list["apiVersion"]);
                item.set("kind", Value::string(kind));
            }
            take(std::move(item), file, {}, {});
        }
    }
};

/// For JSON that does not parse. YAML would stop at the second of several objects, not at the one with the fault.
std::vector<SyntaxError> parseEachAsYaml(std::string_view text, const ValueSink& sink) {
    if (text.find("\n---") != std::string_view::npos) return parseYaml(text, sink);
    std::vector<SyntaxError> errors;
    for (int line = 1; !text.empty();) {
        const std::string_view object = text.substr(0, std::min(text.find("}\n{"), text.size()) + 2);
        std::ranges::move(parseYaml(object, sink, line), std::back_inserter(errors));
        line += static_cast<int>(std::ranges::count(object, '\n'));
        text.remove_prefix(object.size());
    }
    return errors;
}

Reading readFileText(Result<std::string> bytes, Name file, bool skipsOtherData = false) {
    Result<std::string> normal = bytes ? normaliseText(std::move(*bytes)) : std::move(bytes);
    if (!normal) return {.faults = {{Severity::Error, {file}, {}, normal.error()}}};
    normal->reserve(normal->size() + kJsonPadding);
    const auto text = std::make_shared<const std::string>(std::move(*normal));

    const std::size_t first = text->find_first_not_of(" \t\n");
    const bool looksLikeJson = first != std::string::npos && ((*text)[first] == '{' || (*text)[first] == '[');
    if (looksLikeJson) {
        Reading reading{.skipsOtherData = skipsOtherData};
        const auto take = [&](Value tree, std::string_view part) {
            reading.take(std::move(tree), file, {}, {text, part});
        };
        if (parseJson(*text, take)) return reading;
    }
    Reading reading{.skipsOtherData = skipsOtherData};
    const auto take = [&](Value tree, std::string_view part) { reading.take(std::move(tree), file, {text, part}, {}); };
    for (SyntaxError& error : looksLikeJson ? parseEachAsYaml(*text, take) : parseYaml(*text, take))
        reading.faults.push_back({Severity::Error, {file, error.line}, {}, std::move(error.message)});
    std::ranges::stable_sort(reading.faults, {}, [](const Notice& fault) { return fault.location.line; });
    return reading;
}

Name nameOf(const std::string& path) {
    return Name(path == "-" ? "<stdin>" : path);
}

bool isManifestFile(fs::path path) {
    if (path.extension() == ".gz") path.replace_extension();
    return isOneOf(path.extension().string(), ".yaml .yml .json .YAML .YML .JSON");
}

Result<std::vector<std::string>> manifestFilesUnder(const std::string& folder) {
    std::vector<std::string> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        std::error_code brokenLink;
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file(brokenLink) && isManifestFile(entry->path()))
            files.push_back(entry->path().string());
    }
    if (error) return failure("cannot list it: " + error.message());
    if (files.empty()) return failure("this folder has no .yaml, .yml or .json file");
    std::ranges::sort(files);
    return files;
}

bool isHidden(const fs::path& path) {
    return std::any_of(path.begin(), path.end(), [](const fs::path& part) {
        return part.string().starts_with('.') && part != "." && part != "..";
    });
}

/// In order of path, as a folder is read.
Result<std::map<std::string, Reading>> readEachInArchive(std::string_view bytes, Name archive) {
    std::map<std::string, Reading> readings;
    const Result<void> done = readArchive(
        bytes, [](const std::string& path) { return isManifestFile(path) && !isHidden(path); },
        [&](const std::string& path, Result<std::string> text) {
            readings[path] = readFileText(std::move(text), Name(fmt::format("{}/{}", archive, path)), true);
        });
    if (!done) return failure(done.error());
    return readings;
}

} // namespace

Read<Document> readPaths(const std::vector<std::string>& paths, const ReadOptions& options) {
    Document document;
    Reading all;
    const auto add = [&](Reading reading, bool mustBeWhole) {
        std::ranges::move(reading.manifests, std::back_inserter(all.manifests));
        for (Notice& fault : reading.faults) {
            if (mustBeWhole)
                all.faults.push_back(std::move(fault));
            else
                document.addNotice(std::move(fault));
        }
    };
    const auto readNamed = [&](const std::string& path) {
        Result<std::string> bytes = readBytes(path);
        if (!bytes || !isArchive(*bytes)) return add(readFileText(std::move(bytes), nameOf(path)), true);
        auto readings = readEachInArchive(*bytes, nameOf(path));
        if (!readings) return all.faults.push_back({Severity::Error, {nameOf(path)}, {}, readings.error()});
        for (auto& [name, reading] : *readings) add(std::move(reading), options.strict);
    };
    for (const std::string& path : paths) {
        const std::size_t before = all.manifests.size();
        if (std::error_code missing; !fs::is_directory(path, missing))
            readNamed(path);
        else if (const auto files = manifestFilesUnder(path))
            for (const std::string& file : *files) add(readFileText(readBytes(file), nameOf(file)), options.strict);
        else
            all.faults.push_back({Severity::Error, {Name(path)}, {}, files.error()});
        // A failed export leaves an empty file.
        if (all.manifests.size() == before)
            document.addNotice({Severity::Warning, {nameOf(path)}, {}, "it holds no objects"});
    }
    if (!all.faults.empty()) return tl::unexpected(std::move(all.faults));
    document.put(all.manifests);
    return document;
}

Read<Document> readText(std::string text, std::string_view name) {
    Reading reading = readFileText(std::move(text), Name(name));
    if (!reading.faults.empty()) return tl::unexpected(std::move(reading.faults));
    Document document;
    document.put(reading.manifests);
    return document;
}

Read<ManifestPtr> readValue(Value object, std::string_view name) {
    Reading reading;
    reading.take(std::move(object), Name(name), {}, {});
    if (reading.faults.empty() && reading.manifests.size() != 1)
        reading.faults.push_back({Severity::Error, {Name(name)}, {}, "expected one object, not a list"});
    if (!reading.faults.empty()) return tl::unexpected(std::move(reading.faults));
    return reading.manifests.front();
}

} // namespace stowage::manifest
