#include "engine/simulation/size_limits.hpp"

#include "engine/api/node_pool.hpp"
#include "engine/api/workloads.hpp"
#include "engine/simulation/simulation.hpp"

namespace stowage::simulation {
namespace {

constexpr std::size_t kMostNodes = 100'000;

template <typename Kind>
std::size_t replicasOf(const api::ObjectPtr& object) {
    const auto found = api::as<Kind>(object);
    return found && !found->controller ? static_cast<std::size_t>(found->replicas) : 0;
}

} // namespace

Notices checkSizeLimits(const manifest::Document& document) {
    std::size_t nodes = 0, pods = 0;
    for (const manifest::ManifestPtr& manifest : document.manifests()) {
        if (manifest->key.kind == "Pod") continue;
        const api::ObjectPtr& object = manifest->object;
        const auto fault = [&](std::string_view what, std::size_t limit) -> Notices {
            return {object->notice(Severity::Error,
                                   fmt::format("with it the input has more than the limit of {} {}", limit, what))};
        };
        nodes += replicasOf<api::NodePool>(object) + (api::as<api::Node>(object) != nullptr);
        pods += replicasOf<api::Deployment>(object) + replicasOf<api::StatefulSet>(object) +
                replicasOf<api::ReplicaSet>(object);
        if (nodes > kMostNodes) return fault("nodes", kMostNodes);
        if (pods > kMostPods) return fault("replicas", kMostPods);
    }
    return {};
}

} // namespace stowage::simulation
