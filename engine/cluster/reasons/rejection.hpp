#pragma once

#include "engine/api/scheduler_config.hpp"
#include "engine/cluster/reasons/sentence.hpp"

#include <iosfwd>

namespace stowage::cluster {

/// What a filter can hold against a node. Each has a row in rejection.cpp, and the order here means nothing.
enum class Cause : std::uint8_t {
    CardLacksCores,
    CardLacksMemory,
    CardNotEmpty,
    CardsApart,
    CardsFull,
    CardsNotChosen,
    CardsOutOfService,
    CardsTaken,
    CardsTooBusy,
    CardsTooFew,
    CardsTooSmall,
    CardsUnregistered,
    ClaimElsewhere,
    Cordoned,
    DevicesUnavailable,
    EnforcedAffinity,
    Error,
    ExistingAntiAffinity,
    FeatureUndeclared,
    FeatureUndeclaredByName,
    Insufficient,
    InvalidPools,
    NoCardHasRoom,    ///< For a share. It wants, and finds, a number of cards.
    NoGpuForFraction, ///< It wants, and finds, a number of GPUs.
    NoVictims,
    NoVolumeToBind,
    NodeAffinity,
    NodeGroupBarred,
    NodeGroupFull,
    NodeGroupLimitsInvalid,
    NodeGroupMissing,
    NodeGroupsUnnamed,
    NotNamed,
    OutOfProportion,
    OwnRule, ///< One that only its scheduler has. The subject says what the node lacks.
    PodAffinity,
    PodAntiAffinity,
    PortTaken,
    PreemptionNotHelpful,
    SearchGaveUp,
    SpreadLabelMissing,
    SpreadSkew,
    TooManyPods,
    TooManyVolumes,
    UntoleratedTaint,
    VolumeInUse,
    VolumeNodeAffinity,
    VolumeZone,
};

/// The steps of the funnel. `Cards` is an extender's, whose own words are the subject of each of its rejections.
enum class Stage : std::uint8_t { Rules, Resources, Volumes, Neighbours, Devices, Cards };

/// The least change that can clear a cause.
enum class ClearedBy : std::uint8_t {
    Edit,         ///< Of the node, the pod, or an object that one of them names.
    PodsLeaving,  ///< The node, or its domain.
    PodsAnywhere, ///< Coming or going.
};

/// In each wording `{0}` is the subject, `{1}` what is wanted and `{2}` what was found.
struct CauseRow {
    Cause cause;
    api::Plugin plugin;
    Stage stage;
    ClearedBy clearedBy;
    std::string_view upstream;
    std::string_view ofNode;
    std::string_view ofCluster;  ///< Where it is the cause on the node that came closest.
    std::string_view ofFreeGpus; ///< Why the node's are of no use to the pod.
};

const CauseRow& rowOf(Cause cause);
/// Greater for a cause that is checked later, so that a node which has it came closer.
int depthOf(Cause cause);

/// Why a pod cannot go on a node. Every message about it is a rendering of this.
struct Rejection {
    Cause cause = Cause::Error;
    Name subject; ///< The resource, taint, label, claim or device class; for an Error, its text.
    std::int64_t wanted = 0;
    std::int64_t found = 0;
    bool preemptionMayHelp = false;

    Stage stage() const { return rowOf(cause).stage; }
    bool operator==(const Rejection&) const = default;
};

/// Empty when the pod fits. Only a lack of resources, or of volumes, gives more than one.
using Verdict = std::vector<Rejection>;

bool preemptionMayHelp(const Verdict& verdict);
/// kube-scheduler's words.
std::string upstreamReason(const Rejection& rejection);
/// Plain words about the node, with the amounts: `has 2 nvidia.com/gpu free, and the pod needs 4`.
std::string describe(const Rejection& rejection);
/// One line about the whole cluster, given the rejection of the node that came closest.
Sentence describeClosest(const Rejection& rejection);
std::ostream& operator<<(std::ostream& out, const Rejection& rejection);

} // namespace stowage::cluster
