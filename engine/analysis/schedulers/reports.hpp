#pragma once

#include "engine/analysis/schedulers/contest.hpp"

namespace stowage::analysis::schedulers {

/// `deserves 16 GPUs, with 8 guaranteed, at most 24`
std::string describeShare(const Tenant& tenant);
/// `Job/ml/a, Job/ml/b and 12 more`
std::string describeObjects(const Loss& loss, std::size_t most = 2);
/// The figures of a tenant that a short table has.
bool isHeadlineOfTenant(const Figure& figure);

/// It lists only the first few of a long list, unless `isWhole`.
std::string schedulersText(const Report& report, bool isWhole);
std::string schedulersJson(const Report& report);

/// By their paths: a folder of manifests for each scheduler, and the whole report as text.
std::vector<std::pair<std::string, std::shared_ptr<const std::string>>> exportOf(const Report& report);

} // namespace stowage::analysis::schedulers
