#include "views/tenants/tenant_series.hpp"

#include "engine/simulation/simulation.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::views {
namespace {

using analysis::Tenant;
using Points = std::vector<Tenant::Point>;

/// Raises a band, in each column, to the highest point in it; where there is none, to what the last one left.
void trace(Stack& stack, std::size_t band, const Points& points, bool joined, double factor) {
    auto next = std::ranges::lower_bound(points, stack.start, {}, &Tenant::Point::time);
    double carried = next == points.begin() ? 0 : (next - 1)->value;
    for (std::size_t column = 0; column < stack.times.size(); ++column) {
        const Time to = column + 1 < stack.times.size() ? stack.times[column + 1] : stack.end + Time(1);
        if (next != points.end() && next->time < to) {
            for (carried = 0; next != points.end() && next->time < to; ++next) carried = std::max(carried, next->value);
        } else if (joined && next != points.begin()) {
            const Tenant::Point& last = *(next - 1);
            carried = next == points.end()
                          ? last.value
                          : std::lerp(last.value, next->value,
                                      toSeconds(stack.times[column] - last.time) / toSeconds(next->time - last.time));
        }
        stack.values[column][band] = std::max(stack.values[column][band], carried * factor);
    }
}

} // namespace

TenantRecord recordTenants(const simulation::Simulation& simulation, Time end) {
    if (end > simulation.now() && simulation.nextWake() > end) {
        // Usage goes on decaying, and waits go on growing.
        simulation::Simulation later = simulation;
        later.moveClockTo(end);
        return recordTenants(later, end);
    }
    analysis::Tenants all = analysis::describeTenants(simulation);
    TenantRecord record{std::move(all.tenants), simulation.world().history.tenants, simulation.now(),
                        all.tenancy.fairShare ? all.tenancy.fairShare->resource : Name()};
    if (record.tenants.size() > kNamedBands) return record;
    // When each can have a colour, it is the one that it has on the canvas.
    const std::vector<simulation::TenantView> order = simulation.meter().tenants(record.end);
    std::ranges::stable_sort(record.tenants, {}, [&](const Tenant& tenant) {
        return std::ranges::find(order, tenant.name, &simulation::TenantView::name) - order.begin();
    });
    return record;
}

std::array<Stack, 3> tenantStacks(const TenantRecord& record, Time start, Time end, int columns) {
    Stack gpus{.start = start, .end = end};
    std::vector<Name> names;
    for (const Tenant& tenant : record.tenants) names.push_back(tenant.name);
    const auto bandOf = nameBands(gpus, names);

    Stack decayed = gpus;
    decayed.asLines = true;
    for (int column = 0; column < columns; ++column) decayed.times.push_back(start + (end - start) * column / columns);
    decayed.values.assign(decayed.times.size(), std::vector<double>(decayed.bands.size()));
    Stack waits = decayed;
    waits.unit = Stack::Unit::Seconds;
    for (const Tenant& tenant : record.tenants) {
        trace(decayed, bandOf.at(tenant.name), tenant.decayedUsageOverTime, true, 1.0 / 3600);
        trace(waits, bandOf.at(tenant.name), tenant.waits, false, 1);
    }

    stackSamples(gpus, columns, record.gpus, &cluster::TenantSample::tenant,
                 [&](std::vector<double>& values, const cluster::TenantSample& sample, int sign) {
                     if (const auto band = bandOf.find(sample.tenant); band != bandOf.end())
                         values[band->second] += sign * sample.gpus;
                 });
    return {std::move(gpus), std::move(decayed), std::move(waits)};
}

} // namespace stowage::views
