#pragma once

#include "engine/api/devices.hpp"
#include "engine/api/node.hpp"

namespace stowage::api {

constexpr int kMostNodesInPool = 100'000;

enum class DeviceMode : std::uint8_t { Dra, DevicePlugin };

struct NodePool : Object {
    struct Reservation {
        int nodes = 0;
        double pricePerHour = 0;
    };

    struct Spot {
        double pricePerHour = 0;
        std::optional<int> stock;
        Duration meanLifetime = kNever;
    };

    /// How HAMi's device plugin offers each GPU.
    struct Hami {
        int splitCount = 10;
        double memoryScaling = 1;
        double coreScaling = 1;
    };

    /// Of one that nobody wrote, and that another object stands for.
    struct Origin {
        ObjectKey key;                        ///< With no name where only its nodes tell of it.
        std::vector<std::string> maximumPath; ///< In that object; empty if no edit to it would raise the maximum.
        Name karpenterPool;                   ///< The only one that may launch it.
        bool isOffer = false;                 ///< One of many types that could be launched, and not shown until it is.
        ResourceList resources;               ///< In place of its machine's.
        int rank = 0;                         ///< The Cluster Autoscaler tries the lowest first.
        int mostInZone = kMostNodesInPool;
    };

    Name machine; ///< Empty when the node is spelled out in the two members below.
    std::shared_ptr<const Node> nodeTemplate;
    std::vector<std::shared_ptr<const ResourceSlice>> sliceTemplates;
    DeviceMode deviceMode = DeviceMode::Dra;
    bool statesDeviceMode = false; ///< If not, a cloud's instance type is under a device plugin.
    std::vector<Name> migLayout;   ///< The partitions of every GPU, in place of the machine's own offer.
    bool dynamicMig = false;       ///< The same, but partitioned on demand.
    bool singleNumaNode = false;   ///< Its kubelets' Topology Manager policy is `single-numa-node`.
    std::optional<Hami> hami;

    int replicas = 0;
    int minReplicas = 0;
    int maxReplicas = 0;
    std::vector<Name> adopted;          ///< Nodes of the input that are the first of its replicas.
    std::optional<int> writtenReplicas; ///< Where those have raised `replicas`.
    std::vector<Name> zones;
    int nodesPerRack = 0; ///< 0 gives no rack label.
    int racksPerBlock = 0;
    Labels nodeLabels;
    std::vector<Taint> taints;

    double pricePerHour = 0;
    Duration provisionDelay = std::chrono::minutes(5);
    std::optional<int> providerStock;
    bool atomicScaleUp = false;
    // A price that was not given is billed as 0, but is not known to be that.
    bool hasPrice = false;
    bool hasSpotPrice = false;
    bool hasReservedPrice = false;
    Duration devicesAppearAfter{0}; ///< From Ready, on a node that was ordered; kNever for a broken driver.
    bool templateHasDevices = true;
    bool templateHasShares = false;  ///< The autoscaler is told of its time slices, partitions or HAMi's resources.
    std::vector<Name> templateOmits; ///< Resources and labels that the autoscaler cannot see while the pool is empty.
    bool oneGroupForAllZones = false;
    Reservation reservation;
    std::optional<Spot> spot;
    std::optional<Origin> origin;
};

} // namespace stowage::api
