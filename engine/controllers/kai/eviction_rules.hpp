#pragma once

#include "engine/controllers/kai/cycle.hpp"

namespace stowage::controllers::kai {

struct Victim {
    Job* job = nullptr;
    Task* task = nullptr;
};

/// Whether the step keeps the job's leaf within its fair share, and work that is not preemptible within its quota.
bool mayReclaim(const Queues& queues, int queue, const Quantities& step, bool isPreemptible);
/// Whether that leaf's side of the tree is one to take from.
bool mayReclaimFrom(const Queues& queues, int taker, const Quantities& step, int giver);
/// `queues` are as they were before the victims were evicted on trial. Those that have moved count for nothing.
bool isFairReclaim(const Queues& queues, const Job& taker, const Quantities& step, std::span<const Victim> victims,
                   double saturationMultiplier);

/// How long the victim may run before that action of that queue can take it.
Duration minRuntimeOf(const Shard& shard, Action action, int taker, const Job& victim);
/// The end of that time; 0 if it has none.
Time protectedUntil(const Shard& shard, Action action, int taker, const Job& victim);

/// `queues` are as they were before.
std::string evictionMessage(const Queues& queues, Action action, const cluster::Pod& pod, const Job& victim,
                            const Job& taker);

} // namespace stowage::controllers::kai
