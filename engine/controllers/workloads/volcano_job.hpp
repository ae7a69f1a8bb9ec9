#pragma once

#include "engine/controllers/workloads/reconciler.hpp"

namespace stowage::controllers {

/// It makes pods only while nothing withholds the Job. Its PodGroup is the business of controllers/volcano.
std::unique_ptr<Reconciler> makeVolcanoJobReconciler();

} // namespace stowage::controllers
