#include "engine/live/vocabulary.hpp"

#include "engine/api/hami.hpp"
#include "engine/api/object.hpp"
#include "engine/core/text.hpp"
#include "engine/live/gpu_kinds.hpp"
#include "engine/manifest/decode/kinds.hpp"
#include "engine/manifest/document/builtin_files.hpp"
#include "engine/manifest/health/signs.hpp"
#include "engine/manifest/syntax/parsers.hpp"

#include <algorithm>
#include <deque>

#include <re2/re2.h>

namespace stowage::live {
namespace {

using manifest::Value;

const Value& table() {
    static const Value kTable =
        manifest::valueOfYaml(manifest::builtinFilesUnder("resources/public-names.yaml").at(0).text);
    return kTable;
}

const Value& gpus() {
    static const Value kTable = manifest::valueOfYaml(manifest::builtinFilesUnder("resources/gpus.yaml").at(0).text);
    return kTable;
}

const RE2& publicPattern() {
    static const RE2 kPattern = [] {
        std::string any;
        for (const Value& pattern : table()["patterns"].children()) any += (any.empty() ? "" : "|") + pattern.text();
        for (const Value& rule : gpus()["rules"].children()) any += "|" + rule["pattern"].text();
        RE2::Options options;
        options.set_longest_match(true);
        return RE2("(" + any + ")(?:$|[^0-9A-Za-z])", options);
    }();
    return kPattern;
}

struct ValueRule {
    RE2 key;
    RE2 value; ///< If its first group has a name, only that part is public.

    explicit ValueRule(const Value& rule) : key(rule["key"].text()), value(rule["value"].text()) {}
};

const std::deque<ValueRule>& valueRules() {
    static const std::deque<ValueRule> kRules(table()["values"].children().begin(), table()["values"].children().end());
    return kRules;
}

} // namespace

Vocabulary::Vocabulary() {
    for (const Value& phrases : table()["phrases"].children()) add(phrases.text());
    for (const std::string_view word : split(table()["prose"].text(), ' ')) m_prose.emplace(word);
    for (const manifest::KindVersions& kind : manifest::listModelledKinds()) {
        add(kind.name);
        for (const std::string& apiVersion : kind.apiVersions) {
            add(apiVersion);
            if (const Name group = api::groupOf(apiVersion); group.view().find('.') != std::string_view::npos)
                add(group.view());
        }
    }
    for (const std::string& name : manifest::health::publicNames()) add(name);
    for (const Value* list :
         {&gpus()["resources"], &gpus()["drivers"], &gpus()["AMD"]["modeLabels"], &gpus()["AMD"]["productLabels"]})
        for (const Value& name : list->children()) add(name.text());
    for (const Value& scheme : gpus()["sharing"].children())
        for (const char* key : {"count", "memory", "percentage", "cores"})
            // As one phrase, `nvidia.com/gpu` would cut `gpu.shared` in two.
            if (!scheme[key].text().ends_with("/gpu")) add(scheme[key].text());
    for (const std::string_view resources : {api::hami::kOtherCounts, api::hami::kOtherMeasures}) add(resources);
    add(gpus()["Ascend"]["label"].text());
    for (const Value& measure : gpus()["measures"].children()) m_measures.push_back(measure.text());
    for (const manifest::BuiltinFile& file : manifest::builtinFilesUnder("resources/machines/")) {
        const Value machine = manifest::valueOfYaml(file.text);
        m_machines.insert(machine["metadata"]["name"].text());
        for (const Value& type : machine["spec"]["instanceTypes"].children()) m_machines.insert(type.text());
    }
}

void Vocabulary::add(std::string_view phrases) {
    for (const std::string_view phrase : split(phrases, ' ')) m_phrases.emplace(phrase);
}

void Vocabulary::learn(const Value& object) {
    add(table()["ofKinds"][object["kind"].text()].text());
    add(table()["ofKinds"][api::groupOf(object["apiVersion"].text()).view()].text());
    // A Volcano Job's plugin looks for this task unless it is told of another.
    if (object["spec"]["plugins"].find("mpi")) add("master");
    // Under any domain, these two tell of the site.
    for (const Value& label : object["metadata"]["labels"].children())
        if (const std::string id = label.key().substr(label.key().find('/') + 1);
            isOneOf(id, "rack block") && object["kind"].text() == "Node" && !contains(label.key()))
            add(id);
    // What an unlisted condition or taint means goes by its name.
    for (const auto& [list, field] :
         {std::pair(&object["status"]["conditions"], "type"), {&object["spec"]["taints"], "key"}})
        for (const Value& item : object["kind"].text() == "Node" ? list->children() : std::vector<Value>())
            if (!manifest::health::meaningOf(item[field].text()).empty()) m_healthNames.insert(item[field].text());
    learnWithin(object);
}

void Vocabulary::learnWithin(const Value& value) {
    if (const std::string& apiVersion = value["apiVersion"].text(); isKnownGpuGroup(api::groupOf(apiVersion).view())) {
        add(api::groupOf(apiVersion).view());
        add(value["kind"].text());
    }
    if (const Value* values = value.find("values")) learnValue(value["key"].text(), *values);
    for (const Value& child : value.children()) {
        if (value.key() == "attributes") {
            const std::string id = child.key().substr(child.key().find('/') + 1);
            if (isOneOf(id, table()["attributes"].text())) add(id);
            learnValue(id, child["string"]);
        } else if (value.isMap()) {
            if (isOneOf(value.key(), "capacity allocatable")) learnSuspects(child.key());
            if (child.key() == "driver") learnSuspects(child.text());
            learnValue(child.key(), child);
        }
        learnWithin(child);
    }
}

/// A resource or a driver that is named like an accelerator gets a notice.
void Vocabulary::learnSuspects(std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return lower(c) < 'a' || lower(c) > 'z'; }, ' ');
    for (const std::string_view word : split(name, ' '))
        if (std::ranges::count(gpus()["suspects"].children(), lowered(word), &Value::text) > 0) add(word);
}

