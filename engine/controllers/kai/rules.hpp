#pragma once

#include "engine/placement/question.hpp"

namespace stowage::controllers::kai {

/// The filters of kube-scheduler that KAI runs. It counts resources itself.
const api::SchedulerProfile& filtersOfCycle();
/// Those and all of its own, for whoever asks about one pod on one node.
placement::Rules rulesOutsideCycle();

} // namespace stowage::controllers::kai
