#include "engine/controllers/kai/reservations.hpp"

#include "engine/api/names.hpp"
#include "engine/controllers/api_server/objects.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kai/site.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::controllers::kai {
namespace {

cluster::PodId reservationOf(const cluster::Cluster& cluster, cluster::NodeId node, Name card) {
    for (const cluster::PodId id : cluster[node].pods)
        if (const api::Labels& labels = cluster.pods().peek(id).labels;
            api::kai::isReservation(labels) && labels.valueOf(api::kai::kGpuGroupLabel) == card)
            return id;
    return {};
}

cluster::PodId reserve(World& world, cluster::NodeId node, Name card) {
    static const Name kNamespace("kai-resource-reservation"), kGpuResource("nvidia.com/gpu");
    api::Container container{Name("resource-reservation")};
    container.resources.limits[kGpuResource] = container.resources.requests[kGpuResource] = Quantity::fromUnits(1);
    const Name name = generatePodName(world, kNamespace, fmt::format("gpu-reservation-{}-", world.cluster[node].name));
    const auto pod = api::makeObject<api::Pod>("v1", "Pod", kNamespace, name);
    pod->labels = {{Name("app"), kNamespace}, {api::kai::kGpuGroupLabel, card}};
    pod->spec = std::make_shared<const api::PodSpec>(api::PodSpec{.containers = {std::move(container)},
                                                                  .nodeName = world.cluster[node].name,
                                                                  .schedulerName = api::names::kDefaultScheduler});
    const cluster::WorkloadId root = addWorkload(world, pod, {});
    world.cluster.edit(root).submission = world.submissions;
    return createPod(
               world,
               {.ns = kNamespace, .name = name, .labels = pod->labels, .spec = pod->spec, .source = pod, .root = root})
        .value_or(cluster::PodId());
}

} // namespace

void labelWithCards(cluster::Pod& pod, const std::vector<Name>& cards) {
    for (const Name card : cards)
        pod.labels.set(cards.size() == 1 ? api::kai::kGpuGroupLabel : Name(fmt::format("runai-gpu-group/{}", card)),
                       card);
}

void borrowCards(World& world, cluster::PodId id) {
    cluster::Cluster& cluster = world.cluster;
    const auto fraction = api::kai::fractionAskedBy(*cluster[id].spec, cluster[id].annotations);
    const cluster::NodeId node = cluster[id].node;
    if (!fraction || !node || !cluster[id].borrowedUnits.empty()) return;
    if (cardLabelsOf(cluster[id]).empty()) {
        const Site site = readSite(cluster, cluster[node], id);
        std::vector<Name> cards;
        for (const CardId card : site.chooseCards(*fraction, false, id.index).cards)
            cards.push_back(site.labelOf(card));
        labelWithCards(cluster.change(id), cards);
    }
    for (const Name card : cardLabelsOf(cluster[id])) {
        cluster::PodId holder = reservationOf(cluster, node, card);
        if (!holder) holder = reserve(world, node, card);
        if (!holder || cluster[holder].pluginUnits.empty()) continue;
        const cluster::DeviceId unit = cluster[holder].pluginUnits.front();
        const double ofMemory =
            static_cast<double>(fraction->memory) / static_cast<double>(cardMemoryOf(cluster[node]));
        cluster.edit(unit).borrowers.emplace_back(id, std::min(1.0, fraction->share + ofMemory));
        cluster.edit(id).borrowedUnits.push_back(unit);
    }
    world.announce(Change::Type::DevicesChanged, cluster[node].host);
}

void returnCards(World& world, const cluster::Pod& ended) {
    const std::vector<Name> cards = cardLabelsOf(ended);
    const cluster::NodeId node = cards.empty() ? cluster::NodeId() : world.cluster.findNode(ended.nodeName);
    if (!node) return;
    for (const Name card : cards) {
        const cluster::PodId holder = reservationOf(world.cluster, node, card);
        const auto sharesIt = [&](cluster::PodId pod) {
            return pod != holder && std::ranges::count(cardLabelsOf(world.cluster.pods().peek(pod)), card) > 0;
        };
        if (holder && std::ranges::none_of(world.cluster[node].pods, sharesIt))
            endPod(world, holder, api::Phase::Succeeded);
    }
}

} // namespace stowage::controllers::kai
