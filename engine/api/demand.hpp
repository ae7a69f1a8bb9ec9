#pragma once

#include "engine/api/devices.hpp"
#include "engine/api/load.hpp"
#include "engine/api/workloads.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::api {

/// Work that is described by its statistics, and drawn from the seed when a run is planned.
struct Demand : Object {
    struct Tenant {
        Name name;
        double weight = 1;
        std::shared_ptr<const Job> job; ///< In place of its class's, where it has a queue of its own.
    };

    struct JobClass {
        Name name;
        double perDay = 0;
        int gpus = 0; ///< Of all its pods together.
        Duration medianDuration{0};
        Duration p95Duration{0};
        Duration longestDuration = kNever;
        std::vector<Tenant> tenants;
        std::vector<Name> machines;
        /// Each job is a copy of this, with a name, a namespace and times of its own.
        std::shared_ptr<const Job> job;
        std::shared_ptr<const PodGroup> gang; ///< Null unless kube-scheduler has several pods to place together.
        std::shared_ptr<const ResourceClaimTemplate> partition; ///< Null unless its pods ask for one.

        const Job& jobOf(Name tenant) const {
            const auto own = std::ranges::find(tenants, tenant, &Tenant::name);
            return own != tenants.end() && own->job ? *own->job : *job;
        }
    };

    struct Service {
        Name tenant;
        int gpus = 0; ///< Of each replica.
        int lowReplicas = 0;
        int peakReplicas = 0;
        double peakHour = 0;
        std::vector<Name> machines;
        std::shared_ptr<const Deployment> deployment;
        std::shared_ptr<const ResourceClaimTemplate> partition;
    };

    /// An entry that would fit in a MIG partition, and asks for a whole GPU.
    struct PossiblePartition {
        Name profile;
        std::vector<Name> machines;
    };

    /// When jobs come. The two rates are relative to that of a weekday's peak.
    struct Arrivals {
        double peakHour = 14;
        double night = 1;
        double weekend = 1;
    };

    Duration period = std::chrono::days(7);
    double growth = 1;
    Arrivals arrivals;
    std::vector<JobClass> jobs;
    std::vector<Service> services;
    std::vector<Load> loads;
    std::vector<PossiblePartition> possiblePartitions;

    /// How many come in the period, whatever the seed.
    double countOf(const JobClass& kind) const {
        return std::round(kind.perDay * growth * toSeconds(period) / toSeconds(std::chrono::days(1)));
    }
};

} // namespace stowage::api
