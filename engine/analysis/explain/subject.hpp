#pragma once

#include "engine/api/object.hpp"
#include "engine/manifest/document/document.hpp"

namespace stowage::simulation {
class Simulation;
}

namespace stowage::analysis {

/// The workload or the pod that `job/train`, `Job.batch.volcano.sh/train` or `deploy/web` means, as kubectl reads it.
/// A PodGroup or a claim stands for the work that waits on it. With no namespace, `default` comes first and then any.
Result<api::ObjectKey> findSubject(const simulation::Simulation& simulation, const manifest::Document& document,
                                   std::string_view reference, Name ns);
/// One sentence about one that does not wait.
std::string describeNotWaiting(const simulation::Simulation& simulation, const api::ObjectKey& key);

} // namespace stowage::analysis
