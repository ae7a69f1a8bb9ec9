#pragma once

#include "engine/api/object.hpp"

namespace stowage::simulation {
class Simulation;
}

namespace stowage::analysis {

/// What could still be had of the free GPUs: those that have not failed, and of which no part is held.
struct Headroom {
    struct Share {
        std::string reason; ///< `too few on their server`
        int gpus = 0;
        bool isUsable = false; ///< Nothing is wrong with them, and nothing that waits is turned away.
    };
    /// The most GPUs of one model that a new job could start on now, quotas aside.
    struct LargestJob {
        Name model; ///< Empty where it is not known.
        int inOnePod = 0;
        Name server;
        int inOneRack = 0; ///< 0 where there are no racks.
        Name rack;
        int inAll = 0;
        int servers = 0;
    };

    int freeGpus = 0;
    int failedGpus = 0;
    std::vector<Share> shares;       ///< Greatest first. They add up to `freeGpus`.
    std::vector<LargestJob> largest; ///< Greatest first.
};

/// The reasons are those of the workload or pod, if one is given and it waits; or else of all that waits for GPUs.
Headroom measureHeadroom(const simulation::Simulation& simulation, const std::optional<api::ObjectKey>& key = {});
/// `8 GPUs in one pod (on h100-3), 16 in one rack (r2), 22 over 5 servers`
std::string describe(const Headroom::LargestJob& job);

} // namespace stowage::analysis
