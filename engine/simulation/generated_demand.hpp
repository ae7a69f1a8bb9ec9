#pragma once

#include "engine/api/demand.hpp"

namespace stowage::simulation {

/// Times count from the start of the Demand's period, which is a Monday's midnight.
struct DrawnJob {
    Time at{0};
    Duration duration{0};
    Name tenant;
};

/// In order of arrival. More growth draws the same jobs, and others besides.
std::vector<DrawnJob> drawJobs(const api::Demand& demand, const api::Demand::JobClass& kind, std::uint64_t seed);
/// What the service wants throughout that hour of the period.
int replicasIn(const api::Demand& demand, const api::Demand::Service& service, int hour);

/// The workloads that it stands for, each with the time at which it is applied.
std::vector<api::ObjectPtr> generateWorkloads(const api::Demand& demand, Time start, std::uint64_t seed);

} // namespace stowage::simulation
