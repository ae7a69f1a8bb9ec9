#pragma once

#include "engine/api/workloads.hpp"
#include "engine/manifest/decode/kind_table.hpp"
#include "engine/manifest/decode/pod_spec.hpp"

/// All of a workload kind, `Sweep`: `spec.trials` pods of `spec.template`.
namespace stowage::test::toy {

inline std::shared_ptr<api::Object> decodeSweep(const manifest::Field& root) {
    const manifest::Field spec = root["spec"];
    const auto sweep = std::make_shared<api::StampedWorkload>();
    sweep->sets = {{Name("trial"), manifest::decodePodTemplate(spec["template"].required()), spec["trials"].count(1)}};
    sweep->suspended = spec["suspend"].flag();
    return sweep;
}

inline const bool kHasSweeps = [] {
    manifest::addKind({.group = "example.com",
                       .name = "Sweep",
                       .decode = decodeSweep,
                       .shortNames = "sw",
                       .work = manifest::Kind::Work{.kueueFramework = "example.com/sweep"}});
    return true;
}();

/// Each trial takes two GPUs for ten minutes.
inline std::string sweepYaml(std::string_view name, int trials, std::string_view podSpec = "",
                             std::string_view labels = "") {
    return fmt::format(
        "---\n{{apiVersion: example.com/v1, kind: Sweep, metadata: {{name: {}, namespace: lab, labels: {{{}}}, "
        "annotations: {{stowage/duration: 10m}}}}, spec: {{trials: {}, template: {{spec: {{containers: "
        "[{{name: c, image: i, resources: {{limits: {{nvidia.com/gpu: 2}}}}}}], {}}}}}}}}}\n",
        name, labels, trials, podSpec);
}

} // namespace stowage::test::toy
