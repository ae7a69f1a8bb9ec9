#pragma once

#include "engine/controllers/volcano/votes.hpp"

namespace stowage::controllers::volcano {

/// Why a job is not admitted, or is not seen by the scheduler at all. Null if nothing stands in its way.
cluster::ConditionPtr explainNotAdmitted(const State& state, const World& world, const Job& job);
/// Why a queue has no room for a pod.
cluster::Reason causeOfVeto(const State& state, const Veto& veto, const Resources& request);

} // namespace stowage::controllers::volcano
