#pragma once

#include "engine/controllers/volcano/queues.hpp"
#include "engine/controllers/world.hpp"

namespace stowage::controllers::volcano {

/// Volcano holds a session this often.
constexpr Duration kPeriod = std::chrono::seconds(1);

/// One namespace in one queue.
struct Tenant {
    int queue = 0;
    Name ns;
    int dimension = -1; ///< The resource that fairshare counts; -1 if it leaves the queue alone.
    double held = 0;
    double wanted = 0; ///< Held or pending.
    int jobs = 0;

    double usage = 0;
    Time usageAt{0};
    double rate = 0; ///< What it has held in each session since.
    double latest = 0;
    Time latestAt{-1};
};

/// What `fairshare` holds against each tenant. Upstream decays and adds in every session; between changes that is a
/// geometric series, so here it is summed when it is asked for.
class FairShare {
public:
    Tenant& operator[](int tenant) { return m_tenants[tenant]; }
    const Tenant& operator[](int tenant) const { return m_tenants[tenant]; }
    const std::vector<Tenant>& tenants() const { return m_tenants; }
    /// Adds it if this is its first mention.
    int tenantOf(const Queues& queues, int queue, Name ns);

    /// For a new configuration. Nothing may be booked.
    void configure(const World& world, const Policy& policy, Queues& queues, Dimensions& dimensions);
    void hold(int tenant, const Resources& amounts, double times);
    /// What the tenants hold now counts for the sessions after the one at `time`.
    void countFrom(World& world, Time time);

    double usageAt(const Tenant& tenant, Time time) const;
    /// The same, remembered for the session.
    double usageNow(int tenant, Time now);
    /// In resource-seconds, over all queues.
    double usageOfNamespace(Name ns, Time time) const;
    /// Whether it holds its max-min share of `total`, among the tenants of its queue.
    bool holdsItsShare(const Tenant& tenant, double total) const;

private:
    int dimensionIn(Name queue) const;

    std::vector<Tenant> m_tenants;
    std::map<std::pair<int, Name>, int> m_indexes;
    std::vector<int> m_changed;
    Duration m_halfLife{1};
    int m_dimension = -1;                   ///< Of every queue, unless some are named.
    std::map<Name, int> m_dimensionOfQueue; ///< Those that are.
    bool m_hasLoadedState = false;
};

} // namespace stowage::controllers::volcano
