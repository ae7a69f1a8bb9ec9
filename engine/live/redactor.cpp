#include "engine/live/redactor.hpp"

#include "engine/core/text.hpp"
#include "engine/live/renamed_patterns.hpp"
#include "engine/live/renamed_selectors.hpp"
#include "engine/manifest/decode/kept_part.hpp"
#include "engine/manifest/syntax/json_text.hpp"

namespace stowage::live {
namespace {

using manifest::Use;
using manifest::Value;

bool isSlice(const Value& object) {
    return object["kind"].text() == "ResourceSlice";
}

/// The decoders say which texts are names, and which are upstream's own terms. Each step takes every object in turn.
class Redactor {
public:
    void learn(const Value& object) {
        m_vocabulary.learn(object);
        noteResources(object);
        if (isOneOf(object["kind"].text(), "StatefulSet LeaderWorkerSet Job"))
            m_pseudonyms.noteWorkload(object["metadata"]["name"].text());
        if (object["kind"].text() != "Node") return;
        m_nodes.insert(object["metadata"]["name"].text());
        for (const Value& label : object["metadata"]["labels"].children())
            if (label.key().find("pool") != std::string::npos || label.key().find("nodegroup") != std::string::npos)
                m_pools.insert(label.text());
    }

    void noteWords(const Value& object) {
        for (const char* key : {"name", "namespace"}) m_pseudonyms.orderAround(object["metadata"][key].text());
        manifest::keptPart(object, {[this](std::string_view text, Use use) {
                               if (use == Use::Selector) m_selectors.note(text);
                               if (use == Use::NodePattern || use == Use::PoolPattern)
                                   return withWordsRenamed(text, m_pseudonyms);
                               return rewritten(text, use);
                           }});
    }

    void assign() { m_pseudonyms.assign(); }

    void checkSelectors(const Value& slice) { m_selectors.check(slice, renamed(slice)); }

    Value redacted(const Value& object) {
        Value result = renamed(object);
        if (isSlice(object)) m_selectors.addVerdicts(object, result);
        if (object["kind"].text() == "Configuration") completePrefixes(object, result);
        return result;
    }

private:
    void noteResources(const Value& value) {
        for (const Value& child : value.children()) {
            if (value.key() == "requests" || value.key() == "limits") m_resources.insert(child.key());
            noteResources(child);
        }
    }

    std::string rewritten(std::string_view text, Use use) {
        switch (use) {
        case Use::Fragment: return "omitted";
        case Use::Message: return m_pseudonyms.renameInMessage(text);
        case Use::Selector: return m_selectors.rename(text);
        case Use::NodePattern: return renamedPattern(text, m_nodes, m_pseudonyms);
        case Use::PoolPattern: return renamedPattern(text, m_pools, m_pseudonyms);
        default: return m_pseudonyms.rename(text);
        }
    }

    Value renamed(const Value& object) {
        return manifest::keptPart(object, {[this](std::string_view text, Use use) { return rewritten(text, use); }});
    }

    /// A prefix that Kueue passes over may end inside a word, and then the resources that it covers are listed.
    void completePrefixes(const Value& configuration, Value& result) {
        for (const Value& prefix : configuration["resources"]["excludeResourcePrefixes"].children())
            for (const std::string& resource : m_resources)
                if (resource.starts_with(prefix.text()) &&
                    !m_pseudonyms.rename(resource).starts_with(m_pseudonyms.rename(prefix.text())))
                    result.member("resources")
                        .member("excludeResourcePrefixes")
                        .append(Value::string(m_pseudonyms.rename(resource)));
    }

    Vocabulary m_vocabulary;
    Pseudonyms m_pseudonyms{m_vocabulary};
    RenamedSelectors m_selectors{m_pseudonyms};
    std::set<std::string> m_nodes, m_pools, m_resources;
};

} // namespace

void redact(std::vector<std::string>& objects, const std::function<std::string(Value)>& finish) {
    Redactor redactor;
    std::vector<const std::string*> slices;
    for (const std::string& text : objects) {
        const Value object = manifest::fromJson(text);
        redactor.learn(object);
        if (isSlice(object)) slices.push_back(&text);
    }
    for (const std::string& text : objects) redactor.noteWords(manifest::fromJson(text));
    redactor.assign();
    for (const std::string* text : slices) redactor.checkSelectors(manifest::fromJson(*text));
    for (std::string& text : objects) text = finish(redactor.redacted(manifest::fromJson(std::move(text))));
}

} // namespace stowage::live
