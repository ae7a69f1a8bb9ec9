#pragma once

#include "engine/controllers/controller.hpp"
#include "engine/controllers/kueue/topology_tree.hpp"
#include "engine/controllers/kueue/waiting_line.hpp"

namespace stowage::controllers::kueue {

using FlavorPtr = std::shared_ptr<const api::kueue::ResourceFlavor>;

struct Queue {
    /// The order in which victims are taken: lowest priority, then the latest to be admitted.
    using Holder = std::tuple<std::int64_t, std::int64_t, TicketId>;

    std::shared_ptr<const api::kueue::ClusterQueue> spec;
    Branch root = 0;
    std::string fault; ///< Why it is inactive, if it is.
    bool onlyTopology = false;
    WaitingLine line;
    std::set<Holder> holders;
    TicketId preemptor; ///< It stays the head while its victims leave.
};

/// What a LocalQueue has used, weighted and decaying, for admission fair sharing.
struct PastUsage {
    double current = 0;
    double consumed = 0;
    std::int64_t samples = 0;
};

/// A pod of a ticket.
struct Member {
    TicketId ticket;
    std::int64_t reservation = 0;   ///< The one that it was released under; 0 until then.
    std::optional<std::size_t> set; ///< Likewise.
    Name leaf;                      ///< Set if it has a seat.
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

    Table<Ticket, TicketId> tickets;
    std::map<cluster::WorkloadId, TicketId> jobs;
    std::map<api::NamespacedName, TicketId> podGroups;
    std::map<api::NamespacedName, TicketId> requesters; ///< By ProvisioningRequest.
    std::map<cluster::PodId, Member> members;
    std::map<cluster::WorkloadId, std::set<TicketId>> waitingGroups;
    std::map<cluster::WorkloadId, Time>
        churnedAt; ///< When a single pod of theirs was last evicted as soon as it was made.
    std::int64_t reservations = 0;

    std::set<TicketId> toQueue;
    std::set<TicketId> toReview; ///< Something has happened to their pods, jobs or requests.
    std::set<TicketId> parked;
    std::set<TicketId> unplaced; ///< Their checks have passed, and their topology has no room yet.
    std::set<TicketId> unready;
    std::set<Branch> awake;
    std::set<Branch> awaitingRoom;
    Timers<TicketId> alarms; ///< The end of a back-off, or of the wait for pods.
    Timers<TicketId> executionLimits;

    bool sharesFairly() const { return !configuration.fairStrategies.empty(); }
    bool isSeated(cluster::PodId pod) const;

    void occupy(const PodSet& set, const SetAssignment& assigned, int sign);
    void occupy(const Ticket& ticket, const Assignment& assignment, int sign);
    /// Counts an assignment's quota and seats, or with -1 takes them back, and does no more: it suits a what-if.
    void count(const Ticket& ticket, const Assignment& assignment, int sign);
    /// Enters the ticket's own assignment in the books, or strikes it out.
    void book(const Ticket& ticket, int sign, Time now);
    /// Charges a LocalQueue for an admission, ahead of the next sample.
    void chargeEntry(const Ticket& ticket, Time now);
    double consumedBy(api::NamespacedName localQueue, Time now) const;
    /// What orders a queued ticket ahead of its priority, in a queue with admission fair sharing.
    std::optional<double> pastShareOf(const Ticket& ticket, const World& world) const;

    void wake(Branch queue);
    void wakeCohort(Branch queue);
    void wakeForRoom();

    /// Reads Kueue's objects again. Those that waited in a queue have to be queued again.
    void readObjects(World& world);
    void readNodes(const cluster::Cluster& cluster);
};

} // namespace stowage::controllers::kueue
