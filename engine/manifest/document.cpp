#include "engine/manifest/document.hpp"

#include "engine/manifest/parsers.hpp"
#include "engine/manifest/yaml_writer.hpp"

#include <algorithm>
#include <unordered_map>

namespace stowage::manifest {
namespace {

bool isScenario(const ManifestPtr& manifest) {
    return manifest->key.kind == "Scenario" && manifest->key.group == "stowage";
}

} // namespace

Value Manifest::tree() const {
    if (parsed) return *parsed;
    Value found;
    const ValueSink keep = [&found](Value value, std::string_view) { found = std::move(value); };
    if (source.form == Excerpt::Form::Json)
        parseJson(source.text, keep, location.line);
    else
        parseYaml(source.text, keep);
    return found;
}

std::string Manifest::toYaml() const {
    if (parsed || source.form != Excerpt::Form::YamlDocument) return manifest::toYaml(tree());
    std::string text(source.text.substr(source.text.starts_with("---\n") ? 4 : 0));
    if (!text.ends_with('\n')) text += '\n';
    return text;
}

ManifestPtr Document::find(const api::ObjectKey& key) const {
    const auto found = std::ranges::find(m_manifests, key, &Manifest::key);
    return found == m_manifests.end() ? nullptr : *found;
}

const api::Scenario& Document::scenario() const {
    static const api::Scenario kDefaults;
    return m_scenario ? *api::as<api::Scenario>(m_scenario->object) : kDefaults;
}

Notices Document::notices() const {
    Notices all = m_notices;
    for (const ManifestPtr& manifest : m_manifests)
        all.insert(all.end(), manifest->notices.begin(), manifest->notices.end());
    return all;
}

void Document::put(const std::vector<ManifestPtr>& manifests) {
    const auto identity = [](const ManifestPtr& manifest) {
        api::ObjectKey key = manifest->key;
        if (isScenario(manifest)) key.name = {};
        return key;
    };
    std::unordered_map<api::ObjectKey, std::size_t> positions(m_manifests.size() + manifests.size());
    for (std::size_t i = 0; i < m_manifests.size(); ++i) positions.emplace(identity(m_manifests[i]), i);
    for (const ManifestPtr& manifest : manifests) {
        if (isScenario(manifest)) m_scenario = manifest;
        const auto [position, isNew] = positions.emplace(identity(manifest), m_manifests.size());
        if (isNew) {
            m_manifests.push_back(manifest);
            continue;
        }
        ManifestPtr& replaced = m_manifests[position->second];
        if (replaced->key != manifest->key)
            addNotice({Severity::Warning, replaced->location, toString(replaced->key),
                       fmt::format("a run has one Scenario, so the later one, {}, is used", manifest->key.name)});
        replaced = manifest;
    }
}

void Document::put(const Document& other) {
    put(other.m_manifests);
    m_notices.insert(m_notices.end(), other.m_notices.begin(), other.m_notices.end());
}

void Document::remove(const api::ObjectKey& key) {
    if (m_scenario && m_scenario->key == key) m_scenario = nullptr;
    std::erase_if(m_manifests, [&key](const ManifestPtr& manifest) { return manifest->key == key; });
}

std::string Document::toYaml() const {
    std::string text;
    for (const ManifestPtr& manifest : m_manifests) {
        const std::string document = manifest->toYaml();
        if (!text.empty() && !document.starts_with("---")) text += "---\n";
        text += document;
    }
    return text;
}

} // namespace stowage::manifest
