#pragma once

#include "engine/controllers/kai/demand.hpp"

#include <boost/container/small_vector.hpp>

namespace stowage::controllers::kai {

enum class Status : std::uint8_t {
    Gated,
    Pending,
    Running,
    Pipelined, ///< It is promised room that terminating pods still have.
    Evicted,   ///< On trial, so that it may be placed again.
    Releasing,
};
constexpr bool isActive(Status status) {
    return status == Status::Running || status == Status::Pipelined;
}

/// Stands for the label that the pods which share one GPU have.
using CardId = std::uint64_t;
using Cards = boost::container::small_vector<CardId, 1>;

/// Where a pod is in a cycle.
struct Seat {
    Status status = Status::Pending;
    bool isVictim = false; ///< Unless it is given its own place back.
    cluster::NodeId node;
    Quantities charge{};
    double namedGpus = 0; ///< Those of a shared claim count on the node with its first user.
    Cards cards;
};

/// A node as KAI counts it.
struct Site {
    /// A GPU that pods share. Amounts are in MiB.
    struct Card {
        CardId id = 0;
        Name label; ///< Empty until a pod is bound to it.
        std::int64_t running = 0;
        std::int64_t releasing = 0;
        std::int64_t pipelined = 0;

        std::int64_t heldNow() const { return running + releasing; }
        std::int64_t heldLater() const { return running + pipelined; }
    };
    enum class Mig : std::uint8_t { Off, On, Single, Mixed };

    Load later{}; ///< What is free once the terminating pods have gone, and the pipelined have come.
    Load idle{};
    double pipelinedGpus = 0;
    std::vector<Card> cards;
    std::vector<cluster::ClaimId> leavingClaims; ///< Those that only terminating pods use.
    cluster::NodeId node;
    Name name;
    cluster::Stamp stamp = 0;
    Load allocatable{};
    Quantities offered{}; ///< To the queues: without what the pods of other schedulers hold.
    std::int64_t cardMemory = kUnknownCard;
    double gpusByLabel = 0;
    bool isReady = false;
    bool hasDraGpus = false;
    bool knowsCardMemory = false;
    Mig mig = Mig::Off;

    /// A GPU whose memory has no label is counted in hundredths.
    static constexpr std::int64_t kUnknownCard = 100;

    void take(const Demand& demand, const Seat& seat, int sign);
    /// `load` is the demand's, with what is left to allocate of its shared claims.
    bool hasRoom(const Demand& demand, const Load& load, const Load& room) const;
    bool hasRoomOn(const Card& card, std::int64_t memory) const {
        return card.heldLater() > 0 && card.heldLater() + memory <= cardMemory;
    }
    /// How many GPUs, shared or whole, could take the fraction.
    int gpusFor(const api::kai::Fraction& fraction, const Load& room) const;
    /// Free later, with the rest of each shared GPU.
    double spareGpus() const;

    struct Choice {
        Cards cards; ///< Fewer than it needs if the node has too few.
        bool mustWait = false;
    };
    /// `seed` names the GPUs that would be shared for the first time.
    Choice chooseCards(const api::kai::Fraction& fraction, bool spreads, std::uint64_t seed) const;
    Name labelOf(CardId card) const;
    /// KAI's words for why its kind of GPU is not the pod's; empty if it is.
    Name mismatchWith(const Demand& demand) const;
};

/// The labels of the shared GPUs that a pod is on.
std::vector<Name> cardLabelsOf(const cluster::Pod& pod);
std::int64_t cardMemoryOf(const cluster::Node& node);
/// Of a pod that is on a node.
Seat seatOnNode(const cluster::Cluster& cluster, const cluster::Pod& pod, const Demand& demand);
/// Sharers that have no label yet are entered where they would fit, unless they are `unseen` or came after it.
Site readSite(const cluster::Cluster& cluster, const cluster::Node& node, cluster::PodId unseen = {});

} // namespace stowage::controllers::kai
