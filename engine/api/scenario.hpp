#pragma once

#include "engine/api/object.hpp"

#include <map>

namespace stowage::api {

enum class DeviceHealth : std::uint8_t { Undetected, Reported, Evict };

struct TimelineEntry {
    enum class Action : std::uint8_t {
        Apply,
        Delete,
        FailDevice,
        RepairDevice,
        FailNode,
        RepairNode,
        FailNodes,
        RepairNodes,
        Cordon,
        Uncordon,
        Drain,
    };

    Time at{0};
    Action action = Action::Apply;
    SourceLocation location;

    std::vector<ObjectPtr> objects; ///< To apply.
    ObjectKey target;               ///< To delete. Its group counts only when `targetHasGroup`.
    bool targetHasGroup = false;
    bool force = false; ///< Delete a pod without waiting for its node.
    Name node;
    Name device;
    Name driver;       ///< Only needed where two drivers use one device name.
    Labels nodeLabels; ///< Every node that has them: a rack, say.
};

/// One kind of part that fails at random.
struct FailureRate {
    /// Software kills the pod on a GPU, and leaves the hardware well.
    enum class Part : std::uint8_t { Gpu, Nic, Server, Rack, Software };

    Part part = Part::Gpu;
    Duration meanTimeBetween{0}; ///< For one such part.
    Duration repairTime{0};
};

struct Scenario : Object {
    std::optional<int> kubernetesMinor;
    std::map<std::string, bool> featureGates;
    std::uint64_t seed = 1;
    std::optional<Time> until;
    DeviceHealth deviceHealth = DeviceHealth::Reported;
    std::vector<TimelineEntry> timeline;
    std::vector<FailureRate> failures;
};

} // namespace stowage::api
