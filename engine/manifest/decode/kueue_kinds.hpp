#pragma once

#include "engine/manifest/decode/decoders.hpp"

namespace stowage::manifest {

MadeObject decodeResourceFlavor(const Field& root);
MadeObject decodeKueueTopology(const Field& root);
MadeObject decodeClusterQueue(const Field& root);
MadeObject decodeCohort(const Field& root);
MadeObject decodeLocalQueue(const Field& root);
MadeObject decodeWorkloadPriorityClass(const Field& root);
MadeObject decodeAdmissionCheck(const Field& root);
MadeObject decodeProvisioningRequestConfig(const Field& root);
MadeObject decodeKueueWorkload(const Field& root);
MadeObject decodeKueueConfiguration(const Field& root);

} // namespace stowage::manifest
