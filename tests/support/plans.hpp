#pragma once

#include "engine/analysis/planner/planner.hpp"
#include "tests/support/runs.hpp"

namespace stowage::test {

/// A Job of one pod. `more` goes into the pod's spec.
inline std::string timedJob(std::string_view name, int gpus, std::string_view at, std::string_view duration,
                            std::string_view more = "") {
    return fmt::format(R"(---
{{apiVersion: batch/v1, kind: Job, metadata: {{name: {}, annotations: {{stowage/submit-at: {}, stowage/duration: {}}}}},
  spec: {{template: {{spec: {{restartPolicy: Never, containers: [{{name: main, resources: {{limits: {{nvidia.com/gpu: {}}}}}}}],
  {}}}}}}}}}
)",
                       name, at, duration, gpus, more);
}

/// One of Stowage's own kinds, named `it`.
inline std::string ownObject(std::string_view kind, std::string_view spec) {
    return fmt::format("---\n{{apiVersion: stowage/v1, kind: {}, metadata: {{name: it}}, spec: {{{}}}}}\n", kind, spec);
}

inline analysis::planner::ProblemPtr problemOf(std::string yaml) {
    return orThrow(analysis::planner::poseProblem(documentOf(std::move(yaml)), {}));
}

} // namespace stowage::test
