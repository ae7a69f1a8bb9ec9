#pragma once

#include "engine/analysis/schedulers/account.hpp"

namespace stowage::analysis::schedulers {

/// Reads what the document's queues and configurations say besides amounts. A tenant gets what it has a place for, and
/// the rest is noted as lost.
void readPolicies(Account& account);

} // namespace stowage::analysis::schedulers
