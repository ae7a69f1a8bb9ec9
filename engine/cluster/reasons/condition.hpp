#pragma once

#include "engine/cluster/reasons/reason.hpp"

#include <span>

namespace stowage::cluster {

enum class WorkloadState : std::uint8_t { Waiting, Running, Succeeded, Failed };
enum class WaitingOn : std::uint8_t { Nothing, Invalid, Quota, Provisioning, Gang, Scheduler, Device, Container };
/// Of work that has its place, and does nothing with it.
constexpr bool isStuck(WaitingOn waitingOn) {
    return waitingOn >= WaitingOn::Device;
}

std::string_view toString(WorkloadState state);
std::string_view toString(WaitingOn waitingOn);

/// Marks a cause as Stowage's own reading, of a pod whose scheduler is not modelled.
struct Reading {
    Name scheduler;
    Sentence recorded; ///< What that scheduler wrote, with nothing that tells the pod from its like. It may be empty.

    bool operator==(const Reading& other) const {
        return scheduler == other.scheduler && recorded.text() == other.recorded.text();
    }
};

/// Why a pod or a workload is held up, or why it ended. Pods that are held up for one cause share one.
struct Condition {
    WaitingOn waitingOn = WaitingOn::Nothing;
    /// These two are word for word what the real component would write. The message is for showing, never for reading.
    Name reason;
    std::string message;
    Reason cause;

    std::string_view by;           ///< The component, where it is a queue or the words need it.
    std::string_view lead;         ///< Set where the message is plain enough: the sentence is then this, and that.
    std::size_t quotedFrom = 0;    ///< Where in the message that quotation begins.
    std::string particulars;       ///< The part of the message that is worth adding where there is room.
    std::optional<GangShort> gang; ///< Set where the cause keeps only some of a gang out.
    std::optional<Reading> reading;

    template <typename T>
    const T* as() const {
        return std::get_if<T>(&cause);
    }
    /// One plain line. Every view and report says this.
    Sentence sentence() const;
    std::string plainly() const { return sentence().text(); }
    bool operator==(const Condition& other) const;
};
using ConditionPtr = std::shared_ptr<const Condition>;

ConditionPtr share(Condition condition);
/// Its plain line, and then the figures or the flavors that a list has no room for.
std::string describeInFull(const Condition& condition);
/// Why a queue that is Stopped, InCycle or LacksObject admits nothing: `the ResourceFlavor a100 is missing`.
std::string describeFault(const QueueInactive& inactive);
/// Why the flavors of its queue would not do, where that is part of the cause.
std::span<const FlavorMismatch> mismatchesOf(const Condition& condition);

} // namespace stowage::cluster
