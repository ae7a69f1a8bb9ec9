#pragma once

#include "engine/controllers/controller.hpp"
#include "engine/controllers/kueue/topology_tree.hpp"
#include "engine/controllers/kueue/waiting_line.hpp"

namespace stowage::controllers::kueue {

using FlavorPtr = std::shared_ptr<const api::kueue::ResourceFlavor>;

/// Workloads of one queue that differ only in CPU and memory; in a narrow family, by less than a factor of two.
struct Family {
    std::shared_ptr<const Workload> least, greatest; ///< Stand-ins that bound all that it has ever had.
    cluster::ConditionPtr why;
};

struct Queue {
    /// The order in which victims are taken: lowest priority, then the latest to be admitted.
    using Holder = std::tuple<std::int64_t, std::int64_t, WorkloadRef>;

    std::shared_ptr<const api::kueue::ClusterQueue> spec;
    Branch root = 0;
    std::optional<cluster::QueueInactive> fault;
    bool onlyTopology = false;
    WaitingLine line;
    std::vector<Family> families;
    std::unordered_map<std::string, std::size_t> familyOfSignature;
    std::set<Holder> holders;
    WorkloadRef preemptor; ///< It stays the head while its victims leave.
    bool spins = false;    ///< Its head is put straight back, and fails again for as long as nothing changes.
    std::size_t triesInVain = 0;

    /// A head that is not set aside takes part whenever the cohort does.
    bool joinsUnasked() const { return spins || spec->strict || preemptor; }
};

/// What a LocalQueue has used, weighted and decaying, for admission fair sharing.
struct PastUsage {
    double current = 0;
    double consumed = 0;
    std::int64_t samples = 0;
};

/// A pod of a Workload.
struct Member {
    WorkloadRef wl;
    std::int64_t reservation = 0;   ///< The one that it was released under; 0 until then.
    std::optional<std::size_t> set; ///< Likewise.
    Name assignedDomain;            ///< From the topology assignment; empty without one.
};

/// All that Kueue knows.
struct State {
    api::kueue::Configuration configuration;
    QuotaTree quotas;
    std::vector<Queue> queues; ///< By branch.
    std::map<Name, Branch> queuesByName;
    std::map<Branch, std::vector<Branch>> queuesUnderRoot;
    std::unordered_map<Name, FlavorPtr> flavors;
    std::map<Name, TopologyTree> topologies; ///< By flavor.
    std::map<api::NamespacedName, PastUsage> pastUsage;
    /// What each claim template comes to, going by the devices and classes that there are now.
    std::map<std::shared_ptr<const api::ClaimSpec>, Result<cluster::Amounts>> claimCharges;

    /// By namespace, and the kind and name of an owner or of itself; and by UID alone.
    std::map<std::tuple<Name, Name, Name>, std::shared_ptr<const api::kueue::RecordedWorkload>> records;

    Table<Workload, WorkloadRef> workloads;
    SharedMap<std::int32_t, WorkloadRef> jobs; ///< By the index of the job.
    std::map<api::NamespacedName, WorkloadRef> podGroups;
    std::map<api::NamespacedName, WorkloadRef> requesters; ///< By ProvisioningRequest.
    std::map<cluster::PodId, Member> members;
    std::map<cluster::WorkloadId, std::set<WorkloadRef>> waitingGroups;
    std::map<cluster::WorkloadId, Time>
        churnedAt; ///< When a single pod of theirs was last evicted as soon as it was made.
    std::int64_t reservations = 0;

    std::set<WorkloadRef> toQueue;
    std::set<WorkloadRef> toReview; ///< Something has happened to their pods, jobs or requests.
    std::set<WorkloadRef> parked;
    std::set<WorkloadRef> unplaced; ///< Their checks have passed, and their topology has no room yet.
    std::set<WorkloadRef> unready;
    std::set<Branch> awake;
    // The ClusterQueues for which Kueue has these to do in its next second. That passes within the instant, once all
    // else is done.
    std::set<Name> retries; ///< Of what they have set aside.
    std::set<Name> statusWrites;
    std::set<Name> retried; ///< Until then, a snapshot's Workloads keep their messages.
    std::set<Branch> awaitingRoom;
    Timers<WorkloadRef> alarms; ///< The end of a back-off, or of the wait for pods.
    Timers<WorkloadRef> executionLimits;

    bool sharesFairly() const { return !configuration.fairStrategies.empty(); }
    bool hasDomain(cluster::PodId pod) const;

    void occupy(const PodSet& set, const SetAssignment& assigned, int sign);
    void occupy(const Workload& wl, const Assignment& assignment, int sign);
    /// Counts an assignment's quota and domains, or with -1 takes them back, and does no more: it suits a what-if.
    void count(const Workload& wl, const Assignment& assignment, int sign);
    /// Enters the Workload's own assignment in the books, or strikes it out.
    void book(const Workload& wl, int sign, Time now);
    /// Charges a LocalQueue for an admission, ahead of the next sample.
    void chargeEntry(const Workload& wl, Time now);
    double consumedBy(api::NamespacedName localQueue, Time now) const;
    /// What orders a queued Workload ahead of its priority, in a queue with admission fair sharing.
    std::optional<double> pastShareOf(const Workload& wl, const World& world) const;

    void wake(Branch queue);
    /// The heads that are never set aside see a change at once, and the rest of the cohort a second later.
    void wakeCohort(Branch queue);
    /// A queue's counts and usage are written a second after they change. Under a Cohort that has a parent, that has
    /// the whole tree tried again.
    void noteStatusChange(Branch queue);
    /// Gives whether there was anything to do in it.
    bool passASecond();
    void wakeForRoom();

    /// Reads Kueue's objects again. Those that waited in a queue have to be queued again.
    void readObjects(World& world);
    void readNodes(const World& world);
};

} // namespace stowage::controllers::kueue
