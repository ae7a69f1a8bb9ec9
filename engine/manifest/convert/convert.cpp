#include "engine/manifest/convert/convert.hpp"

#include "engine/api/release.hpp"
#include "engine/manifest/convert/conversion.hpp"

#include <set>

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

Relations relationsIn(const Document& document) {
    Relations relations;
    for (const ManifestPtr& manifest : document.manifests()) {
        Value tree = manifest->tree();
        if (!isScenario(tree)) relations.note(tree);
        for (const Value& entry : tree["spec"]["timeline"].children())
            for (Value applied : entry["apply"].children()) relations.note(applied);
    }
    return relations;
}

std::vector<ManifestPtr> convertManifest(const ManifestPtr& manifest, Conversion& conversion) {
    const Value tree = manifest->tree();
    std::vector<ManifestPtr> converted;
    for (Value& object :
         isScenario(tree) ? Objects{convertScenario(tree, conversion)} : convertObject(tree, conversion)) {
        const Read<ManifestPtr> read =
            object == tree ? manifest : readValue(std::move(object), manifest->location.file.view());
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
    std::vector<ManifestPtr> manifests;
    std::set<api::ObjectKey> taken;
    for (const ManifestPtr& original : document.manifests()) {
        conversion.location = original->location;
        conversion.object = toString(original->key);
        for (ManifestPtr& manifest : convertManifest(original, conversion)) {
            if (!taken.insert(manifest->key).second)
                conversion.refuse(fmt::format("would need two objects named {}; rename one", toString(manifest->key)));
            manifests.push_back(std::move(manifest));
        }
    }
    if (!conversion.faults.empty()) return tl::unexpected(std::move(conversion.faults));
    Converted converted{.losses = std::move(conversion.losses)};
    converted.document.put(manifests);
    return converted;
}

} // namespace stowage::manifest
