#pragma once

#include "engine/api/scheduler_config.hpp"

#include <iosfwd>

namespace stowage::placement {

/// In the order in which the checks run, so a later cause means that the node came closer.
enum class Cause : std::uint8_t {
    NotNamed,
    Cordoned,
    UntoleratedTaint,
    EnforcedAffinity,
    NodeAffinity,
    PortTaken,
    TooManyPods,
    Insufficient,
    VolumeInUse,
    TooManyVolumes,
    VolumeNodeAffinity,
    NoVolumeToBind,
    VolumeZone,
    SpreadLabelMissing,
    SpreadSkew,
    PodAffinity,
    PodAntiAffinity,
    ExistingAntiAffinity,
    ClaimElsewhere,
    InvalidPools,
    DevicesUnavailable,
    SearchGaveUp,
    Error,
    // These two are what preemption says of a node.
    NoVictims,
    PreemptionNotHelpful,
};

/// Why a pod cannot go on a node. Every message about it is a rendering of this.
struct Rejection {
    Cause cause = Cause::Error;
    Name subject; ///< The resource, taint, label, claim or device class; for an Error, its text.
    std::int64_t wanted = 0;
    std::int64_t found = 0;
    bool preemptionMayHelp = false;

    bool operator==(const Rejection&) const = default;
};

/// Empty when the pod fits. Only a lack of resources, or of volumes, gives more than one.
using Verdict = std::vector<Rejection>;

/// A pod that is turned down before any node is looked at.
struct Refusal {
    api::Plugin plugin = api::Plugin::DynamicResources;
    std::string message; ///< Upstream's.
    std::string brief;
};

bool preemptionMayHelp(const Verdict& verdict);
/// kube-scheduler's words.
std::string upstreamReason(const Rejection& rejection);
/// Plain words about the node, with the amounts: `has 2 nvidia.com/gpu free, and the pod needs 4`.
std::string describe(const Rejection& rejection);
/// One line about the whole cluster, given the rejection of the node that came closest.
std::string describeClosest(const Rejection& rejection);
std::ostream& operator<<(std::ostream& out, const Rejection& rejection);

} // namespace stowage::placement
