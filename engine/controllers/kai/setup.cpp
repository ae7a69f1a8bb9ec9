#include "engine/controllers/kai/setup.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::controllers::kai {
namespace {

Queues::Listed queueOfChart(Name name, Name parent) {
    const auto queue = api::makeObject<api::kai::Queue>("scheduling.run.ai/v2", "Queue", {}, name);
    queue->parent = parent;
    queue->resources.fill({.quota = 0, .limit = -1, .weight = 1});
    return {queue, Time{0}, false};
}

template <typename T>
std::shared_ptr<const T> owned(const cluster::Registry& objects, const T& object) {
    return api::as<T>(objects.find(object.key, false));
}

} // namespace

bool Setup::expect(State& state, const api::kai::PodGroup& group) {
    const std::size_t shards = state.shards.size();
    state.shardOf(api::kai::nodePoolOf(group.labels));
    const bool isFirstOfDefault = group.queue == api::kai::kDefaultQueue && !std::exchange(m_needsDefaultQueue, true);
    return isFirstOfDefault || state.shards.size() > shards;
}

std::vector<Queues::Listed> Setup::queuesOf(const World& world, Name pool) {
    static const Name kDefaultParent("default-parent-queue");
    const cluster::Registry& objects = world.cluster.objects();
    std::vector<Queues::Listed> listed;
    bool isOfACluster = false;
    for (const api::kai::Queue* queue : objects.all<api::kai::Queue>()) {
        const Time seenAt = m_queuesSeenAt.try_emplace(queue->key.name, world.now).first->second;
        isOfACluster |= queue->createdAt != 0;
        if (api::kai::nodePoolOf(queue->labels) == pool)
            listed.push_back({owned(objects, *queue),
                              queue->createdAt != 0 ? timeOfStamp(world.settings, queue->createdAt) : seenAt});
    }
    if (isOfACluster || !pool.empty()) return listed;
    if (m_needsDefaultQueue && !objects.find<api::kai::Queue>(api::kai::kDefaultQueue))
        listed.push_back(queueOfChart(api::kai::kDefaultQueue, kDefaultParent));
    if (!objects.find<api::kai::Queue>(kDefaultParent) &&
        std::ranges::any_of(listed, [](const Queues::Listed& each) { return each.object->parent == kDefaultParent; }))
        listed.push_back(queueOfChart(kDefaultParent, {}));
    std::ranges::sort(listed, {}, [](const Queues::Listed& each) { return each.object->key.name; });
    return listed;
}

void Setup::apply(State& state, World& world) {
    static const auto kUsual = std::make_shared<const api::kai::Shard>();
    const cluster::Registry& objects = world.cluster.objects();
    const std::vector<const api::kai::Shard*> written = objects.all<api::kai::Shard>();
    for (const api::kai::Queue* queue : objects.all<api::kai::Queue>())
        state.shardOf(api::kai::nodePoolOf(queue->labels));

    for (Shard& shard : state.shards) {
        const auto own = std::ranges::find(written, shard.pool, &api::kai::Shard::pool);
        // The chart makes the default one. An input that has none at all is taken to have left them out.
        const bool isImplied = written.empty() || (shard.pool.empty() && written.front()->createdAt == 0);
        shard.settings = own != written.end() ? owned(objects, **own) : isImplied ? kUsual : nullptr;
        const std::vector<Queues::Listed> listed = queuesOf(world, shard.pool);
        shard.setQueues(Queues(listed));
        for (const Queues::Listed& queue : listed)
            if (shard.queues.find(queue.object->key.name) < 0)
                world.notice(queue.object->notice(
                    Severity::Warning,
                    fmt::format("KAI ignores it: its parent, {}, does not exist in its node pool or does not lead to a "
                                "queue that has none",
                                queue.object->parent)));
        if (own != written.end() && (*own)->usage && (*own)->createdAt != 0)
            world.notice(
                (*own)->notice(Severity::Warning,
                               "past usage is kept in Prometheus, which is not read, so every queue starts from none"));
    }
}

} // namespace stowage::controllers::kai
