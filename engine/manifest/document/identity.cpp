#include "engine/manifest/document/identity.hpp"

#include "engine/manifest/decode/kind_table.hpp"

namespace stowage::manifest {

Identity identityOf(const Manifest& manifest) {
    const api::ObjectKey& key = manifest.key;
    if (!manifest.object)
        return {key, key.name.empty() ? mixHash(manifest.location.file.hash(), manifest.location.line) : 0};
    if (key.kind == "Scenario") return {{key.group, key.kind}};
    const std::optional<Time> submitAt = manifest.object->timing.submitAt;
    return {key, submitAt && runsToCompletion(key) ? static_cast<std::uint64_t>(submitAt->count()) : 0};
}

bool runsToCompletion(const api::ObjectKey& key) {
    return hasLife(key, Kind::Work::Life::Ends);
}

bool haveSameContent(const Manifest& one, const Manifest& other) {
    if (&one == &other || (!one.source.text.empty() && one.source.text == other.source.text)) return true;
    return one.tree() == other.tree();
}

std::unordered_map<Identity, ManifestPtr> byIdentity(const Document& document) {
    std::unordered_map<Identity, ManifestPtr> found(document.manifests().size());
    for (const ManifestPtr& manifest : document.manifests()) found.emplace(identityOf(*manifest), manifest);
    return found;
}

} // namespace stowage::manifest
