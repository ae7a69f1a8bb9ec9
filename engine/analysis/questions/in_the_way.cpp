#include "engine/analysis/questions/in_the_way.hpp"

#include "engine/api/kai.hpp"

#include <algorithm>

namespace stowage::analysis {
namespace {

using cluster::Cause;

std::vector<cluster::WorkloadId> findOnServer(const cluster::Cluster& cluster, const cluster::Condition& why,
                                              const cluster::Pod& pod, const std::vector<Prospect>& servers) {
    const auto nearest = std::ranges::find_if(
        servers, [](const Prospect& server) { return std::ranges::all_of(server.blockers, isForWantOfRoom); });
    std::vector<cluster::WorkloadId> roots;
    if (pod.nominated) {
        for (const cluster::PodId other : cluster[pod.nominated].pods)
            if (cluster[other].terminating) roots.push_back(cluster[other].root);
    } else if (why.as<cluster::NoNodeFits>() && nearest != servers.end()) {
        for (const cluster::PodId other : cluster[nearest->node].pods)
            for (const cluster::Rejection& blocker : nearest->blockers)
                if (hasWhatIsLacking(cluster[other], blocker)) roots.push_back(cluster[other].root);
    }
    return roots;
}

} // namespace

std::vector<api::ObjectKey> findInTheWay(const simulation::Simulation& simulation,
                                         const simulation::Assessment& assessment,
                                         const std::vector<Prospect>& servers) {
    constexpr std::size_t kMostNamed = 10;
    const cluster::Cluster& cluster = simulation.cluster();
    std::vector<cluster::WorkloadId> roots;
    if (const auto* shortage = assessment.why->as<cluster::QuotaShort>()) {
        roots = holdersOfQuota(simulation, *shortage);
    } else if (assessment.waitingPod) {
        roots = findOnServer(cluster, *assessment.why, cluster[assessment.waitingPod], servers);
    }
    std::vector<api::ObjectKey> keys;
    for (const cluster::WorkloadId root : roots)
        if (keys.size() < kMostNamed && std::ranges::count(keys, cluster[root].object->key) == 0)
            keys.push_back(cluster[root].object->key);
    return keys;
}

bool hasWhatIsLacking(const cluster::Pod& other, const cluster::Rejection& blocker) {
    // It only stands in for those that share its GPU.
    if (api::kai::isReservation(other.labels)) return false;
    switch (blocker.cause) {
    case Cause::Insufficient:
    case Cause::NoGpuForFraction:
        return other.shape->requests[blocker.subject] > 0 ||
               (blocker.subject == "nvidia.com/gpu" && !other.borrowedUnits.empty());
    case Cause::DevicesUnavailable: return !other.holdings.empty();
    case Cause::NoCardHasRoom: return !other.pluginUnits.empty();
    case Cause::TooManyPods: return true;
    case Cause::PortTaken:
        return std::ranges::count(other.shape->hostPorts, blocker.wanted, &api::ContainerPort::hostPort) > 0;
    default: return blocker.stage() == cluster::Stage::Cards && !other.pluginUnits.empty();
    }
}

std::vector<cluster::WorkloadId> holdersOfQuota(const simulation::Simulation& simulation,
                                                const cluster::QuotaShort& shortage) {
    // Nobody's leaving would give it more than there can ever be.
    const auto couldFit = [](const cluster::QuotaShort::Lack& lack) { return lack.wanted <= lack.limit; };
    return shortage.lacks.empty() || std::ranges::any_of(shortage.lacks, couldFit) ? simulation.holdersOf(shortage)
                                                                                   : std::vector<cluster::WorkloadId>();
}

} // namespace stowage::analysis
