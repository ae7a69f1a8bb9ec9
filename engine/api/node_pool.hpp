#pragma once

#include "engine/api/devices.hpp"
#include "engine/api/node.hpp"

namespace stowage::api {

enum class DeviceMode : std::uint8_t { Dra, DevicePlugin };

struct NodePool : Object {
    struct Reservation {
        int nodes = 0;
        double pricePerHour = 0;
    };

    Name machine; ///< Empty when the node is spelled out in the two members below.
    std::shared_ptr<const Node> nodeTemplate;
    std::vector<std::shared_ptr<const ResourceSlice>> sliceTemplates;
    DeviceMode deviceMode = DeviceMode::Dra;

    int replicas = 0;
    int minReplicas = 0;
    int maxReplicas = 0;
    std::vector<Name> zones;
    int nodesPerRack = 0; ///< 0 gives no rack label.
    int racksPerBlock = 0;
    Labels nodeLabels;
    std::vector<Taint> taints;

    double pricePerHour = 0;
    Duration provisionDelay = std::chrono::minutes(5);
    std::optional<int> providerStock;
    bool atomicScaleUp = false;
    bool templateHasDevices = true;
    Reservation reservation;
};

} // namespace stowage::api
