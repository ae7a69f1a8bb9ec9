#include "engine/manifest/decode/runtime_patches.hpp"

#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/pod_spec.hpp"

namespace stowage::manifest {
namespace {

using Patch = api::TrainJob::Patch;

Patch decodePatch(const Field& target, const Field& metadata, const Field& spec) {
    Patch patch{target["name"].required().name(), decodeLabels(metadata["labels"]),
                decodeAnnotations(metadata["annotations"])};
    decodePlacement(spec, patch.spec);
    patch.gracePeriod = spec["terminationGracePeriodSeconds"].seconds();
    return patch;
}

} // namespace

std::vector<Patch> decodeRuntimePatches(const Field& spec) {
    std::vector<Patch> patches;
    for (const Field& item : spec["podSpecOverrides"].items())
        for (const Field& target : item["targetJobs"].items())
            patches.push_back(decodePatch(target, item["metadata"], item));
    for (const Field& item : spec["podTemplateOverrides"].items())
        for (const Field& target : item["targetJobs"].items())
            patches.push_back(decodePatch(target, item["metadata"], item["spec"]));
    for (const Field& item : spec["runtimePatches"].items()) {
        // It records an admission, which the run makes for itself.
        if (item["manager"].text().starts_with("kueue")) continue;
        for (const Field& job : item["trainingRuntimeSpec"]["template"]["spec"]["replicatedJobs"].items()) {
            const Field pod = job["template"]["spec"]["template"];
            patches.push_back(decodePatch(job, pod["metadata"], pod["spec"]));
        }
    }
    for (Patch& patch : patches)
        std::erase_if(patch.spec.schedulingGates, [](Name gate) { return gate.view().starts_with("kueue.x-k8s.io/"); });
    return patches;
}

} // namespace stowage::manifest
