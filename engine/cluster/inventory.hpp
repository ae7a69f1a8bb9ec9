#pragma once

#include "engine/api/devices.hpp"
#include "engine/api/release.hpp"
#include "engine/cluster/ids.hpp"
#include "engine/core/shared_map.hpp"
#include "engine/core/table.hpp"
#include "engine/topology/server_layout.hpp"

#include <map>

namespace stowage::cluster {

struct TimedTaint {
    api::Taint taint;
    Time addedAt{0};

    bool operator==(const TimedTaint&) const = default;
};

/// An amount taken from one of a pool's counters.
struct Draw {
    int counter = 0;
    Quantity amount;
};

/// A device as its slice lists it.
struct Offer {
    DeviceId device;
    const api::Device* spec = nullptr;
    const api::NodeReach* reach = nullptr;
    const api::ResourceSlice* slice = nullptr;
    std::vector<Draw> draws;
    int family = -1; ///< Offers that are tied together by counters share one; -1 with no counters.
};

/// What a pool's newest slices say. It is rebuilt when they change, and shared between copies of the state.
struct Offering {
    std::vector<std::shared_ptr<const api::ResourceSlice>> slices;
    std::vector<Offer> offers; ///< In the order in which the allocator tries them.
    std::vector<Quantity> counters;
    std::vector<Name> counterNames;
    bool complete = true;
    std::string invalid; ///< Why; empty for a valid pool.
    bool hasBindingConditions = false;
    Name onlyNode; ///< Set when every slice names this one node.
};

struct Pool {
    Name driver;
    Name name;
    std::vector<std::shared_ptr<const api::ResourceSlice>> slices; ///< Of every generation.
    std::shared_ptr<const Offering> offering;
    std::vector<Quantity> drawn;   ///< From each counter.
    int overdrawn = 0;             ///< How many counters the driver has lowered below that.
    std::vector<DeviceId> devices; ///< All that it ever listed.
    HostId host;                   ///< Set only when it spans nodes.
};

/// A DRA device, or one unit of a device plugin's resource.
struct Device {
    PoolId pool;
    Name name;
    int offer = -1; ///< In its pool's offering; -1 once withdrawn, and for a plugin's unit.
    HostId host;
    int unit = -1; ///< In its host's layout.

    std::vector<ClaimId> claims; ///< Once for each allocation, with those for admin access left out.
    int wholeHolds = 0;          ///< How many of them are not shares.
    api::ResourceList consumed;
    PodId pluginHolder;
    std::int64_t sharedMemory = 0; ///< What that pod has of the card, if the unit is a place on a shared one.
    int sharedCores = 0;
    /// The pods for which the holder only keeps it, each with its part of the unit.
    std::vector<std::pair<PodId, double>> borrowers;

    std::vector<TimedTaint> taints; ///< From its slice, from rules and from its health.
    std::optional<Time> failedAt;
    bool barred = false; ///< Its failure is known, so it is offered to no one.
    // These two outlast a repair.
    bool isWrittenOff = false; ///< Its Node's allocatable leaves it out already.
    Name recordedFault;        ///< What in the input says that it has failed.

    bool operator==(const Device&) const = default;
};

/// Something with parts in it: a node, or a pool that spans nodes.
struct Host {
    NodeId node;
    std::shared_ptr<const topology::ServerLayout> layout; ///< Null when it is gone.
    std::vector<DeviceId> units;                          ///< As in the layout.
};

struct AllocatedDevice {
    Name request;
    DeviceId device;
    bool adminAccess = false;
    bool shared = false;
    api::ResourceList consumed;

    bool operator==(const AllocatedDevice&) const = default;
};

struct Allocation {
    std::vector<AllocatedDevice> devices;
    std::optional<api::NodeSelector> nodeSelector;

    bool operator==(const Allocation&) const = default;
};

/// Pools, their devices, and how much of each is taken.
class Inventory {
public:
    const Table<Pool, PoolId>& pools() const { return m_pools; }
    const Table<Device, DeviceId>& devices() const { return m_devices; }
    const Pool& operator[](PoolId id) const { return m_pools[id]; }
    const Device& operator[](DeviceId id) const { return m_devices[id]; }
    Pool& operator[](PoolId id) { return m_pools[id]; }
    Device& operator[](DeviceId id) { return m_devices[id]; }
    /// Null once it is withdrawn, and for a plugin's unit.
    const Offer* offerOf(DeviceId id) const;

    /// Both add what is missing: an allocation may name a device that no slice lists.
    PoolId pool(Name driver, Name name);
    DeviceId device(PoolId pool, Name name);

    /// Works out a pool's offering again from its slices.
    void rebuild(PoolId pool, const api::Release& release);
    void hold(ClaimId claim, const Allocation& allocation);
    void release(ClaimId claim, const Allocation& allocation);

private:
    friend class Cluster;

    void drawCounters(DeviceId device, int sign);

    Table<Pool, PoolId> m_pools;
    Table<Device, DeviceId> m_devices;
    SharedMap<api::NamespacedName, PoolId> m_poolIds; ///< By driver and name.
};

} // namespace stowage::cluster
