#pragma once

#include "engine/analysis/schedulers/losses.hpp"
#include "engine/api/volcano.hpp"
#include "engine/manifest/syntax/value.hpp"

namespace stowage::analysis::schedulers {

/// A Volcano Job as the other schedulers can run it: a Job, or with several tasks a JobSet.
manifest::Value asPlainJob(const manifest::Value& written, const api::VolcanoJob& job, Name name, Losses& losses);

} // namespace stowage::analysis::schedulers
