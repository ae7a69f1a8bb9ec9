#include "engine/controllers/kai/rules.hpp"

#include "engine/controllers/kai/site.hpp"

namespace stowage::controllers::kai {
namespace {

api::SchedulerProfile makeProfile(bool countsResources) {
    using enum api::Plugin;
    api::SchedulerProfile profile;
    profile.enabled = {};
    profile.weights = {};
    for (const api::Plugin plugin :
         {TaintToleration, NodeAffinity, NodePorts, VolumeBinding, InterPodAffinity, DynamicResources})
        profile.enabled[plugin] = true;
    profile.enabled[NodeResourcesFit] = profile.enabled[NodeUnschedulable] = countsResources;
    profile.heedsNominations = false;
    profile.hardPodAffinityWeight = 0;
    return profile;
}

Name poolOfPod(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    const bool hasGroup = pod.group && cluster[pod.group].object;
    return api::kai::nodePoolOf(hasGroup ? cluster[pod.group].object->labels : pod.labels);
}

cluster::Verdict checkOwnRules(const placement::Question& question, const cluster::Node& node) {
    using cluster::Cause;
    if (api::kai::nodePoolOf(node.labels()) != poolOfPod(question.cluster, question.pod))
        return {{Cause::OwnRule, Name("a place in the pod's node pool")}};
    // No toleration gets a pod past these two.
    if (node.cordoned) return {{Cause::Cordoned}};
    if (!node.ready) return {{Cause::OwnRule, Name("the condition Ready")}};
    const Demand demand = demandOf(question.cluster, question.pod);
    if (!demand.wantsGpus()) return {};
    const Site site = readSite(question.cluster, node);
    if (!site.mismatchWith(demand).empty())
        return {
            {Cause::OwnRule, Name(demand.fraction ? "GPUs that KAI can share" : "a MIG strategy that suits the pod")}};
    if (!demand.fraction) return {};
    if (demand.fraction->memory > 0 && !site.knowsCardMemory && site.allocatable[kGpu] > 0)
        return {{Cause::OwnRule, Name("the label nvidia.com/gpu.memory")}};
    const int found = site.gpusFor(*demand.fraction, site.later), wanted = demand.fraction->devices;
    if (found >= wanted) return {};
    return {{Cause::NoGpuForFraction, Name("nvidia.com/gpu"), wanted, found,
             demand.fraction->memory <= site.cardMemory && wanted * kOneGpu <= site.allocatable[kGpu]}};
}

} // namespace

const api::SchedulerProfile& filtersOfCycle() {
    static const api::SchedulerProfile kProfile = makeProfile(false);
    return kProfile;
}

placement::Rules rulesOutsideCycle() {
    static const api::SchedulerProfile kProfile = makeProfile(true);
    return {kProfile, checkOwnRules};
}

} // namespace stowage::controllers::kai
