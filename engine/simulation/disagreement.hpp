#pragma once

#include "engine/api/object.hpp"

namespace stowage::simulation {

/// Two components see the cluster differently, and it costs time or money.
struct Disagreement {
    enum class Kind : std::uint8_t {
        ClaimsNotLookedAt,
        TemplateLacksDevices,
        TemplateLacksResource,
        DaemonSetsTakeTheRoom,
        OneTemplateForManyZones,
        EmptyZoneIsNoDomain,
        PartOfAGangBought,
        FilterOnlyInScheduler,
        KubeletRejectsNuma,
        DevicesNeverAppear,
        PreferenceTakenAsRule,
        PackedThenSpread,
        AtomicOrderPartFilled,
        RequestNeverAnswered,
        UtilizationMisjudged,
        ReservationLeftIdle,
        NoPodsBeforeEnqueue,
        NotMarkedUnschedulable,
        BoughtBeyondQueueLimit,
        BoughtTwice,
        TaintLeftOffTemplate,
        RequestWithClaimsNeverMet,
        ClaimsPassedOver,
        TemplateLacksLabel,
        SharesTakenForGpus,
        FractionNotSeen,
        KubeletRejectsShares,
        ShareResourcesUnknown,
        CardsNotLookedAt,
    };

    Kind kind = Kind::ClaimsNotLookedAt;
    api::ObjectKey about; ///< An outermost workload; or a NodePool, where no workload is to blame.
    Name pool;
    std::string story;  ///< What each side sees, in plain words.
    std::string remedy; ///< What people do about it.

    Time since{0};
    std::optional<Time> endedAt;
    Duration lasted{0};
    double cost = 0; ///< Money paid so far for nodes that did not help.
    double costPerHour = 0;
    Name subject; ///< The label or the resource that it turns on, if there is one.
};

/// `ClaimsNotLookedAt`, as in the report.
std::string_view toString(Disagreement::Kind kind);
/// `A node was bought that cannot help`.
std::string_view titleOf(Disagreement::Kind kind);

} // namespace stowage::simulation
