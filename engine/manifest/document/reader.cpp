#include "engine/manifest/document/reader.hpp"

#include "engine/core/left_out.hpp"
#include "engine/manifest/archive.hpp"
#include "engine/manifest/document/reading.hpp"
#include "engine/manifest/folder.hpp"
#include "engine/manifest/source_text.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

namespace stowage::manifest {
namespace {

namespace fs = std::filesystem;

Name nameOf(const std::string& path) {
    return Name(path == "-" ? "<stdin>" : path);
}

/// A failed export leaves an empty file. One that has only comments was meant to hold nothing.
bool isBlank(std::string_view text) {
    return text.find_first_not_of(" \t\r\n") == text.npos;
}

Notice emptinessOf(Name file) {
    return leavingWorkOut({Severity::Warning, {file}, {}, "it holds no objects"});
}

/// In order of path, as a folder is read.
Result<std::map<std::string, Reading>> readEachInArchive(std::string_view bytes, Name archive,
                                                         const ReadOptions& options, Document& document) {
    std::map<std::string, Reading> readings;
    const Result<void> done = readArchive(
        bytes, [](const std::string& path) { return isManifestFile(path) && !isHidden(path); },
        [&](const std::string& path, const Result<std::string>& entry) {
            const Name file(fmt::format("{}/{}", archive, path));
            if (entry && isBlank(*entry) && !isOfBundle(path)) document.addNotice(emptinessOf(file));
            readings[path] = readFileText(entry.and_then(normaliseText), {file, true, options.keepGoing});
        });
    if (!done) return failure(done.error());
    return readings;
}

} // namespace

Read<Document> readPaths(const std::vector<std::string>& paths, const ReadOptions& given) {
    bool isStopped = false;
    const ReadOptions options{given.strict, [&](double share) {
                                  isStopped = isStopped || (given.keepGoing && !given.keepGoing(share));
                                  return !isStopped;
                              }};
    Document document;
    Reading all;
    std::vector<SourceFile> read;
    const auto add = [&](Reading reading, bool mustBeWhole) {
        if (!mustBeWhole)
            for (Notice& fault : std::exchange(reading.faults, {}))
                document.addNotice(leavingWorkOut(std::move(fault)));
        read.push_back({reading.text, reading.manifests});
        all.append(std::move(reading));
    };
    const auto readFile = [&](const std::string& path, bool mustBeWhole, bool isInBundle) {
        const Origin origin{nameOf(path), isInBundle, options.keepGoing};
        Result<FileContent> content = readContent(path);
        if (!content) return add(readFileText(failure(content.error()), origin), mustBeWhole);
        if (isBlank(content->bytes) && !isInBundle) return document.addNotice(emptinessOf(origin.file));
        if (!content->isArchive) return add(readFileText(std::move(content->bytes), origin), mustBeWhole);
        auto readings = readEachInArchive(content->bytes, origin.file, options, document);
        if (!readings) return add(readFileText(failure(readings.error()), origin), mustBeWhole);
        for (auto& [name, reading] : *readings) add(std::move(reading), options.strict);
    };
    const auto readFolder = [&](const Listing& listing) {
        add({.faults = listing.faults}, options.strict);
        const bool isInBundle = std::ranges::any_of(listing.files, isOfBundle);
        for (const std::string& file : listing.files) readFile(file, options.strict, isInBundle);
    };
    for (const std::string& path : paths) {
        const std::size_t before = all.manifests.size();
        if (std::error_code missing; !fs::is_directory(path, missing))
            readFile(path, true, false);
        else if (const auto files = manifestFilesUnder(path))
            readFolder(*files);
        else
            all.faults.push_back({Severity::Error, {Name(path)}, {}, files.error()});
        if (isStopped) return tl::unexpected(Notices{{Severity::Error, {nameOf(path)}, {}, "reading it was stopped"}});
        if (all.manifests.size() == before) document.addNotice(emptinessOf(nameOf(path)));
    }
    if (!all.faults.empty()) return tl::unexpected(std::move(all.faults));
    tellTwinsApart(read);
    Document whole(std::move(read));
    for (Notice& notice : document.notices()) whole.addNotice(std::move(notice));
    return whole;
}

Read<Document> readText(std::string text, std::string_view name) {
    Reading reading = readFileText(normaliseText(text), {Name(name)});
    if (!reading.faults.empty()) return tl::unexpected(std::move(reading.faults));
    std::vector<SourceFile> read{{reading.text, std::move(reading.manifests)}};
    tellTwinsApart(read);
    return Document(std::move(read));
}

Read<ManifestPtr> readValue(Value object, std::string_view name) {
    Reading reading = readTree(std::move(object), Name(name));
    if (reading.faults.empty() && reading.manifests.size() != 1)
        reading.faults.push_back({Severity::Error, {Name(name)}, {}, "expected one object, not a list"});
    if (!reading.faults.empty()) return tl::unexpected(std::move(reading.faults));
    return reading.manifests.front();
}

} // namespace stowage::manifest
