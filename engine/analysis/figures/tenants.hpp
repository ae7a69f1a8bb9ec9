#pragma once

#include "engine/controllers/tenancy.hpp"

namespace stowage::simulation {
class Simulation;
}

namespace stowage::analysis {

/// A namespace, and what it has had of the cluster.
struct Tenant {
    struct Point {
        Time time{0};
        double value = 0;
    };

    Name name;
    std::vector<int> queues; ///< Those that it has work in, as indexes into Tenancy::queues.
    double gpus = 0;
    double gpuSeconds = 0;
    double decayedUsage = 0;
    /// Its GPU-seconds, at what one of their pool cost over the run. GPUs that nobody holds are nobody's.
    double cost = 0;
    int running = 0; ///< Workloads.
    int waiting = 0;
    int finished = 0;
    Duration medianWait{0}; ///< Those that still wait count with their wait so far.
    Duration worstWait{0};

    // Each is in order of time.
    std::vector<Point> decayedUsageOverTime; ///< Close enough together to be joined by straight lines.
    std::vector<Point> waits; ///< When a workload got all its pods, or else now, and its wait in seconds.
};

struct Tenants {
    Time now{0};
    controllers::Tenancy tenancy;
    std::vector<Tenant> tenants; ///< The most GPU-seconds first.
};

Tenants describeTenants(const simulation::Simulation& simulation);

/// A header, and a row for each tenant. No cell can be taken for a formula by a spreadsheet.
std::string tenantsCsv(const Tenants& tenants);

} // namespace stowage::analysis
