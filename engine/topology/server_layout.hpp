#pragma once

#include "engine/api/devices.hpp"
#include "engine/api/node.hpp"

#include <span>

namespace stowage::topology {

class Catalogue;
struct SharingScheme;

enum class PartKind : std::uint8_t { Gpu, Nic, Cpu, Other };

/// A physical piece of a server, however it is partitioned or shared.
struct Part {
    PartKind kind = PartKind::Other;
    Name name; ///< `gpu-3`. Unique in its server, and `failDevice` accepts it.
    Name product;
    std::int64_t memoryBytes = 0;
    int numaNode = -1; ///< -1 when it is not known.
    Name pcieRoot;
    int slices = 1; ///< The cells that its partitions are laid over: 8 for MIG.
    Name splitBy;   ///< `MIG`, `CPX`, `cores`; empty unless it has several slices.
};

/// A thing that can be handed to a pod: a DRA device, or one unit of a device plugin's resource.
struct Unit {
    bool fromPlugin = false;
    Name driver; ///< For a device plugin, the resource's name.
    Name pool;   ///< For a device plugin, the node's name.
    Name device;
    int part = 0;
    int firstSlice = 0;
    int sliceCount = 1;
    Name profile;     ///< `1g.10gb`; empty for a whole part or a time slice of one.
    double share = 1; ///< Of the part, when all of the unit is held.
    std::int64_t memoryBytes = 0;
    int card = -1; ///< In `sharedCards`, if it is a place for one pod's share, whose size that pod decides.
};

constexpr int kCoresOfACard = 100;

/// A GPU that a device plugin hands out by amounts of its memory.
struct SharedCard {
    Name id; ///< As a pod's annotation names it.
    Name product;
    int shares = 1;
    std::int64_t memory = 0; ///< In the units that pods ask in.
    bool isUnhealthy = false;
    Name type; ///< As it is registered, with its vendor. Empty if it is not.
    Name mode; ///< `hami-core`, `mig` or `mps`.
    int cores = kCoresOfACard;
    int index = 0;
    int numaNode = 0;
    bool isCordoned = false;
};

struct ServerLayout {
    Name machine;            ///< From the catalogue, when the server could be recognised.
    std::vector<Part> parts; ///< GPUs first, in their natural order.
    std::vector<Unit> units; ///< A plugin's are in the order in which it hands them out.
    int gpuCount = 0;
    int numaNodes = 0;
    Name peerLink;            ///< `NVSwitch`, `xGMI`; empty when GPUs talk through the host, or it is not known.
    double peerLinkSpeed = 0; ///< GB/s in one direction, for each GPU.

    const SharingScheme* sharing = nullptr; ///< Set if it has shared cards.
    std::vector<SharedCard> sharedCards;
    bool offersPartsTwice = false; ///< A plugin has several resources for the same chips.
    bool isCountGuessed = false;   ///< A plugin's partitions do not tell how many GPUs they lie on.
};

/// Works out the hardware behind a node's resources, labels and devices. `slices` are the current ones that only this
/// node reaches. With a null `node` it describes the devices of a pool that spans nodes.
ServerLayout describeServer(const api::Node* node, std::span<const api::ResourceSlice* const> slices,
                            const Catalogue& catalogue);

/// Whether each unit of that resource of a plugin is one of the layout's.
bool countsUnitsOf(const ServerLayout& layout, Name resource);

/// Whether a device plugin's resource counts as GPUs, or parts of them.
bool isGpuResource(Name resource);
/// The same, or the cores or the memory by which a pod can also come to hold some.
bool drawsOnGpus(Name resource);
/// Whether a DRA driver's devices count as GPUs.
bool isGpuDriver(Name driver);
/// Whether its devices that have one `uuid` are one chip.
bool namesItsChips(Name driver);

} // namespace stowage::topology
