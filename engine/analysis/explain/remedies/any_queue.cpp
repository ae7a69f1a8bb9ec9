#include "engine/analysis/explain/remedies/remedies.hpp"

#include <algorithm>

namespace stowage::analysis::remedies {

void ofAnyQueue(Situation& situation) {
    using controllers::Tenancy;
    const auto* shortage = situation.why.as<cluster::QuotaShort>();
    if (!shortage || shortage->limit != cluster::QuotaShort::Limit::Capability || situation.queueHasOwnRemedies) return;
    const Tenancy tenancy = situation.run.tenancy();
    const auto queue = std::ranges::find(tenancy.queues, shortage->queue, &Tenancy::Queue::key);
    if (queue == tenancy.queues.end()) return;
    Proposal steps;
    for (const cluster::QuotaShort::Lack& lack : shortage->lacks) {
        const auto quota = std::ranges::find(queue->quotas, lack.resource, &Tenancy::Quota::resource);
        if (quota == queue->quotas.end() || quota->limitPath.empty()) continue;
        const auto holder = [path = quota->limitPath](Value& object) {
            Value* map = &object;
            for (std::size_t i = 0; map && i + 1 < path.size(); ++i) map = map->find(path[i]);
            return map;
        };
        steps.push_back(raising(queue->key, fmt::format("the limit of {} in the queue {}", lack.resource, queue->name),
                                holder, quota->limitPath.back(), lack.missing(), lack.wanted));
    }
    situation.propose(std::move(steps));
}

} // namespace stowage::analysis::remedies
