#pragma once

#include "engine/api/object.hpp"
#include "engine/api/resources.hpp"
#include "engine/api/taints.hpp"
#include "engine/cel/selector.hpp"

namespace stowage::api {

/// Equal expressions share one compiled selector.
using SelectorPtr = std::shared_ptr<const cel::Selector>;

constexpr int kMostDevicesPerClaim = 32;
constexpr int kMostAlternatives = 8;
constexpr int kMostConsumersPerClaim = 256;

/// `domain/id`, or a bare `id` in the driver's domain.
cel::QualifiedName qualify(std::string_view written, Name driver);

struct DeviceCapacity {
    struct Range {
        Quantity min;
        std::optional<Quantity> max;
        std::optional<Quantity> step;
    };

    Name name; ///< As written: a request must spell it the same way.
    Quantity value;
    std::optional<Quantity> defaultRequest;
    std::vector<Quantity> validValues;
    std::optional<Range> validRange;
};

/// What a counter set offers, or what a device draws from one.
struct CounterSet {
    Name name;
    ResourceList counters;
};

/// Which nodes can use a slice or a device. Nothing is set on a slice that leaves it to its devices.
struct NodeReach {
    Name nodeName;
    std::optional<NodeSelector> selector;
    bool allNodes = false;

    bool isSet() const { return !nodeName.empty() || selector || allNodes; }
    bool includes(Name node, const Labels& labels) const {
        return allNodes || nodeName == node || (selector && selector->matches(node, labels));
    }
};

struct Device {
    Name name;
    cel::DeviceFacts facts;
    std::vector<DeviceCapacity> capacities;
    std::vector<CounterSet> consumes;
    std::vector<Taint> taints;
    NodeReach reach;
    bool bindsToNode = false;
    bool hasBindingConditions = false;

    const cel::Attribute* attribute(cel::QualifiedName attributeName) const;
    bool shareable() const { return facts.allowMultipleAllocations; }
};

struct ResourceSlice : Object {
    Name driver;
    Name pool;
    std::int64_t generation = 0;
    std::int64_t sliceCount = 1;
    NodeReach reach;
    std::vector<CounterSet> sharedCounters;
    std::vector<std::shared_ptr<const Device>> devices; ///< The nodes of a NodePool share theirs.
};

struct DeviceClass : Object {
    std::vector<SelectorPtr> selectors;
    Name extendedResource;
    Time appliedAt{0}; ///< When a run first had it. Of two with one extended resource, the later serves it.
};

struct DeviceTaintRule : Object {
    bool selectsAny = false; ///< Whether it has a `deviceSelector`.
    Name driver;
    Name pool;
    Name device;
    Name deviceClass;
    std::vector<SelectorPtr> selectors;
    Taint taint;
};

/// `exactly`, or one alternative of `firstAvailable`.
struct DeviceOption {
    Name name; ///< As in an allocation result: `gpu`, or `gpu/best`.
    Name deviceClass;
    std::vector<SelectorPtr> selectors;
    bool all = false;
    std::int64_t count = 1;
    bool adminAccess = false;
    std::vector<Toleration> tolerations;
    ResourceList capacity;
    Name countedAs; ///< The extended resource that it stands for, in the claim that the scheduler makes.

    /// Without its request's in front.
    std::string_view ownName() const { return name.view().substr(name.view().find('/') + 1); }
    bool operator==(const DeviceOption&) const = default;
};

struct DeviceRequest {
    Name name;
    bool prioritized = false; ///< `firstAvailable`
    std::vector<DeviceOption> options;

    bool operator==(const DeviceRequest&) const = default;
};

struct DeviceConstraint {
    std::vector<Name> requests; ///< Empty for all.
    cel::QualifiedName attribute;
    bool distinct = false;

    bool operator==(const DeviceConstraint&) const = default;
};

struct ClaimSpec {
    std::vector<DeviceRequest> requests;
    std::vector<DeviceConstraint> constraints;

    bool operator==(const ClaimSpec&) const = default;
};

struct RecordedDevice {
    Name request;
    Name driver;
    Name pool;
    Name device;
    bool adminAccess = false;
    bool shared = false;
    ResourceList consumed;
};

struct RecordedAllocation {
    std::vector<RecordedDevice> devices;
    std::optional<NodeSelector> nodeSelector;
};

struct ResourceClaim : Object {
    std::shared_ptr<const ClaimSpec> spec;
    std::optional<RecordedAllocation> allocation;
    std::vector<Name> reservedFor;
};

struct ResourceClaimTemplate : Object {
    std::shared_ptr<const ClaimSpec> spec;
};

/// A selector that fails does not match.
bool allMatch(const std::vector<SelectorPtr>& selectors, const Device& device);

} // namespace stowage::api
