#pragma once

#include "engine/analysis/review/review.hpp"
#include "engine/cluster/cluster.hpp"

namespace stowage::analysis::review {

/// Messages have the same reasons if they differ only in counts, in what preemption adds, in a generated pod's name
/// or in what Kubernetes has reworded.
Agreement agreementOf(const cluster::Cluster& cluster, std::string_view recorded, std::string_view own);

/// `8`, `0.25`.
std::string formatGpus(double gpus);

} // namespace stowage::analysis::review
