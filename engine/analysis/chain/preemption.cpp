#include "engine/analysis/chain/waiter.hpp"

namespace stowage::analysis {
namespace {

std::string groundOf(const controllers::NoPreemption& found, const std::string& other) {
    using enum controllers::NoPreemption::Ground;
    switch (found.ground) {
    case NeverPreempts: return "its preemptionPolicy is Never";
    case SwitchedOff:
        if (found.by == "Kueue")
            return fmt::format("preemption.{} is Never in the ClusterQueue {}", found.setting, found.where.name);
        return fmt::format("{} is not among {}'s {}", found.setting, found.by,
                           found.by == "Volcano" || found.by == "KAI" ? "actions" : "plugins");
    case NotAdmitted:
        return fmt::format("only an admitted job may evict, and the action {} does not admit it", found.setting);
    case Vetoed:
        return fmt::format("the plugin {} vetoes the eviction of {}{}", found.setting, other,
                           found.setting == "gang" ? ": it spares a job that would fall below its minAvailable" : "");
    case TooYoung: return fmt::format("{} has not yet had its minimum runtime of {}", other, found.setting);
    case BeyondShare: return fmt::format("it would take its own queue, {}, past its fair share", found.where.name);
    case WithinShare: return fmt::format("{} is in a queue that holds no more than its fair share", other);
    case TooLittleOver: return "what the other queues hold beyond their shares would not make room for it";
    case NotPreemptable:
        if (found.by == "KAI") return fmt::format("{} is not preemptible", other);
        return fmt::format("{} is marked volcano.sh/preemptable: false", other);
    case OtherQueue: return fmt::format("{} is in another queue, and priority counts only within one", other);
    case NotReclaimable: return fmt::format("the queue {} is not reclaimable", found.where.name);
    case HasTopology: return fmt::format("{} preempts for no job that has a network topology", found.by);
    case NoneLower: return fmt::format("nothing in its way is lower; {} has {}", other, found.theirs);
    case TooFewLower: return "evicting all that are lower would still leave it too little";
    case HeldByClaims:
        return fmt::format("{} has its devices by a claim, and {} preempts nobody for those", other, found.by);
    case HeldByShares: return fmt::format("{} has a share of a GPU, and HAMi preempts nobody for those", other);
    case Unmanaged: break;
    }
    return fmt::format(
        "{} evicts only what it has admitted, and {} is in no queue. The scheduler would preempt it, but "
        "never sees this work",
        found.by, other);
}

} // namespace

std::optional<controllers::NoPreemption> noPreemptionOf(const Waiter& waiter) {
    return waiter.run.whyNoPreemption(
        {waiter.root.id, waiter.pod ? waiter.pod->id : cluster::PodId(), *waiter.why, waiter.fullNodes()});
}

Chain preemptionBehind(const Waiter& waiter) {
    using Ground = controllers::NoPreemption::Ground;
    const std::optional<controllers::NoPreemption> found = noPreemptionOf(waiter);
    if (!found || !found->spared) return {};
    const api::ObjectKey& spared = waiter.keyOf(found->spared);
    const std::string other = titleOf(spared), ground = groundOf(*found, other);
    const bool isOfShares = found->ground == Ground::BeyondShare || found->ground == Ground::WithinShare;
    Chain chain{
        {spared,
         found->isReclaim
             ? fmt::format("{} is reclaimed: {}",
                           isOfShares ? "Nothing" : "Another queue holds more than its share, but nothing", ground)
             : fmt::format("Its priority of {} preempts nobody: {}", found->priority, ground)}};
    const bool isSetting = found->ground == Ground::SwitchedOff || found->ground == Ground::NotReclaimable ||
                           found->ground == Ground::NeverPreempts || found->ground == Ground::NotAdmitted;
    if (isSetting && waiter.cluster.objects().find(found->where, false)) {
        chain.front().about = found->where;
        chain.push_back({spared, "It is the one that would give way", 2, false});
    }
    return chain;
}

} // namespace stowage::analysis
