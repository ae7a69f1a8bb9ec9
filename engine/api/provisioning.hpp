#pragma once

#include "engine/api/pod.hpp"

namespace stowage::api {

/// On a pod: the ProvisioningRequest whose capacity it is to use.
inline const Name kConsumesRequestAnnotation{"autoscaling.x-k8s.io/consume-provisioning-request"};

/// The `v1` kind PodTemplate.
struct StoredPodTemplate : Object {
    PodTemplate pod;
};

/// Where Kueue and the Cluster Autoscaler meet. The autoscaler answers by storing a copy with a new status.
struct ProvisioningRequest : Object {
    struct PodSet {
        Name templateName; ///< Of a StoredPodTemplate in the same namespace.
        int count = 1;
    };

    struct Status {
        bool provisioned = false;
        bool failed = false;
        bool bookingExpired = false;
        std::string message;          ///< Of the latest condition; empty until the autoscaler has looked.
        bool foundNoCapacity = false; ///< It will look again.
    };

    Name provisioningClass;
    std::vector<PodSet> podSets;
    bool noRetry = false;
    std::optional<ObjectKey> filedFor; ///< The workload, if Kueue made it.
    Status status;
};

} // namespace stowage::api
