#pragma once

#include "engine/analysis/chain/link.hpp"
#include "engine/analysis/explain/blockers.hpp"
#include "engine/api/compute_domain.hpp"
#include "engine/api/karpenter.hpp"
#include "engine/api/kueue.hpp"
#include "engine/simulation/assessment.hpp"
#include "engine/simulation/simulation.hpp"

namespace stowage::analysis {

/// Work that waits, for those who look for what lies behind that. The remedies ask them too.
struct Waiter {
    /// `prospects` are the servers that its pod does not fit, nearest first. There may be none.
    Waiter(const simulation::Simulation& simulation, cluster::WorkloadId id, const simulation::Assessment& assessment,
           std::span<const Prospect> prospects);

    const simulation::Simulation& run;
    const cluster::Cluster& cluster;
    const cluster::Workload& root;
    const cluster::ConditionPtr why;
    const cluster::Pod* const pod; ///< Null if none of its pods waits.
    /// Empty unless room, or a rule of placement, could be what it lacks.
    const std::span<const Prospect> servers;

    /// Those that lack only room for the pod.
    std::vector<cluster::NodeId> fullNodes() const;
    const api::ObjectKey& keyOf(cluster::WorkloadId id) const { return cluster[id].object->key; }
};

// hardware.cpp. Each is empty where it finds nothing.

/// A server that would take the pod if it, its devices or its GPUs' software were well.
Chain faultBehind(const Waiter& waiter);
/// A GPU that has the slices for its partition, but not side by side.
Chain fragmentationBehind(const Waiter& waiter);
/// A server's only device of a class, such as its one channel, that another pod has.
Chain soleDeviceBehind(const Waiter& waiter);
/// The fault that a server reports, or what it may have been cordoned for, to follow its name; empty if nothing shows.
std::string illnessOf(const cluster::Cluster& cluster, const cluster::Node& node);
/// The first that is labelled as having GPUs and offers none, and would otherwise take the pod; or null.
const cluster::Node* silentServerFor(const Waiter& waiter);

// channels.cpp

/// One in another namespace that makes a template of that name, or null.
const api::ComputeDomain* domainElsewhere(const cluster::Cluster& cluster, const api::ObjectKey& claimTemplate);
/// By the names that it has, where its template is not there to say.
bool seemsToBeAChannel(const api::ClaimReference& reference);
/// A template or a class that a ComputeDomain, or its driver, would have made.
Chain missingDomainBehind(const Waiter& waiter);
/// What it means that `holder` has a server's one channel.
Chain domainInTheWay(const Waiter& waiter, const cluster::Pod& holder);

// shares.cpp

/// HAMi's scheduler, if the pod asks for what only that gives out and has the default one; else empty.
Name hamiSchedulerMissedBy(const cluster::Cluster& cluster, const cluster::Pod& pod);
/// A pod of other work that has a whole card of HAMi's because it names no memory; or null.
const cluster::Pod* unsizedHolderOn(const cluster::Cluster& cluster, const cluster::Node& node,
                                    cluster::WorkloadId own);
/// A webhook that passed it over, a default that makes a share a whole card, or memory that is free only in pieces.
Chain sharesBehind(const Waiter& waiter);

// holders.cpp

/// Other work that has what it lacks and does nothing with it.
struct IdleHolder {
    enum class Kind : std::uint8_t { Waits, Stuck, Partial };

    Kind kind = Kind::Waits;
    cluster::WorkloadId root;
    cluster::PodId pod; ///< Not set for one that holds quota, or a place in line.
};

/// Each workload once. The waiter is among them if its own groups block each other.
std::vector<IdleHolder> idleHoldersOf(const Waiter& waiter);
Link describeHolder(const Waiter& waiter, const IdleHolder& holder);

// rules.cpp

/// The nodes of a flavor that Kueue leaves out, for want of a label of its Topology.
struct UnlabelledNodes {
    Name flavor;
    api::ObjectKey topology;
    Name label;
    std::vector<cluster::NodeId> nodes;
};

std::optional<UnlabelledNodes> unlabelledNodesOf(const Waiter& waiter);
Chain missingLabelBehind(const Waiter& waiter);

/// The pod that its affinity ties it to, and keeps it from a server that has room.
struct Helper {
    cluster::PodId pod; ///< Not set if no pod matches.
    Name topologyKey;
    cluster::NodeId roomy;
};

std::optional<Helper> helperOf(const Waiter& waiter);
Chain helperBehind(const Waiter& waiter);

/// A limit of a NodePool of Karpenter's that leaves no room for the node that the pod needs.
struct ReachedLimit {
    const api::KarpenterNodePool* pool = nullptr;
    Name resource;
    Quantity used;
};

std::optional<ReachedLimit> reachedLimitOf(const Waiter& waiter);
Chain autoscalerBehind(const Waiter& waiter);

// set_aside.cpp

/// What another queue keeps to itself of something that it lacks, and does not use up.
struct SetAside {
    api::ObjectKey queue;
    cluster::QuotaShort::Lack lack;
    Quantity amount;
};
std::vector<SetAside> setAsideFrom(const Waiter& waiter);
Chain setAsideBehind(const Waiter& waiter);
const api::kueue::ResourceQuota* quotaIn(const api::kueue::QuotaHolder& holder, Name flavor, Name resource);

// preemption.cpp

std::optional<controllers::NoPreemption> noPreemptionOf(const Waiter& waiter);
Chain preemptionBehind(const Waiter& waiter);

// chain.cpp

/// From the waiter itself, at depth 0, to the roots of its waiting.
Chain followChain(const Waiter& waiter, const std::vector<api::ObjectKey>& inTheWay);

} // namespace stowage::analysis
