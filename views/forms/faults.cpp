#include "views/forms/faults.hpp"

#include "engine/manifest/document/reader.hpp"
#include "engine/manifest/syntax/value_edits.hpp"
#include "engine/topology/node_factory.hpp"

namespace stowage::views {
namespace {

Notices faultsOfPools(const std::vector<manifest::ManifestPtr>& manifests, topology::Catalogue catalogue) {
    Notices faults;
    for (const manifest::ManifestPtr& each : manifests) catalogue.add(each->object);
    for (const manifest::ManifestPtr& each : manifests)
        if (const auto pool = api::as<api::NodePool>(each->object))
            if (const auto factory = topology::NodeFactory::create(pool, catalogue); !factory)
                faults.push_back(factory.error());
    return faults;
}

bool isAbout(const Notice& fault, const manifest::Value& object) {
    const api::ObjectKey key = manifest::namespacedKeyOf(object);
    // The reader makes a name up from a generateName.
    if (key.name.empty()) return fault.object.starts_with(key.kind.view());
    return fault.object == toString(key) || fault.object == toString(api::ObjectKey{key.group, key.kind, {}, key.name});
}

} // namespace

Notices faultsOf(const Objects& objects, const topology::Catalogue& catalogue) {
    Notices faults;
    std::vector<manifest::ManifestPtr> manifests;
    for (const manifest::Value& object : objects) {
        const auto read = manifest::readValue(object, {});
        if (read)
            manifests.push_back(*read);
        else
            faults.insert(faults.end(), read.error().begin(), read.error().end());
    }
    return faults.empty() ? faultsOfPools(manifests, catalogue) : faults;
}

Notices faultsOfYaml(std::string yaml, const topology::Catalogue& catalogue) {
    const auto read = manifest::readText(std::move(yaml), "YAML");
    return read ? faultsOfPools(read->manifests(), catalogue) : read.error();
}

int fieldAtFault(const Notice& fault, const std::vector<FormField>& fields, const Objects& objects) {
    int found = -1;
    for (int i = 0; i < std::ssize(fields); ++i) {
        const FormField& field = fields[i];
        if (!field.path.holds(fault.field) || !isAbout(fault, objects[field.object])) continue;
        if (found < 0 || field.path.text().size() > fields[found].path.text().size()) found = i;
    }
    return found;
}

} // namespace stowage::views
