#include "engine/analysis/chain/waiter.hpp"
#include "engine/api/names.hpp"
#include "engine/cluster/gpu_use.hpp"
#include "engine/cluster/shared_cards.hpp"
#include "engine/controllers/hami/installation.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::analysis {
namespace {

bool namesNoMemory(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    const api::hami::Devices& devices = controllers::hami::devicesOf(cluster);
    return pod.shape->cards.pick && pod.shape->requests[devices.memory] == 0 &&
           pod.shape->requests[devices.percentage] == 0;
}

Chain missedWebhookBehind(const Waiter& waiter) {
    const cluster::Cluster& cluster = waiter.cluster;
    const auto webhooks = cluster.objects().all<api::hami::Webhook>();
    const std::string lead = "Only HAMi gives out shares of GPUs, and this pod has the default scheduler";
    if (webhooks.empty())
        return {{waiter.pod->key(), lead + ": HAMi's webhook, which would change that, is not in the input"}};
    const api::hami::Webhook& webhook = *webhooks.front();
    const std::string_view why =
        !webhook.pods.matches(waiter.pod->labels)                              ? "passes over pods with its labels"
        : !webhook.namespaces.matches(cluster.namespaceLabels(waiter.pod->ns)) ? "passes over its namespace"
        : !controllers::hami::installationOf(cluster).overwritesDefault        ? "is told to leave that scheduler alone"
                                                                               : "did not change it when it was made";
    return {{waiter.pod->key(), fmt::format("{}: HAMi's webhook {}", lead, why)}};
}

Chain piecesBehind(const Waiter& waiter, std::int64_t wanted) {
    std::int64_t free = 0, pieces = 0;
    for (const Prospect& server : waiter.servers) {
        if (server.blockers.size() != 1 || !server.find(cluster::Cause::CardLacksMemory)) continue;
        const cluster::CardBook book(waiter.cluster, waiter.cluster[server.node], waiter.pod->id);
        for (int card = 0; card < std::ssize(book.cards()); ++card) {
            if (book.leftOf(card).memory <= 0 || book.leftOf(card).isUnhealthy) continue;
            free += book.leftOf(card).memory;
            ++pieces;
        }
    }
    if (free < wanted || pieces < 2 || waiter.pod->shape->cards.asks.size() > 1 ||
        waiter.pod->shape->cards.asks.front().cards > 1 ||
        !waiter.pod->shape->cards.choices.valueOf(api::hami::kUseId).empty())
        return {};
    return {{waiter.root.object->key,
             fmt::format("{} MiB are free in all, but in pieces on {} GPUs, and a share lies on one", free, pieces)}};
}

} // namespace

Name hamiSchedulerMissedBy(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    const api::hami::Devices& devices = controllers::hami::devicesOf(cluster);
    const cluster::Amounts& requests = pod.shape->requests;
    if (pod.shape->schedulerName != api::names::kDefaultScheduler || pod.shape->cards.pick ||
        requests[devices.memory] + requests[devices.percentage] + requests[devices.cores] == 0)
        return {};
    const bool isThere = std::ranges::any_of(
        cluster.nodeOrder(), [&](cluster::NodeId node) { return hasHamiCards(cluster, cluster[node]); });
    return isThere ? controllers::hami::installationOf(cluster).schedulerName : Name();
}

const cluster::Pod* unsizedHolderOn(const cluster::Cluster& cluster, const cluster::Node& node,
                                    cluster::WorkloadId own) {
    for (const cluster::PodId id : node.pods)
        if (const cluster::Pod& pod = cluster[id];
            pod.root && pod.root != own && namesNoMemory(cluster, pod) && gpusOf(cluster, pod) >= 1)
            return &pod;
    return nullptr;
}

Chain sharesBehind(const Waiter& waiter) {
    if (!waiter.pod || waiter.servers.empty()) return {};
    const cluster::Cluster& cluster = waiter.cluster;
    if (!hamiSchedulerMissedBy(cluster, *waiter.pod).empty()) return missedWebhookBehind(waiter);
    const Prospect& nearest = waiter.servers.front();
    const Name memory = controllers::hami::devicesOf(cluster).memory;
    if (nearest.find(cluster::Cause::CardNotEmpty) && namesNoMemory(cluster, *waiter.pod))
        return {
            {waiter.root.object->key, fmt::format("It names no {}, and HAMi gives such a pod a whole GPU", memory)}};
    const cluster::Rejection* lack = nearest.find(cluster::Cause::CardLacksMemory);
    if (!lack) return {};
    Chain chain = piecesBehind(waiter, lack->wanted);
    if (const cluster::Pod* holder = unsizedHolderOn(cluster, cluster[nearest.node], waiter.root.id))
        chain.push_back({waiter.keyOf(holder->root),
                         fmt::format("{} names no {}, so HAMi has given it a whole GPU of {}",
                                     capitalized(titleOf(waiter.keyOf(holder->root))), memory, holder->nodeName),
                         1, chain.empty()});
    return chain;
}

} // namespace stowage::analysis
