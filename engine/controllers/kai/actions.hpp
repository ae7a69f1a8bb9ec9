#pragma once

#include "engine/controllers/kai/cycle.hpp"

namespace stowage::controllers::kai {

void allocate(Cycle& cycle);

/// Consolidation, reclaim and preempt, as far as the shard runs them.
void evictForWaitingJobs(Cycle& cycle, Time lastChangeAt);
/// Whether the action takes up the jobs of that lane at all.
bool looksAt(const Shard& shard, Action action, const Lane& lane);
/// Whether KAI, having failed for one job, still tries another that has the same constraints.
bool isEasier(const Job& job, const Job& failed);

/// Notes whether the job is short of its minimum, and evicts the rest once it has been for too long.
/// Gives when that will be, or kNever.
Time evictIfStale(Cycle& cycle, Job& job);

} // namespace stowage::controllers::kai
