#include "engine/manifest/document/document.hpp"

#include "engine/core/left_out.hpp"
#include "engine/manifest/document/identity.hpp"
#include "engine/manifest/document/pieces.hpp"
#include "engine/manifest/document/recorded.hpp"
#include "engine/manifest/saving/revision.hpp"
#include "engine/manifest/syntax/parsers.hpp"
#include "engine/manifest/syntax/yaml_writer.hpp"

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

bool hasFewerEntries(const Value& scenario, const Value& other) {
    return std::ranges::any_of(std::array{"timeline", "expect"}, [&](const char* list) {
        return scenario["spec"][list].children().size() < other["spec"][list].children().size();
    });
}

/// A bundle lists some objects twice, a moment apart, so a status that differs does not count.
Notices replacementsAmong(const std::vector<ManifestPtr>& manifests) {
    Notices notices;
    std::unordered_map<Identity, const Manifest*> latest(manifests.size());
    for (const ManifestPtr& manifest : manifests) {
        const Manifest* former = std::exchange(latest[identityOf(*manifest)], manifest.get());
        if (former && isScenario(manifest) && hasFewerEntries(manifest->tree(), former->tree()))
            notices.push_back(
                leavingWorkOut({Severity::Warning, former->location, toString(former->key),
                                "a later Scenario replaces it, and lacks some of its timeline or its expectations"}));
        if (!former || former->key != manifest->key || haveSameContent(*former, *manifest) ||
            withoutServerFields(former->tree()) == withoutServerFields(manifest->tree()))
            continue;
        notices.push_back({Severity::Warning, manifest->location, toString(manifest->key),
                           fmt::format("it replaces a different object of its name, at {}:{}", former->location.file,
                                       former->location.line)});
    }
    return notices;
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
    if (isNamedHere) {
        Value written = tree();
        written.member("metadata").erase("name");
        return manifest::toYaml(written);
    }
    if (parsed || source.form == Excerpt::Form::Json) return manifest::toYaml(tree());
    std::optional<std::string> text(source.text.substr(source.text.starts_with("---\n") ? 4 : 0));
    if (source.form == Excerpt::Form::YamlItem) text = unindented(source.text);
    if (!text || (source.form == Excerpt::Form::YamlItem && !statesKind(*text))) return manifest::toYaml(tree());
    if (!text->ends_with('\n')) *text += '\n';
    return std::move(*text);
}

Document::Document(std::vector<SourceFile> files)
    : m_files(std::make_shared<const std::vector<SourceFile>>(std::move(files))) {
    std::vector<ManifestPtr> all;
    for (const SourceFile& file : *m_files) all.insert(all.end(), file.manifests.begin(), file.manifests.end());
    put(all);
    if (manifests().size() < all.size()) std::ranges::move(replacementsAmong(all), std::back_inserter(m_notices));
}

Document::Document(const Document&) = default;
Document::Document(Document&&) noexcept = default;
Document& Document::operator=(const Document&) = default;
Document& Document::operator=(Document&&) noexcept = default;
Document::~Document() = default;

ManifestPtr Document::find(const api::ObjectKey& key, Time at) const {
    const auto rank = [at](const ManifestPtr& manifest) {
        const Time submitAt = manifest->object ? manifest->object->timing.submitAt.value_or(Time{0}) : Time{0};
        return submitAt <= at ? submitAt : -submitAt;
    };
    ManifestPtr found;
    for (const ManifestPtr& manifest : manifests())
        if (manifest->key == key && (!found || rank(manifest) > rank(found))) found = manifest;
    return found;
}

const api::Scenario& Document::scenario() const {
    static const api::Scenario kDefaults;
    return m_scenario ? *api::as<api::Scenario>(m_scenario->object) : kDefaults;
}

Notices Document::notices() const {
    Notices all = m_notices;
    for (const ManifestPtr& manifest : manifests())
        all.insert(all.end(), manifest->notices.begin(), manifest->notices.end());
    return all;
}

void Document::put(const std::vector<ManifestPtr>& manifests) {
    // Only the newcomers are indexed: an edit puts one object among hundreds of thousands.
    constexpr std::size_t kAbsent = -1;
    std::unordered_map<Identity, std::size_t> positions(manifests.size());
    for (const ManifestPtr& manifest : manifests) positions.emplace(identityOf(*manifest), kAbsent);
    std::vector<ManifestPtr>& all = m_manifests.edit();
    if (manifests.size() == 1 && isScenario(manifests.front())) {
        if (m_scenario)
            positions.begin()->second = static_cast<std::size_t>(std::ranges::find(all, m_scenario) - all.begin());
    } else {
        for (std::size_t i = 0; i < all.size(); ++i)
            if (const auto found = positions.find(identityOf(*all[i])); found != positions.end()) found->second = i;
    }
    for (const ManifestPtr& manifest : manifests) {
        if (isScenario(manifest)) m_scenario = manifest;
        const auto position = positions.find(identityOf(*manifest));
        if (position->second == kAbsent) {
            position->second = all.size();
            all.push_back(manifest);
            continue;
        }
        ManifestPtr& replaced = all[position->second];
        if (replaced->key != manifest->key)
            addNotice({Severity::Warning, replaced->location, toString(replaced->key),
                       fmt::format("a run has one Scenario, so the later one, {}, is used", manifest->key.name)});
        replaced = manifest;
    }
}

void Document::put(const Document& other) {
    put(other.manifests());
    m_notices.insert(m_notices.end(), other.m_notices.begin(), other.m_notices.end());
}

void Document::replace(const ManifestPtr& former, ManifestPtr next) {
    if (m_scenario == former) m_scenario = next && isScenario(next) ? next : nullptr;
    std::vector<ManifestPtr>& all = m_manifests.edit();
    const auto place = std::ranges::find(all, former);
    next ? void(*place = std::move(next)) : void(all.erase(place));
}

void Document::remove(const api::ObjectKey& key) {
    if (m_scenario && m_scenario->key == key) m_scenario = nullptr;
    std::erase_if(m_manifests.edit(), [&key](const ManifestPtr& manifest) { return manifest->key == key; });
}

std::string Document::toYaml() const {
    return revisedText(files(), revisionOf(files(), *this));
}

} // namespace stowage::manifest
