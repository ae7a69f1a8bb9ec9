#pragma once

#include "engine/controllers/kai/state.hpp"

namespace stowage::controllers::kai {

/// Entering a job and its pods in its shard.

/// Takes the job out of its queue and its lane, and forgets its pods.
void unload(State& state, Job& job);
/// Finds its shard, queue and priority, and enters the members of its group. It must be unloaded.
void load(State& state, World& world, Job& job);
/// Brings one pod of a job that is loaded up to date.
void readPod(State& state, World& world, Job& job, const cluster::Pod& pod);
/// After the last change to its pods.
void settle(State& state, Job& job);

} // namespace stowage::controllers::kai
