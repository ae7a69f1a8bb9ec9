#pragma once

#include "engine/cluster/ids.hpp"
#include "engine/cluster/reasons/condition.hpp"

namespace stowage::controllers {

/// Work that waits for what others hold.
struct Contest {
    cluster::WorkloadId waiter; ///< Outermost.
    cluster::PodId pod;         ///< Not set if it has none yet.
    const cluster::Condition& why;
    std::vector<cluster::NodeId> nodes; ///< Those that lack only room for the pod, nearest first.
};

/// Why it has taken nothing from them, though its priority or its queue's share suggests that it would.
struct NoPreemption {
    enum class Ground : std::uint8_t {
        NeverPreempts,  ///< By its own `preemptionPolicy`.
        SwitchedOff,    ///< `setting` is the action, the plugin or the field.
        NotAdmitted,    ///< Only admitted work may evict.
        Vetoed,         ///< `setting` is the plugin.
        NotPreemptable, ///< The other says so.
        OtherQueue,     ///< Priority counts only within one.
        NotReclaimable, ///< The other's queue says so.
        HasTopology,
        NoneLower,
        TooFewLower,
        HeldByClaims,  ///< Evicting a pod is not counted as freeing its devices.
        HeldByShares,  ///< An extender keeps the cards, and is not asked about victims.
        TooYoung,      ///< The other has not had its minimum runtime, which is `setting`.
        BeyondShare,   ///< It would take its own queue past its fair share.
        WithinShare,   ///< The other's queue holds no more than it is entitled to.
        TooLittleOver, ///< Making room would take the other's queue below that.
        Unmanaged,     ///< The other is no work of the queue's.
    };

    Ground ground = Ground::NoneLower;
    std::string_view by;
    cluster::WorkloadId spared; ///< Outermost.
    Name setting;
    api::ObjectKey where;   ///< What has the setting, if the input does.
    bool isReclaim = false; ///< It is its queue's share that gives it a right, and not its priority.
    std::int64_t priority = 0;
    std::int64_t theirs = 0;
};

} // namespace stowage::controllers
