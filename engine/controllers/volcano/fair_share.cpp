#include "engine/controllers/volcano/fair_share.hpp"

#include <cmath>
#include <numbers>

namespace stowage::controllers::volcano {

int FairShare::dimensionIn(Name queue) const {
    const auto named = m_dimensionOfQueue.find(queue);
    return named == m_dimensionOfQueue.end() ? m_dimension : named->second;
}

int FairShare::tenantOf(const Queues& queues, int queue, Name ns) {
    const auto [entry, isNew] = m_indexes.try_emplace({queue, ns}, static_cast<int>(m_tenants.size()));
    if (isNew) m_tenants.push_back({queue, ns, dimensionIn(queues[queue].name)});
    return entry->second;
}

void FairShare::configure(const World& world, const Policy& policy, Queues& queues, Dimensions& dimensions) {
    const Time last = std::max(Time{0}, world.now - kPeriod);
    for (int index = 0; index < std::ssize(m_tenants); ++index) {
        Tenant& tenant = m_tenants[index];
        tenant.usage = usageAt(tenant, last);
        tenant.usageAt = last;
        m_changed.push_back(index);
    }
    const api::VolcanoConfig::FairShare& settings = policy->fairShare;
    m_halfLife = settings.halfLife;
    m_dimension = policy.has(Plugin::FairShare) && settings.queues.empty() ? dimensions.of(settings.resource) : -1;
    m_dimensionOfQueue.clear();
    for (const auto& [queue, resource] : settings.resourceOfQueue) m_dimensionOfQueue[queue] = dimensions.of(resource);
    for (Tenant& tenant : m_tenants) tenant.dimension = dimensionIn(queues[tenant.queue].name);

    if (!settings.state || std::exchange(m_hasLoadedState, true)) return;
    if (const auto* saved = world.cluster.objects().find<api::FairShareState>(settings.state->ns, settings.state->name))
        for (const auto& [key, usage] : saved->usage) {
            Tenant& tenant = m_tenants[tenantOf(queues, queues.named(key.first), key.second)];
            tenant.usage = usage;
            tenant.usageAt = last;
        }
}

void FairShare::hold(int index, const Resources& amounts, double times) {
    Tenant& tenant = m_tenants[index];
    if (tenant.dimension < 0 || amounts[tenant.dimension] == 0) return;
    tenant.held += times * amounts[tenant.dimension];
    if (m_changed.empty() || m_changed.back() != index) m_changed.push_back(index);
}

void FairShare::countFrom(World& world, Time time) {
    for (const int index : m_changed) {
        Tenant& tenant = m_tenants[index];
        if (tenant.held == tenant.rate) continue;
        tenant.usage = usageAt(tenant, time);
        tenant.usageAt = std::max(time, tenant.usageAt);
        tenant.rate = tenant.held;
        world.history.decayedUsage.append({world.now, tenant.ns, usageOfNamespace(tenant.ns, world.now)});
    }
    m_changed.clear();
}

double FairShare::usageAt(const Tenant& tenant, Time time) const {
    constexpr double kForgottenBelow = 0.01;
    const auto sessions = static_cast<double>(std::max(Duration{0}, time - tenant.usageAt) / kPeriod);
    const double decay = -std::numbers::ln2 * toSeconds(kPeriod) / toSeconds(m_halfLife);
    const double lost = std::expm1(decay * sessions);
    const double usage = tenant.usage * (1 + lost) + tenant.rate * toSeconds(kPeriod) * lost / std::expm1(decay);
    return usage < kForgottenBelow ? 0 : usage;
}

double FairShare::usageNow(int index, Time now) {
    Tenant& tenant = m_tenants[index];
    if (std::exchange(tenant.latestAt, now) != now) tenant.latest = usageAt(tenant, now);
    return tenant.latest;
}

double FairShare::usageOfNamespace(Name ns, Time time) const {
    double usage = 0;
    for (const Tenant& tenant : m_tenants)
        if (tenant.ns == ns && tenant.dimension >= 0)
            usage += usageAt(tenant, time) / Dimensions::scaleOf(tenant.dimension);
    return usage;
}

bool FairShare::holdsItsShare(const Tenant& tenant, double total) const {
    if (tenant.wanted <= 0 || total <= 0) return false;
    std::vector<double> demands;
    for (const Tenant& other : m_tenants)
        if (other.queue == tenant.queue && other.wanted > 0) demands.push_back(other.wanted);
    std::ranges::sort(demands);
    auto left = static_cast<double>(demands.size());
    for (const double demand : demands) {
        if (demand > total / left) return tenant.held >= std::min(tenant.wanted, total / left);
        total -= demand;
        --left;
    }
    return tenant.held >= tenant.wanted;
}

} // namespace stowage::controllers::volcano
