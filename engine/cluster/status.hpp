#pragma once

#include "engine/core/name.hpp"

#include <cstdint>
#include <string>

namespace stowage::cluster {

enum class WorkloadState : std::uint8_t { Waiting, Running, Succeeded, Failed };
enum class WaitingOn : std::uint8_t { Nothing, Invalid, Quota, Provisioning, Gang, Scheduler, Device };

std::string_view toString(WorkloadState state);
std::string_view toString(WaitingOn waitingOn);

/// Why a pod or a workload is held up, or why it ended. Pods that are held up for one cause share one.
struct Explanation {
    WaitingOn waitingOn = WaitingOn::Nothing;
    Name reason;         ///< `Unschedulable`, `Preempted`, ...
    std::string message; ///< Word for word what the real component would write.
    std::string brief;   ///< One plain line.

    const std::string& plainly() const { return brief.empty() ? message : brief; }
    bool operator==(const Explanation&) const = default;
};

} // namespace stowage::cluster
