#include "engine/manifest/convert/convert.hpp"

#include "engine/api/release.hpp"
#include "engine/manifest/convert/conversion.hpp"
#include "engine/manifest/document/identity.hpp"
#include "engine/manifest/document/recorded.hpp"
#include "engine/manifest/edits/refresh.hpp"
#include "engine/manifest/saving/revision.hpp"

namespace stowage::manifest {
namespace {

bool isScenario(const Value& object) {
    return groupOf(object) == "stowage" && object["kind"].text() == "Scenario";
}

Objects convertObject(const Value& object, Conversion& conversion) {
    Objects converted;
    for (Value& real : expandArticleForm(object, conversion)) {
        for (Value& part : expandJobScheduling(std::move(real), conversion)) {
            if (groupOf(part) == "resource.k8s.io") convertDeviceObject(part, conversion.minor);
            std::ranges::move(convertGangObject(std::move(part), conversion), std::back_inserter(converted));
        }
    }
    return converted;
}

/// A timeline's `delete`, aimed at whatever its object has become.
Objects convertDeletion(Value entry, const Conversion& conversion) {
    Value& target = entry.member("delete");
    const Name group = groupOf(target);
    if (target["kind"].text() != "PodGroup" ||
        (!group.empty() && group != "scheduling.k8s.io" && group != "workload.k8s.io"))
        return {std::move(entry)};
    const bool isArticle = group != "scheduling.k8s.io" &&
                           conversion.relations.articleGroups.contains(identityOf(Value::map({{"metadata", target}})));
    if (isArticle || conversion.minor == 35) target.erase("apiVersion");
    if (conversion.minor == 35) target.set("kind", Value::string("Workload"));
    if (!isArticle) return {std::move(entry)};
    Value ofJob = entry;
    ofJob.member("delete").set("kind", Value::string("Job"));
    return {std::move(ofJob), std::move(entry)};
}

void convertTimeline(Value& timeline, Conversion& conversion) {
    Objects entries;
    for (Value& entry : timeline.children()) {
        if (Value* applied = entry.find("apply")) {
            Objects objects;
            for (const Value& object : applied->children())
                std::ranges::move(convertObject(object, conversion), std::back_inserter(objects));
            applied->children() = std::move(objects);
        }
        std::ranges::move(entry["delete"].isMap() ? convertDeletion(entry, conversion) : Objects{entry},
                          std::back_inserter(entries));
    }
    timeline.children() = std::move(entries);
}

Value convertScenario(Value scenario, Conversion& conversion) {
    Value* spec = scenario.find("spec");
    if (!spec) return scenario;
    if (const Result<int> stated = api::parseKubernetesVersion((*spec)["kubernetesVersion"].text());
        stated && *stated != conversion.minor) {
        spec->set("kubernetesVersion", Value::string(fmt::format("1.{}", conversion.minor)));
        if (*stated == 36 && (*spec)["featureGates"]["WorkloadWithJob"].text() == "true")
            conversion.lose("does not take an Indexed Job for a gang, as 1.36 does under WorkloadWithJob");
    }
    const Value gates = (*spec)["featureGates"];
    for (const Value& setting : gates.children()) {
        const std::optional<api::Gate> gate = api::findGate(setting.key());
        if (!gate || api::Release(conversion.minor).offers(*gate)) continue;
        conversion.lose(fmt::format("has no feature gate {}; it is left out", setting.key()));
        spec->member("featureGates").erase(setting.key());
    }
    if (Value* timeline = spec->find("timeline")) convertTimeline(*timeline, conversion);
    return scenario;
}

CrossReferences relationsIn(const Document& document) {
    CrossReferences relations;
    for (const ManifestPtr& manifest : document.manifests()) {
        Value tree = manifest->tree();
        if (!isScenario(tree)) relations.note(tree);
        for (const Value& entry : tree["spec"]["timeline"].children())
            for (Value applied : entry["apply"].children()) relations.note(applied);
    }
    return relations;
}

std::vector<ManifestPtr> convertManifest(const ManifestPtr& manifest, Conversion& conversion) {
    conversion.location = manifest->location;
    conversion.object = toString(manifest->key);
    const Value tree = manifest->tree();
    Objects objects = isScenario(tree) ? Objects{convertScenario(tree, conversion)} : convertObject(tree, conversion);
    std::vector<ManifestPtr> converted;
    for (Value& object : objects) {
        const bool isSame = object == tree;
        // Its name is needed only where another object is named after it.
        if (manifest->isNamedHere && objects.size() == 1) object.member("metadata").erase("name");
        const Read<ManifestPtr> read = isSame ? manifest : readValue(std::move(object), manifest->location.file.view());
        if (read)
            converted.push_back(*read);
        else
            for (const Notice& fault : read.error()) conversion.refuse("would refuse it: " + fault.message);
    }
    return converted;
}

} // namespace

Read<Converted> convert(const Document& document, int minor) {
    Conversion conversion{minor, relationsIn(document)};
    const bool isOfSnapshot = snapshotRecordOf(document) != nullptr;
    Revision revision;
    std::unordered_map<Identity, Identity> origins;
    for (const SourceFile& file : document.files()) {
        for (const ManifestPtr& original : file.manifests) {
            std::vector<ManifestPtr> converted = convertManifest(original, conversion);
            for (ManifestPtr& manifest : converted) {
                if (!manifest->isNamedHere &&
                    origins.try_emplace(identityOf(*manifest), identityOf(*original)).first->second !=
                        identityOf(*original))
                    conversion.refuse(
                        fmt::format("would need two objects named {}; rename one", toString(manifest->key)));
                if (isOfSnapshot) manifest = notForApply(manifest);
            }
            if (converted != std::vector{original}) revision.successors[original.get()] = std::move(converted);
        }
    }
    if (!conversion.faults.empty()) return tl::unexpected(std::move(conversion.faults));
    return readText(revisedText(document.files(), revision), "(converted)").map([&](Document converted) {
        return Converted{std::move(converted), std::move(conversion.losses)};
    });
}

} // namespace stowage::manifest
