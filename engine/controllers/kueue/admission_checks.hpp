#pragma once

#include "engine/controllers/kueue/state.hpp"

namespace stowage::controllers::kueue {

struct ProvisioningCheck {
    Name name;
    const api::kueue::ProvisioningRequestConfig* config = nullptr;
    std::vector<std::size_t> sets; ///< Those that ask for a managed resource; never none.
};

std::vector<ProvisioningCheck> provisioningChecksFor(const State& state, const cluster::Cluster& cluster,
                                                     const Workload& wl, const Assignment& assignment);
void fileRequests(State& state, World& world, Workload& wl);
void withdrawRequests(State& state, World& world, Workload& wl);

struct CheckVerdict {
    enum class Kind : std::uint8_t { Ready, Pending, Retry, Rejected };

    Kind kind = Kind::Ready;
    std::string message;
    Duration wait{0}; ///< Before a retry.
    bool foundNoCapacity = false;
};

/// The worst of what its requests say.
CheckVerdict readRequests(const cluster::Cluster& cluster, const Workload& wl);

} // namespace stowage::controllers::kueue
