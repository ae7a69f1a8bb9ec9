#include "engine/simulation/audit/pool_rulings.hpp"

#include "engine/api/names.hpp"
#include "engine/cluster/grant.hpp"
#include "engine/controllers/api_server/instance_labels.hpp"

#include <algorithm>

namespace stowage::simulation {
namespace {

using cluster::NodeId;
using cluster::PodId;
using controllers::Ruling;
using controllers::Sandbox;

Ruling closestOf(Sandbox& sandbox, PodId pod, const std::vector<NodeId>& nodes) {
    Ruling closest{.refusal = placement::Refusal{.message = "no NodePool of Karpenter's allows this machine"}};
    for (const NodeId node : nodes) {
        Ruling ruling = sandbox.judge(pod, node);
        if (ruling.fits()) return ruling;
        if (node == nodes.front() || depthOf(ruling.cause()) > depthOf(closest.cause())) closest = std::move(ruling);
    }
    return closest;
}

/// The one that asks for most, with what its queue has added to it.
std::optional<api::PodTemplate> futurePodOf(const cluster::Workload& workload) {
    const api::PodSets sets = api::asWorkload(workload.object) ? api::podSetsOf(workload.object) : api::PodSets();
    if (sets.empty()) return std::nullopt;
    api::PodTemplate pod = std::ranges::max(sets, {}, [](const api::PodSet& set) {
                               const cluster::PodShape shape(*set.pod.spec);
                               return std::pair(set.pod.spec->claims.size() + shape.extendedRequests.size(),
                                                shape.requests[api::names::kCpu]);
                           }).pod;
    if (!workload.grant || workload.grant->podSets.size() != 1) return pod;
    const auto spec = std::make_shared<api::PodSpec>(*pod.spec);
    spec->nodeSelector.setAll(workload.grant->podSets[0].nodeSelector);
    std::ranges::copy(workload.grant->podSets[0].tolerations, std::back_inserter(spec->tolerations));
    pod.spec = spec;
    return pod;
}

} // namespace

PoolJudge::View::View(const controllers::World& world, Sandbox::Sight sight) : sandbox(world, sight) {
    const bool isKarpenter = world.settings.autoscaling.model == api::Autoscaling::Model::Karpenter;
    for (const auto& [name, group] : world.nodeGroups) {
        const std::vector<Name>& zones = group.factory->pool().zones;
        controllers::Ordinals ordinals(world, group);
        std::vector<NodeId>& nodes = samples[name];
        for (const controllers::PurchasePtr& terms :
             isKarpenter ? karpenterTerms(world, group) : std::vector{usualTerms(world, group)})
            for (const std::size_t zone : ordinals.zones())
                if (zones.empty() || !terms->nodePool || controllers::allowsZone(*terms->nodePool, zones[zone]))
                    nodes.push_back(sandbox.addTemplateNode(group, ordinals.take(zone), *terms));
    }
}

PoolJudge::PoolJudge(const controllers::World& world)
    : m_world(world), m_imagined(world, Sandbox::Sight::Autoscaler), m_real(world, Sandbox::Sight::Truth) {}

std::vector<PoolRuling> PoolJudge::judge(PodId pod) {
    return judge(pod, pod);
}

std::vector<PoolRuling> PoolJudge::judgeFuturePod(const cluster::Workload& workload) {
    const std::optional<api::PodTemplate> pod = futurePodOf(workload);
    if (!pod) return {};
    const Name ns = workload.object->key.ns;
    return judge(m_imagined.sandbox.addFuturePod(ns, *pod), m_real.sandbox.addFuturePod(ns, *pod));
}

std::vector<PoolRuling> PoolJudge::judge(PodId imagined, PodId real) {
    std::vector<PoolRuling> rulings;
    for (const auto& [name, group] : m_world.nodeGroups) {
        PoolRuling& ruling =
            rulings.emplace_back(PoolRuling{&group, closestOf(m_imagined.sandbox, imagined, m_imagined.samples[name]),
                                            closestOf(m_real.sandbox, real, m_real.samples[name])});
        ruling.fitsWithoutDaemons = ruling.real.fits() || fitsWithoutDaemons(real, name);
    }
    return rulings;
}

bool PoolJudge::fitsWithoutDaemons(PodId pod, Name pool) {
    Sandbox& sandbox = m_real.sandbox;
    return std::ranges::any_of(m_real.samples[pool], [&](NodeId node) {
        cluster::Transaction trial(sandbox.cluster());
        sandbox.vacate(std::vector(sandbox.cluster()[node].pods), trial);
        return sandbox.judge(pod, node).fits();
    });
}

bool PoolJudge::hasGpus(Name pool) {
    const cluster::Cluster& cluster = m_real.sandbox.cluster();
    return std::ranges::any_of(m_real.samples[pool],
                               [&cluster](NodeId node) { return cluster[cluster[node].host].layout->gpuCount > 0; });
}

bool PoolJudge::couldHold(Name pool, const std::vector<PodId>& pods) {
    Sandbox& sandbox = m_real.sandbox;
    return std::ranges::any_of(m_real.samples[pool], [&](NodeId node) {
        cluster::Transaction trial(sandbox.cluster());
        sandbox.vacate(pods, trial);
        return std::ranges::all_of(pods, [&](PodId pod) {
            return static_cast<bool>(sandbox.placeOnFirst(pod, {&node, 1}, nullptr, &trial));
        });
    });
}

} // namespace stowage::simulation
