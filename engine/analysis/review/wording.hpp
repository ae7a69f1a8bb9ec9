#pragma once

#include "engine/analysis/review/review.hpp"
#include "engine/cluster/cluster.hpp"

namespace stowage::analysis::review {

/// Two sentences of one pattern differ only in amounts, in plurals and in the servers that they name.
std::string patternOf(const cluster::Cluster& cluster, std::string_view sentence);
/// One sentence for several of one pattern: `Needs 4 to 8 nvidia.com/gpu`. It has the words of the first.
std::string spanning(const cluster::Cluster& cluster, const std::vector<std::string_view>& sentences);

/// Messages have the same reasons if they differ only in counts, in what preemption adds, in a generated pod's name
/// or in what Kubernetes has reworded.
Agreement agreementOf(const cluster::Cluster& cluster, std::string_view recorded, std::string_view own);

/// `8`, `0.25`.
std::string formatGpus(double gpus);

} // namespace stowage::analysis::review
