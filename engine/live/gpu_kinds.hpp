#pragma once

#include <string_view>

namespace stowage::live {

/// Whether it is a project's API group that schedules, queues, scales or runs GPU work.
bool isKnownGpuGroup(std::string_view group);
/// The same, or its name suggests so.
bool mayBeGpuGroup(std::string_view group);
/// Of a kind in such a group: some groups also hold kinds that have no bearing.
bool bearsOnGpuWork(std::string_view group, std::string_view kind);

} // namespace stowage::live
