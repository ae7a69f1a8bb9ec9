#include "engine/api/storage.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/pod_spec.hpp"

namespace stowage::manifest {

MadeObject decodePersistentVolume(const Field& root) {
    auto volume = std::make_shared<api::PersistentVolume>();
    const Field spec = root["spec"];
    volume->capacity = spec["capacity"]["storage"].quantity();
    volume->accessModes = spec["accessModes"].names();
    volume->storageClass = spec["storageClassName"].name();
    volume->volumeMode = spec["volumeMode"].name("Filesystem");
    volume->csiDriver = spec["csi"]["driver"].name();
    volume->nodeAffinity = spec["nodeAffinity"].allow("required")["required"].optional(decodeNodeSelector);
    if (const Field claim = spec["claimRef"])
        volume->claim = {claim["namespace"].name("default"), claim["name"].name()};
    const std::string_view phase = root["status"]["phase"].text();
    volume->available = phase != "Released" && phase != "Failed";
    return volume;
}

MadeObject decodePersistentVolumeClaim(const Field& root) {
    auto claim = std::make_shared<api::PersistentVolumeClaim>();
    const Field spec = root["spec"].allow("accessModes resources storageClassName volumeName volumeMode selector "
                                          "dataSource dataSourceRef volumeAttributesClassName");
    claim->request = spec["resources"]["requests"]["storage"].quantity();
    claim->accessModes = spec["accessModes"].names();
    if (spec["storageClassName"]) claim->storageClass = spec["storageClassName"].name();
    claim->volumeMode = spec["volumeMode"].name("Filesystem");
    claim->selector = spec["selector"].optional(decodeLabelSelector);
    claim->volume = spec["volumeName"].name();
    claim->recordedPending = root["status"]["phase"].text() == "Pending";
    return claim;
}

std::shared_ptr<const api::PersistentVolumeClaim> decodeVolumeTemplate(const Field& field) {
    auto claim = std::static_pointer_cast<api::PersistentVolumeClaim>(decodePersistentVolumeClaim(field));
    claim->key = {{}, Name("PersistentVolumeClaim"), {}, field["metadata"]["name"].name()};
    claim->location = field.location();
    // A StatefulSet's template is stored with the phase Pending, which says nothing about the claims made from it.
    claim->recordedPending = false;
    return claim;
}

MadeObject decodeStorageClass(const Field& root) {
    auto storageClass = std::make_shared<api::StorageClass>();
    storageClass->provisioner = root["provisioner"].required().name();
    storageClass->waitsForConsumer = root["volumeBindingMode"].oneOf("Immediate WaitForFirstConsumer", false);
    storageClass->isDefault =
        root["metadata"]["annotations"]["storageclass.kubernetes.io/is-default-class"].text() == "true";
    const auto requirement = [](const Field& f) {
        return api::Requirement{f["key"].required().name(), api::Operator::In, f["values"].names()};
    };
    auto terms = root["allowedTopologies"].list(
        [&](const Field& term) { return api::NodeSelectorTerm{term["matchLabelExpressions"].list(requirement)}; });
    if (!terms.empty()) storageClass->allowedTopologies = {std::move(terms)};
    return storageClass;
}

MadeObject decodeCsiNode(const Field& root) {
    auto node = std::make_shared<api::CsiNode>();
    node->drivers = root["spec"]["drivers"].list([](const Field& driver) {
        return api::CsiNode::Driver{driver["name"].required().name(), driver["allocatable"]["count"].optionalCount(),
                                    driver["topologyKeys"].names()};
    });
    return node;
}

} // namespace stowage::manifest
