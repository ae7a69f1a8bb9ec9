#include "engine/cluster/volume_matching.hpp"

#include "engine/api/names.hpp"

#include <algorithm>

namespace stowage::cluster {
namespace {

bool reaches(const api::Node* node, const std::optional<api::NodeSelector>& selector) {
    return !node || !selector || selector->matches(node->key.name, node->labels);
}

bool suits(const api::PersistentVolume& volume, const api::PersistentVolumeClaim& claim, Name storageClass) {
    const auto offered = [&volume](Name mode) { return std::ranges::count(volume.accessModes, mode) > 0; };
    return volume.available && !volume.claim && volume.storageClass == storageClass &&
           volume.capacity >= claim.request && volume.volumeMode == claim.volumeMode &&
           std::ranges::all_of(claim.accessModes, offered) &&
           (!claim.selector || claim.selector->matches(volume.labels));
}

/// A disk is made in the topology of its first node: by the driver's keys where a CSINode gives them, else its zone.
std::optional<api::NodeSelector> topologyOf(const Registry& objects, const api::Node& node, Name driver) {
    std::vector<Name> keys{api::names::kZone};
    if (const auto* csiNode = objects.find<api::CsiNode>(node.key.name))
        for (const api::CsiNode::Driver& listed : csiNode->drivers)
            if (listed.name == driver) keys = listed.topologyKeys;
    api::NodeSelectorTerm term;
    for (const Name key : keys)
        if (const Name* value = node.labels.find(key)) term.expressions.push_back({key, api::Operator::In, {*value}});
    return term.expressions.empty() ? std::nullopt : std::optional(api::NodeSelector{{term}});
}

} // namespace

const api::StorageClass* storageClassOf(const Registry& objects, const api::PersistentVolumeClaim& claim) {
    if (claim.storageClass) return objects.find<api::StorageClass>(*claim.storageClass);
    const api::StorageClass* newest = nullptr;
    for (const api::StorageClass* candidate : objects.all<api::StorageClass>())
        if (candidate->isDefault && (!newest || candidate->createdAt > newest->createdAt)) newest = candidate;
    return newest;
}

std::shared_ptr<api::PersistentVolume> volumeFor(const Registry& objects, const api::PersistentVolumeClaim& claim,
                                                 const api::Node* node, const std::vector<Name>& taken) {
    const api::StorageClass* storageClass = storageClassOf(objects, claim);
    const Name className = storageClass ? storageClass->key.name : claim.storageClass.value_or(Name());
    const api::PersistentVolume* best = nullptr;
    for (const api::PersistentVolume* volume : objects.all<api::PersistentVolume>()) {
        if (volume->claim == claim.namespacedName())
            return reaches(node, volume->nodeAffinity) ? std::make_shared<api::PersistentVolume>(*volume) : nullptr;
        if (suits(*volume, claim, className) && reaches(node, volume->nodeAffinity) &&
            std::ranges::count(taken, volume->key.name) == 0 && (!best || volume->capacity < best->capacity))
            best = volume;
    }

    std::shared_ptr<api::PersistentVolume> volume;
    if (best) {
        volume = std::make_shared<api::PersistentVolume>(*best);
    } else if (storageClass && storageClass->provisioner != "kubernetes.io/no-provisioner" &&
               reaches(node, storageClass->allowedTopologies)) {
        volume = api::makeObject<api::PersistentVolume>("v1", "PersistentVolume", {},
                                                        Name(fmt::format("pvc-{}-{}", claim.key.ns, claim.key.name)));
        volume->csiDriver = storageClass->provisioner;
        volume->nodeAffinity =
            node ? topologyOf(objects, *node, storageClass->provisioner) : storageClass->allowedTopologies;
    }
    if (volume) volume->claim = claim.namespacedName();
    return volume;
}

api::ObjectPtr boundTo(const api::PersistentVolumeClaim& claim, const api::PersistentVolume& volume) {
    auto bound = std::make_shared<api::PersistentVolumeClaim>(claim);
    bound->volume = volume.key.name;
    return bound;
}

} // namespace stowage::cluster
