#include "engine/manifest/edits/packing_edits.hpp"

#include "engine/api/names.hpp"
#include "engine/manifest/edits/edits.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

constexpr std::string_view kKind = "KubeSchedulerConfiguration";
/// Enough to outweigh the spreading that every Deployment gets by default.
constexpr int kWeight = 10;

Value nameOfPlugin() {
    return Value::string(toString(api::Plugin::WhatIfGpuPacking));
}

/// Takes the plugin's entry out of a list, and puts `entry` there unless it is null.
void replaceEntry(Value& profile, std::string_view path, Value entry) {
    std::vector<Value> entries = fieldAt(profile, path).children();
    const auto erased = std::erase_if(entries, [](const Value& other) { return other["name"] == nameOfPlugin(); });
    if (erased == 0 && entry.isNull()) return;
    if (!entry.isNull()) entries.push_back(std::move(entry));
    setField(profile, path, entries.empty() ? Value() : Value::list(std::move(entries)));
}

void setPacking(Value& configuration, Packing packing) {
    const std::vector<Value>& profiles = configuration["profiles"].children();
    if (profiles.empty() && !packing) return;
    const auto isDefault = [](const Value& profile) {
        return profile["schedulerName"].isNull() ||
               profile["schedulerName"] == blankSchedulerProfile()["schedulerName"];
    };
    if (packing && std::ranges::none_of(profiles, isDefault))
        configuration.member("profiles").append(blankSchedulerProfile());
    for (Value& profile : configuration.member("profiles").children()) {
        replaceEntry(profile, "plugins.multiPoint.enabled", {});
        replaceEntry(profile, "plugins.score.enabled",
                     packing ? Value::map({{"name", nameOfPlugin()}, {"weight", Value::number(kWeight)}}) : Value());
        replaceEntry(
            profile, "pluginConfig",
            packing == api::PackingArguments::Strategy::BestFit
                ? Value::map({{"name", nameOfPlugin()}, {"args", Value::map({{"strategy", Value::string("BestFit")}})}})
                : Value());
    }
}

} // namespace

Value blankSchedulerProfile() {
    return Value::map({{"schedulerName", Value::string(api::names::kDefaultScheduler.view())}});
}

Value blankSchedulerConfiguration() {
    return Value::map({{"apiVersion", Value::string("kubescheduler.config.k8s.io/v1")},
                       {"kind", Value::string(kKind)},
                       {"profiles", Value::list({blankSchedulerProfile()})}});
}

Packing packingOf(const Document& document) {
    for (const ManifestPtr& manifest : document.manifests())
        if (const auto configuration = api::as<api::SchedulerConfiguration>(manifest->object))
            for (const api::SchedulerProfile& profile : configuration->profiles)
                if (const Packing packing = api::packingOf(profile)) return packing;
    return std::nullopt;
}

Read<Document> withPacking(Document document, Packing packing) {
    std::vector<Value> edited;
    for (const ManifestPtr& manifest : document.manifests())
        if (api::as<api::SchedulerConfiguration>(manifest->object)) edited.push_back(manifest->tree());
    if (edited.empty()) edited.push_back(blankSchedulerConfiguration());
    for (Value& configuration : edited) setPacking(configuration, packing);

    // A configuration that the timeline applies would otherwise undo this.
    const Value written = scenarioOf(document);
    if (Value scenario = written; written["spec"]["timeline"].isList()) {
        for (Value& entry : scenario.member("spec").member("timeline").children())
            for (Value& object : itemsOf(entry, "apply"))
                if (object["kind"].text() == kKind) setPacking(object, packing);
        if (scenario != written) edited.push_back(std::move(scenario));
    }
    for (Value& object : edited) {
        const bool saysNothing = object == blankSchedulerConfiguration();
        const Read<ManifestPtr> manifest = readValue(std::move(object), "(edited)");
        if (!manifest) return tl::unexpected(manifest.error());
        document.put({*manifest});
        if (saysNothing) document.remove((*manifest)->key);
    }
    return document;
}

} // namespace stowage::manifest
