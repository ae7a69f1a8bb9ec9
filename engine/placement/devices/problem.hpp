#pragma once

#include "engine/placement/devices/allocator.hpp"
#include "engine/placement/devices/packing.hpp"

namespace stowage::placement {

/// A pod's claims and a node's devices, reduced to what a search needs: lists of candidates over one ledger.
struct AllocationProblem {
    struct Candidate {
        int device = 0; ///< In `offers`.
        int family = 0;
        std::vector<Debit> debits;
        /// The counters of a device that can be shared, which only its first share pays.
        std::vector<Debit> firstShareDebits;
        api::ResourceList consumes;
        bool shared = false;
        std::string error; ///< If the search comes to this candidate, it ends with this.
    };

    struct Option {
        const api::DeviceOption* spec = nullptr;
        int count = 0;
        bool hopeless = false;  ///< `All`, with no match or with one that cannot be had.
        int beforeFirstGap = 0; ///< Of `All`: the matches that come before one that cannot be had.
        std::vector<Candidate> candidates;
        std::vector<const api::DeviceConstraint*> constraints;

        bool isShort() const { return hopeless || std::ssize(candidates) < count; }
    };

    struct Request {
        int claim = 0; ///< In the demands.
        const api::DeviceRequest* spec = nullptr;
        std::vector<Option> options;
    };

    const cluster::Cluster* cluster = nullptr;
    std::vector<const cluster::Offer*> offers;
    const cluster::Pool* invalidPool = nullptr;
    std::vector<Request> requests;
    std::vector<api::NamespacedName> claimNames; ///< `namespace/name`
    Ledger ledger;
    /// Whether the search could run into an error, which no pruning may then skip.
    bool hasErrors = false;

    /// `driver/pool/device`
    std::string claimName(std::size_t claim) const;
    std::string deviceName(int device) const;
};

/// Fails with upstream's text for the errors that it finds before it searches.
Result<AllocationProblem> poseProblem(const cluster::Cluster& cluster, const cluster::Node& node,
                                      const std::vector<ClaimDemand>& demands, SelectorAnswers& answers);

} // namespace stowage::placement