void Vocabulary::learnValue(const std::string& key, const Value& value) {
    if (value.isMap() || m_plainKeys.contains(key)) return;
    for (const Value& item : value.children()) learnValue(key, item);
    const std::string& text = value.text();
    bool hasRule = false;
    for (const ValueRule& rule : valueRules()) {
        if (!RE2::FullMatch(key, rule.key)) continue;
        hasRule = true;
        std::string part = text;
        const bool isPartial = !rule.value.NamedCapturingGroups().empty();
        if ((isPartial ? RE2::FullMatch(text, rule.value, &part) : RE2::FullMatch(text, rule.value)) ||
            (key.ends_with("/instance-type") && m_machines.contains(text)))
            m_phrases.insert(part);
    }
    if (!hasRule) m_plainKeys.insert(key);
}

std::size_t Vocabulary::lengthAtStartOf(std::string_view text) const {
    std::size_t longest = 0;
    for (std::size_t end = 1; end <= text.size(); ++end) {
        if (end < text.size() && isOfWord(text[end - 1]) && isOfWord(text[end])) continue;
        const auto next = m_phrases.lower_bound(text.substr(0, end));
        if (next == m_phrases.end() || !next->starts_with(text.substr(0, end))) break;
        if (next->size() == end) longest = end;
    }
    re2::StringPiece rest(text.data(), text.size()), found;
    return isOfWord(text.front()) && RE2::Consume(&rest, publicPattern(), &found) ? std::max(longest, found.size())
                                                                                  : longest;
}

bool Vocabulary::isProse(std::string_view word) const {
    return m_prose.contains(lowered(word));
}

std::string Vocabulary::meaningIn(std::string_view word, bool isOfGpuResource) const {
    std::string meaning;
    const auto carry = [&](std::string_view part) {
        if (word.find(part) != std::string_view::npos) meaning += part;
    };
    const auto holdsIt = [word](const std::string& name) { return name.find(word) != std::string::npos; };
    if (std::ranges::any_of(m_healthNames, holdsIt)) meaning = manifest::health::meaningOf(word);
    for (const char* part : {"gpu", "vfio"})
        if (meaning.find(part) == std::string::npos) carry(part);
    if (isOfGpuResource) std::ranges::for_each(m_measures, carry);
    for (const char* ending : {"memory", "host", "hostname"})
        if (word.ends_with(ending)) meaning += ending;
    return meaning;
}

} // namespace stowage::live
