#pragma once

#include "engine/manifest/traces/row_reader.hpp"
#include "engine/manifest/traces/trace.hpp"

namespace stowage::manifest::traces {

/// Sets when the job comes (kNever if the row does not say) and how long it works. False for one that ended unstarted.
bool readTimes(RowReader& row, TraceJob& job);
/// Times from 1970, or from 1900, become times from the first submission.
void startAtZero(RowReader& row, std::vector<TraceJob>& jobs);

} // namespace stowage::manifest::traces
