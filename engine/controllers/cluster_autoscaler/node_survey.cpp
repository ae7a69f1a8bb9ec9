#include "engine/controllers/cluster_autoscaler/node_survey.hpp"

#include "engine/controllers/cluster_autoscaler/scale_down.hpp"

namespace stowage::controllers {
namespace {

bool isOverlooked(const cluster::Pod& pod, const cluster::Node& node) {
    return pod.shape->priority < kLeastPriorityThatCounts || (pod.terminating && node.failedAt);
}

} // namespace

void NodeSurvey::refresh(const World& world) {
    const auto factsOf = [&world](const cluster::Node& node) {
        return Facts{
            !node.ready, isUnderused(world.settings.autoscaling, world.cluster, node),
            std::ranges::count(node.object->taints, kSoftTaint, &api::Taint::key) > 0,
            std::ranges::any_of(node.pods, [&](cluster::PodId pod) { return isOverlooked(world.cluster[pod], node); })};
    };
    m_facts.refresh(world.cluster, world.settings.plain, factsOf, [this](const Facts& facts, int sign) {
        m_unready += facts.isUnready ? sign : 0;
        m_softTaints += facts.hasSoftTaint ? sign : 0;
        m_withOverlookedPods += facts.hasOverlookedPods ? sign : 0;
    });
}

std::vector<cluster::PodId> NodeSurvey::overlookedPods(const World& world) const {
    std::vector<cluster::PodId> pods;
    if (m_withOverlookedPods == 0) return pods;
    for (const cluster::NodeId node : world.cluster.nodeOrder())
        if (of(world, node).hasOverlookedPods)
            std::ranges::copy_if(world.cluster[node].pods, std::back_inserter(pods), [&](cluster::PodId pod) {
                return isOverlooked(world.cluster[pod], world.cluster[node]);
            });
    return pods;
}

} // namespace stowage::controllers
