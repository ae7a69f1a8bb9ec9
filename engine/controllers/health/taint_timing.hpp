#pragma once

#include "engine/cluster/inventory.hpp"

namespace stowage::controllers {

/// Makes `timed` hold `taints`. Those that it had keep their time. False if nothing changed.
bool retime(std::vector<cluster::TimedTaint>& timed, const std::vector<api::Taint>& taints, Time now);

/// When a `NoExecute` taint evicts what has these tolerations and has been there since `arrivedAt`; kNever if it does
/// not. On a device the clock runs from the taint alone.
Time evictionTime(const std::vector<cluster::TimedTaint>& taints, std::span<const api::Toleration> tolerations,
                  Time arrivedAt, bool onDevice);

} // namespace stowage::controllers
