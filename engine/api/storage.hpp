#pragma once

#include "engine/api/object.hpp"
#include "engine/api/resources.hpp"

namespace stowage::api {

struct PersistentVolume : Object {
    Quantity capacity;
    std::vector<Name> accessModes;
    Name storageClass;
    Name volumeMode;
    Name csiDriver;
    std::optional<NodeSelector> nodeAffinity;
    std::optional<NamespacedName> claim;
    bool available = true; ///< False once released or failed.
};

struct PersistentVolumeClaim : Object {
    Quantity request;
    std::vector<Name> accessModes;
    std::optional<Name> storageClass; ///< Unset takes the default class; empty takes none.
    Name volumeMode;
    std::optional<LabelSelector> selector;
    Name volume;
    bool recordedPending = false; ///< A cluster had not bound it yet.
};

struct StorageClass : Object {
    Name provisioner;
    bool waitsForConsumer = false;
    bool isDefault = false;
    std::optional<NodeSelector> allowedTopologies;
};

struct CsiNode : Object {
    struct Driver {
        Name name;
        std::optional<int> mostVolumes;
        std::vector<Name> topologyKeys;
    };
    std::vector<Driver> drivers;
};

} // namespace stowage::api
