#pragma once

#include "engine/controllers/kueue/state.hpp"

namespace stowage::controllers::kueue {

struct Victim {
    enum class Cause : std::uint8_t { Priority, Reclaim, ReclaimWhileBorrowing, FairSharing };

    WorkloadRef wl;
    Cause cause = Cause::Priority;
};
using Victims = std::vector<Victim>;

/// A what-if, in which victims give up their quota and domains. It leaves the state as it found it.
class VictimSearch {
public:
    /// `contested` holds the slots in which the assignment needs others to make way.
    VictimSearch(State& of, const cluster::Cluster& cluster, const Workload& wl, Assignment& assignment,
                 const std::vector<Slot>& contested);
    VictimSearch(const VictimSearch&) = delete;
    ~VictimSearch() { restoreAll(); }

    State& state;
    const Workload& preemptor;
    const Branch home;
    const api::kueue::ClusterQueue& policy;

    const Usage& usage() const { return m_assignment.usage; }
    const std::vector<Slot>& contested() const { return m_contested; }
    bool isOverNominal(Branch branch) const;
    /// Those of a queue that the policy allows and that hold something contested, in the order of taking.
    std::vector<WorkloadRef> candidatesIn(Branch queue) const;
    bool goesBefore(WorkloadRef a, WorkloadRef b) const;

    void take(Victim victim);
    void restoreAll();
    bool fits(bool mayBorrow);
    /// Puts back those that turn out not to be needed, and gives the rest.
    Victims trim(bool mayBorrow);

private:
    void count(WorkloadRef victim, int sign);
    void settleDomains();

    const cluster::Cluster& m_cluster;
    Assignment& m_assignment;
    const std::vector<Slot>& m_contested;
    Victims m_taken;
    /// Counts of domains that are put off until the quota fits, which in most searches it never does.
    std::vector<std::pair<WorkloadRef, int>> m_placesOwed;
};

/// Empty if no victims would make the assignment fit. Otherwise it has the domains that they leave.
Victims findVictims(State& state, const cluster::Cluster& cluster, const Workload& wl, Assignment& assignment,
                    const std::vector<Slot>& contested);

/// How far up the tree the Workload would reach for quota once the victims had gone.
int borrowingWithout(State& state, const Workload& wl, const Usage& usage, const Victims& victims);

} // namespace stowage::controllers::kueue
