#include "engine/files/source_text.hpp"
#include "engine/manifest/document/reader.hpp"
#include "tests/fuzz/target.hpp"

#include <algorithm>

void fuzz(std::string_view input) {
    using namespace stowage::manifest;
    const stowage::Result<std::string> text = stowage::files::decodeText(input);
    if (!text) return;
    const Read<Document> document = readText(*text, "a.yaml");
    if (!document) return demand(!document.error().empty(), "a refusal names a fault");

    const Read<Document> saved = readText(document->toYaml(), "saved.yaml");
    demand(saved.has_value(), "what was read and saved opens");
    const auto isSame = [](const ManifestPtr& a, const ManifestPtr& b) { return a->key == b->key; };
    demand(std::ranges::equal(document->manifests(), saved->manifests(), isSame), "saving keeps every object");
}
