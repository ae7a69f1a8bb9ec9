#pragma once

#include "engine/controllers/kueue/flavors.hpp"

namespace stowage::controllers::kueue {

Victims findFairVictims(VictimSearch& search);

/// The head of a queue.
struct Contender {
    const Usage* usage = nullptr;
    int borrowing = 0;
    Rank rank;
};
using Contenders = std::map<Branch, Contender>;

/// The share of a branch with a head of one of its queues counted in. It leaves the tree as it found it.
double shareWith(QuotaTree& quotas, Branch branch, Branch queue, const Usage& usage);
/// The queue whose head goes next, by a tournament in the tree under `root`, which must hold one of them.
Branch fairestQueue(QuotaTree& quotas, const Contenders& heads, Branch root);

} // namespace stowage::controllers::kueue
