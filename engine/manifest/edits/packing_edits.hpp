#pragma once

#include "engine/api/packing.hpp"
#include "engine/manifest/document/reader.hpp"

namespace stowage::manifest {

/// Empty for upstream's own scoring.
using Packing = std::optional<api::PackingArguments::Strategy>;

/// What kube-scheduler runs with when it is given none, to be edited.
Value blankSchedulerProfile();
Value blankSchedulerConfiguration();

/// That of the first of the document's profiles that packs.
Packing packingOf(const Document& document);
/// Switches WhatIfGpuPacking on or off in every profile of kube-scheduler, for the whole run.
Read<Document> withPacking(Document document, Packing packing);

} // namespace stowage::manifest
