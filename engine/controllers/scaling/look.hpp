#pragma once

#include "engine/api/provisioning.hpp"
#include "engine/controllers/world.hpp"

namespace stowage::controllers {

/// What the autoscaler made of the cluster when it last looked. No controller reads it: it is kept to explain the run.
struct ScalingLook {
    enum class Fate : std::uint8_t {
        Undecided, ///< It gives new pods a moment, or grew a pool for others first.
        Fits,      ///< On a node that is there, or on order.
        Bought,
        Unhelped,
        LeftToRequest, ///< It consumes a ProvisioningRequest, and so causes no scale-up.
        Expendable,
        PassedOver, ///< By Karpenter, since it has claims.
    };

    struct Verdict {
        Fate fate = Fate::Undecided;
        Name node; ///< Where it fits.
    };

    /// An atomic order that the provider took, and could not fill.
    struct ShortOrder {
        api::NamespacedName request;
        Name pool;
        int wanted = 0;
        std::vector<int> ordinals; ///< Of those that it delivers.
    };

    std::map<cluster::PodId, Verdict> pods; ///< Those that were marked Unschedulable.
    std::vector<ShortOrder> shortOrders;
    std::vector<std::shared_ptr<const api::ProvisioningRequest>>
        requestsWithClaims; ///< Open ones, which it can never meet.
};

} // namespace stowage::controllers
