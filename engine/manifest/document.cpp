#include "engine/manifest/document.hpp"

#include "engine/manifest/parsers.hpp"
#include "engine/manifest/pieces.hpp"
#include "engine/manifest/yaml_writer.hpp"

#include <algorithm>
#include <unordered_map>

namespace stowage::manifest {
namespace {

bool isScenario(const ManifestPtr& manifest) {
    return manifest->key.kind == "Scenario" && manifest->key.group == "stowage";
}

bool statesKind(std::string_view yaml) {
    return yaml.starts_with("kind:") || yaml.find("\nkind:") != std::string_view::npos;
}

} // namespace

Value Manifest::tree() const {
    if (parsed) return *parsed;
    Value found;
    if (source.form == Excerpt::Form::Json)
        parseJson(source.text, found, location.line);
    else
        parseYaml(source.text, [&found](Value value, std::string_view) { found = std::move(value); });
    if (source.form == Excerpt::Form::YamlItem) found = Value(std::move(found.children().at(0)));
    if (found.find("kind")) return found;
    Value named =
        Value::map({{"apiVersion", Value::string(apiVersion.view())}, {"kind", Value::string(key.kind.view())}});
    found.erase("apiVersion");
    found.children().insert(found.children().begin(), named.children().begin(), named.children().end());
    return found;
}

std::string Manifest::toYaml() const {
    if (parsed || source.form == Excerpt::Form::Json) return manifest::toYaml(tree());
    std::optional<std::string> text(source.text.substr(source.text.starts_with("---\n") ? 4 : 0));
    if (source.form == Excerpt::Form::YamlItem) text = unindented(source.text);
    if (!text || (source.form == Excerpt::Form::YamlItem && !statesKind(*text))) return manifest::toYaml(tree());
    if (!text->ends_with('\n')) *text += '\n';
    return std::move(*text);
}

ManifestPtr Document::find(const api::ObjectKey& key, Time) const {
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
    // Only the newcomers are indexed: an edit puts one object among hundreds of thousands.
    constexpr std::size_t kAbsent = -1;
    std::unordered_map<api::ObjectKey, std::size_t> positions(manifests.size());
    for (const ManifestPtr& manifest : manifests) positions.emplace(identity(manifest), kAbsent);
    for (std::size_t i = 0; i < m_manifests.size(); ++i)
        if (const auto found = positions.find(identity(m_manifests[i])); found != positions.end()) found->second = i;
    for (const ManifestPtr& manifest : manifests) {
        if (isScenario(manifest)) m_scenario = manifest;
        const auto position = positions.find(identity(manifest));
        if (position->second == kAbsent) {
            position->second = m_manifests.size();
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
    printYaml(*this, [&text](std::string_view part, double) {
        text += part;
        return true;
    });
    return text;
}

} // namespace stowage::manifest
