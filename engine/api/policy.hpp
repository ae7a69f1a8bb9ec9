#pragma once

#include "engine/api/object.hpp"
#include "engine/api/resources.hpp"
#include "engine/api/taints.hpp"

namespace stowage::api {

struct Namespace : Object {};

struct PriorityClass : Object {
    int value = 0;
    bool globalDefault = false;
    bool mayPreempt = true;
};

struct RuntimeClass : Object {
    ResourceList overhead;
    Labels nodeSelector;
    std::vector<Toleration> tolerations;
};

struct LimitRange : Object {
    struct Limit {
        bool perPod = false; ///< Otherwise for each container.
        ResourceList min;
        ResourceList max;
        ResourceList defaultLimit;
        ResourceList defaultRequest;
        ResourceList maxRatio;
    };
    std::vector<Limit> limits;
};

struct ResourceQuota : Object {
    ResourceList hard;
    std::vector<Requirement> scopes; ///< Keyed by scope name; `spec.scopes` are `Exists`.
};

struct PodDisruptionBudget : Object {
    std::optional<LabelSelector> selector;
    std::optional<IntOrPercent> minAvailable;
    std::optional<IntOrPercent> maxUnavailable;
    bool alwaysEvictsUnhealthy = false;
    std::optional<int> recordedAllowed; ///< `status.disruptionsAllowed`
    int recordedExcess = 0; ///< By how much that is above what the input's pods account for. A run fills it in.
};

/// Kept because kube-scheduler spreads the pods behind one by default.
struct Service : Object {
    Labels selector;
};

} // namespace stowage::api
