#include "engine/manifest/document/reader.hpp"

#include "engine/manifest/document/file_objects.hpp"
#include "engine/manifest/syntax/normal_text.hpp"

namespace stowage::manifest {

Read<Document> readText(std::string text, std::string_view name) {
    FileObjects objects = objectsOfText(normaliseText(text), {Name(name)});
    if (!objects.faults.empty()) return tl::unexpected(std::move(objects.faults));
    std::vector<SourceFile> read{{objects.text, std::move(objects.manifests)}};
    tellTwinsApart(read);
    return Document(std::move(read));
}

Read<ManifestPtr> readValue(Value object, std::string_view name) {
    FileObjects objects = objectsOfTree(std::move(object), Name(name));
    if (objects.faults.empty() && objects.manifests.size() != 1)
        objects.faults.push_back({Severity::Error, {Name(name)}, {}, "expected one object, not a list"});
    if (!objects.faults.empty()) return tl::unexpected(std::move(objects.faults));
    return objects.manifests.front();
}

} // namespace stowage::manifest
