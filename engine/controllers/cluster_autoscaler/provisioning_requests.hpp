#pragma once

#include "engine/api/provisioning.hpp"
#include "engine/controllers/cluster_autoscaler/scale_up.hpp"

namespace stowage::controllers {

/// Answers ProvisioningRequests, and keeps the room of those that it has met for ten minutes.
class ProvisioningRequests {
public:
    void observe(const World& world, const Change& change);
    bool any() const { return !m_requests.empty(); }

    /// Ends bookings and requests whose time is up, and puts the stand-ins of the other bookings in the sandbox.
    /// The nodes that they take join `held`.
    void book(World& world, Sandbox& sandbox, std::set<cluster::NodeId>& held);
    /// Answers the first request that is due. False if there is none.
    bool answerNext(World& world, const Sandbox& sandbox, ScaleUp& scaleUp, ScalingLook& look);
    void describe(const World& world, ScalingLook& look) const;
    /// A request that was turned down is tried again only if something has changed since.
    void noteChange();
    Time nextWake() const;

private:
    struct Request {
        std::shared_ptr<const api::ProvisioningRequest> object;
        Time createdAt{0};
        Time retryAt{0};
        int tries = 0;
        bool isWorthRetrying = true;
        Time bookedUntil{0};
        int podsStarted = 0;
    };

    void answer(World& world, Request& request, api::ProvisioningRequest::Status status);

    std::map<api::NamespacedName, Request> m_requests; ///< Those that are open or booked.
};

} // namespace stowage::controllers
