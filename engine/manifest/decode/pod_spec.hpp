#pragma once

#include "engine/api/pod.hpp"
#include "engine/manifest/decode/field.hpp"

namespace stowage::manifest {

/// With the API server's defaults.
api::PodSpec decodePodSpec(const Field& spec);
/// The part of that which a TrainJob can patch: selectors, affinities, tolerations, gates and volumes.
void decodePlacement(const Field& field, api::PodSpec& spec);
api::PodTemplate decodePodTemplate(const Field& field);
/// Equal for two pod templates exactly when a controller would not roll from one to the other.
std::uint64_t revisionOf(const Value& podTemplate);

api::ResourceRequirements decodeRequirements(const Field& field);
api::NodeAffinity decodeNodeAffinity(const Field& field);
api::SpreadConstraint decodeSpreadConstraint(const Field& field);
std::vector<api::ClaimReference> decodeClaimReferences(const Field& field);
/// `status.resourceClaimStatuses`, of a pod or a group.
api::Labels decodeGeneratedClaims(const Field& field);
/// The `metadata` and `spec` of a claim to be made for each pod.
std::shared_ptr<const api::PersistentVolumeClaim> decodeVolumeTemplate(const Field& field);

} // namespace stowage::manifest
