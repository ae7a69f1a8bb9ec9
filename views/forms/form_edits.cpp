#include "views/forms/form_edits.hpp"

#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/edits/merge.hpp"

namespace stowage::views {

using manifest::Value;

api::ObjectKey keyOf(const Value& object) {
    api::ObjectKey key = manifest::namespacedKeyOf(object);
    if (manifest::setsTheStage(object))
        key.ns = {};
    else if (const auto read = manifest::readValue(object, {}))
        key.ns = (*read)->key.ns;
    return key;
}

Value blankObject(const api::ObjectKey& key, Name apiVersion) {
    Value metadata = Value::map({{"name", Value::string(key.name.view())}});
    if (!key.ns.empty()) metadata.set("namespace", Value::string(key.ns.view()));
    return Value::map({{"apiVersion", Value::string(apiVersion.view())},
                       {"kind", Value::string(key.kind.view())},
                       {"metadata", metadata}});
}

bool changesWhereWritten(const Objects& objects) {
    if (!objects.empty() && manifest::setsTheStage(objects.front())) return true;
    const Form* form = formOf(objects);
    return form && form->effect == Form::Effect::WhereWritten;
}

manifest::Read<manifest::Document> withChanged(manifest::Document document, Time at, const Objects& before,
                                               const Objects& after) {
    // The engine's edit already knows that Stowage's own kinds hold for the whole run.
    if (!changesWhereWritten(before) || manifest::setsTheStage(before.front()) || formOf(after) != formOf(before))
        return manifest::withRevised(std::move(document), at, before, after);

    // A recorded object is shown with a mark that must not be written back, so only the difference is.
    const auto change = [&](Value& written) {
        std::vector<std::string> conflicts;
        written = manifest::mergeValues(before.front(), after.front(), written, conflicts);
    };
    const api::ObjectKey key = keyOf(before.front());
    auto changed = manifest::objectAndCompanions(document, key, at).empty()
                       ? manifest::withObject(std::move(document), after.front())
                       : manifest::withRewritten(std::move(document), key, at, change);
    if (!changed) return changed;
    return manifest::withApplied(std::move(*changed), at, {after.begin() + 1, after.end()});
}

} // namespace stowage::views
