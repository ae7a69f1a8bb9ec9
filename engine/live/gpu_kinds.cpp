#include "engine/live/gpu_kinds.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::live {
namespace {

struct Group {
    std::string_view names;
    std::string_view kinds; ///< Empty for all.
};

constexpr Group kGroups[] = {
    // Schedulers and queues.
    {"kai.scheduler scheduling.run.ai run.ai engine.run.ai kueue.x-k8s.io scheduling.x-k8s.io scheduling.sigs.k8s.io "
     "batch.volcano.sh scheduling.volcano.sh topology.volcano.sh flow.volcano.sh nodeinfo.volcano.sh "
     "scheduling.koordinator.sh yunikorn.apache.org workload.codeflare.dev slinky.slurm.net"},
    // Training and batch.
    {"jobset.x-k8s.io leaderworkerset.x-k8s.io trainer.kubeflow.org ray.io sparkoperator.k8s.io spark.apache.org "
     "sagemaker.amazonaws.com"},
    {"kubeflow.org", "PyTorchJob MPIJob TFJob XGBoostJob PaddleJob JAXJob MXJob Notebook Experiment Trial"},
    {"argoproj.io", "Workflow CronWorkflow Rollout"},
    {"apps.kruise.io", "CloneSet StatefulSet DaemonSet UnitedDeployment BroadcastJob"},
    {"kubevirt.io", "VirtualMachine VirtualMachineInstance"},
    // Serving.
    {"serving.kserve.io serving.knative.dev grove.io scheduler.grove.io nvidia.com apps.nvidia.com resource.nvidia.com "
     "orchestration.aibrix.ai autoscaling.aibrix.ai kubeai.org kaito.sh ome.io machinelearning.seldon.io"},
    // Scaling.
    {"autoscaling.x-k8s.io karpenter.sh karpenter.k8s.aws karpenter.azure.com"},
    {"keda.sh", "ScaledObject ScaledJob"},
    {"autoscaling.k8s.io", "VerticalPodAutoscaler"},
    {"cloud.google.com", "ComputeClass"},
    {"cluster.x-k8s.io machine.openshift.io", "MachineDeployment MachinePool MachineSet"},
};

const Group* findGroup(std::string_view name) {
    const auto* found = std::ranges::find_if(kGroups, [name](const Group& each) { return isOneOf(name, each.names); });
    return found == std::end(kGroups) ? nullptr : found;
}

} // namespace

bool isKnownGpuGroup(std::string_view group) {
    return findGroup(group) != nullptr;
}

bool mayBeGpuGroup(std::string_view group) {
    constexpr std::string_view kHints[] = {"gpu",     "schedul",   "training", "trainer",
                                           "serving", "inference", "batch.",   "quota."};
    return isKnownGpuGroup(group) || (!group.ends_with(".k8s.io") && std::ranges::any_of(kHints, [group](auto hint) {
               return group.find(hint) != std::string_view::npos;
           }));
}

bool bearsOnGpuWork(std::string_view group, std::string_view kind) {
    const Group* known = findGroup(group);
    return known ? known->kinds.empty() || isOneOf(kind, known->kinds) : mayBeGpuGroup(group);
}

} // namespace stowage::live
