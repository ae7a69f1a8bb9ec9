#pragma once

#include "engine/cluster/records.hpp"
#include "engine/controllers/tenancy.hpp"
#include "engine/core/json_writer.hpp"

/// The parts of the reports that are about queues.
namespace stowage::analysis {

double decayedUsageOf(const controllers::Tenancy& tenancy, Name ns);

/// The fields `queues`, `turns`, `cachedJobs` and `evaluations`.
void writeTenancy(JsonWriter& json, const controllers::Tenancy& tenancy);
/// The fields `phase` and `conditions`.
void writePhaseAndConditions(JsonWriter& json, const cluster::Group& group);

/// For the table of queues: a heading, then a row for each resource that a queue uses or has a quota of.
std::vector<std::vector<std::string>> queueRows(const controllers::Tenancy& tenancy);
/// A sentence, with a space before it; empty unless the Unschedulable Job Cache holds the workload.
std::string describeCaching(const controllers::Tenancy& tenancy, const api::ObjectKey& workload);
/// One line; empty if no scheduler counts them.
std::string describeEvaluations(const controllers::Tenancy& tenancy);

} // namespace stowage::analysis
