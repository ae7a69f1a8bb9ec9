#pragma once

#include "engine/api/object.hpp"

#include <vector>

namespace stowage::controllers {

/// Who shares the cluster, and on what terms: the queues of every component in one tree. Each adds its own.
/// Amounts are in the units that a manifest uses: cores, bytes, GPUs.
struct Tenancy {
    /// The way from the top of an object to one of its fields. A step into a list is its index, in digits. The field
    /// need not be there yet. Empty where there is nothing to edit.
    using Path = std::vector<std::string>;

    struct Quota {
        Name resource;
        Name flavor; ///< Empty where quotas are not kept by flavor.
        double used = 0;
        double guarantee = 0;           ///< Kept from the others even while it is idle.
        std::optional<double> deserved; ///< What it may take back from the others.
        std::optional<double> limit;
        double borrowed = 0; ///< Used beyond what it deserves.
        Path guaranteePath;
        Path deservedPath;
        Path limitPath;
        // Where the guarantee and the limit have no field, they are worked out from these, which are relative.
        std::optional<double> lendingLimit;
        std::optional<double> borrowingLimit;
        Path lendingLimitPath;
        Path borrowingLimitPath;

        std::optional<double> fairShare; ///< Its part of the cluster as things stand, where a scheduler works one out.
        /// Set where the fields are plain numbers of this unit, with -1 for no bound, and not quantities.
        std::optional<double> fieldUnit;
    };

    struct Queue {
        Name name; ///< With its namespace if it has one: `vision/train`.
        api::ObjectKey key;
        Name apiVersion;
        bool isDeclared = true; ///< False for one that exists without being in the input, as `default` does.
        int parent = -1;        ///< An index into `queues`, always lower than its own.
        std::optional<double> weight;
        Path weightPath;
        std::vector<Quota> quotas;
        std::vector<Name> namespaces; ///< Those that have work in it, in order of name.
        int running = 0;              ///< Its own jobs, without those of the queues below it.
        int waiting = 0;
        std::string trouble; ///< Why it admits nothing; empty if it does.
    };

    /// A waiting workload's place in line.
    struct Turn {
        api::ObjectKey workload;
        Name queue;
        Name rule;          ///< What puts it ahead of the next: `priority`, `fairshare`, `age`. Empty for the last.
        std::string reason; ///< The same as a sentence, with the figures.
    };

    struct Usage {
        Name ns;
        double decayed = 0; ///< In resource-seconds, summed over queues.
    };

    struct FairShare {
        Name resource;
        Duration halfLife{0};
    };

    /// One that its scheduler has set aside as unschedulable.
    struct CachedJob {
        std::string_view by;
        api::ObjectKey workload;
        std::string waitsFor; ///< `a pod to end, or a node to join or change`
        Time retryAt{0};      ///< When the watchdog has it tried anyway.
    };

    /// One evaluation is one waiting job looked at in one session of the real scheduler, which has one each second.
    struct Evaluations {
        std::string_view by;
        bool cacheIsOn = false;
        std::int64_t made = 0;
        std::int64_t skipped = 0;
    };

    /// Each scheduler lists at most this many turns.
    static constexpr std::size_t kMostTurns = 20;

    std::vector<Queue> queues;
    std::vector<Turn> turns;                ///< Each scheduler's in its order, the next to go first.
    std::optional<FairShare> fairShare;     ///< Set while past usage orders the tenants.
    std::vector<Usage> usage;               ///< In order of namespace.
    std::vector<CachedJob> cached;          ///< In order of workload.
    std::optional<Evaluations> evaluations; ///< Set once a scheduler that counts them has had work.
    bool offersFairShare = false;           ///< A scheduler in use could order the tenants by past usage.
};

} // namespace stowage::controllers
