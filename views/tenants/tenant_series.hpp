#pragma once

#include "engine/analysis/figures/tenants.hpp"
#include "engine/cluster/history.hpp"
#include "views/charts/stack.hpp"

namespace stowage::views {

/// What the charts of tenants are drawn from: the whole run, as far as it has been worked out.
struct TenantRecord {
    std::vector<analysis::Tenant> tenants; ///< The first few get a band each.
    AppendLog<cluster::TenantSample> gpus;
    Time end{0};
    Name decaying; ///< The resource that fair share counts; empty if it is off.
};

/// From `simulation`, which is let stand until `end` if nothing more happens before then.
TenantRecord recordTenants(const simulation::Simulation& simulation, Time end);

/// GPUs held, decayed usage and waits, each in about `columns` steps. In the last two, `others` is the highest of the
/// rest.
std::array<Stack, 3> tenantStacks(const TenantRecord& record, Time start, Time end, int columns);

} // namespace stowage::views
