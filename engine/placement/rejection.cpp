#include "engine/placement/rejection.hpp"

#include "engine/cluster/amounts.hpp"

#include <algorithm>
#include <ostream>

namespace stowage::placement {
namespace {

struct Wording {
    std::string_view upstream;
    std::string_view ofNode;    ///< `{0}` is the subject, `{1}` what is wanted and `{2}` what was found.
    std::string_view ofCluster; ///< The same.
};

/// In the order of Cause.
constexpr Wording kWordings[] = {
    {"node(s) didn't satisfy plugin(s) [NodeAffinity]", "is not the server that the pod names",
     "The server that it names does not exist"},
    {"node(s) were unschedulable", "is cordoned", "Every server is cordoned"},
    {"node(s) had untolerated taint(s)", "has the taint {0}, which the pod does not tolerate",
     "It does not tolerate the taint {0}"},
    {"node(s) didn't match scheduler-enforced node affinity",
     "is outside the nodes that this scheduler profile may use", "Its scheduler profile may use none of the servers"},
    {"node(s) didn't match Pod's node affinity/selector", "does not match the pod's selector on {0}",
     "No server that it tolerates matches its selector on {0}"},
    {"node(s) didn't have free ports for the requested pod ports", "has host port {1} in use",
     "Host port {1} is in use wherever it could go"},
    {"Too many pods", "already runs the most pods that it can ({2})",
     "The servers already run the most pods that they can"},
    {"Insufficient {0}", "has {2} {0} free, and the pod needs {1}", "Needs {1} {0}; the most free on a server is {2}"},
    {"node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod",
     "cannot have the volume {0}, which another pod holds", "Another pod holds its volume {0}"},
    {"node(s) exceed max volume count", "can attach {2} volumes of {0}, and would need {1}",
     "No server can attach another volume of {0}"},
    {"node(s) didn't match PersistentVolume's node affinity", "cannot reach the volume {0}",
     "No server with room can reach its volume {0}"},
    {"node(s) didn't find available persistent volumes to bind", "has no volume to offer the claim {0}",
     "No volume can be found or made for its claim {0}"},
    {"node(s) had no available volume zone", "is not in the zone of the volume {0}",
     "No server with room is in the zone of its volume {0}"},
    {"node(s) didn't match pod topology spread constraints (missing required label)",
     "lacks the label {0}, which the pod spreads over", "No server with room has the label {0}, which it spreads over"},
    {"node(s) didn't match pod topology spread constraints",
     "would make the spread over {0} uneven by {2}, and {1} is allowed",
     "The servers with room would make its spread over {0} too uneven"},
    {"node(s) didn't match pod affinity rules", "shares no {0} with the pods that this one must be near",
     "No server with room is near the pods that it must be near"},
    {"node(s) didn't match pod anti-affinity rules", "shares its {0} with a pod that this one must avoid",
     "Each server with room is near a pod that it must avoid"},
    {"node(s) didn't satisfy existing pods anti-affinity rules", "shares its {0} with a pod that avoids this one",
     "Each server with room is near a pod that avoids it"},
    {"resourceclaim not available on the node", "cannot reach the devices that the claim {0} already has",
     "Its claim {0} has devices that no server with room can reach"},
    {"invalid resource pools were encountered", "has an invalid pool of devices: {0}",
     "A pool of devices is invalid: {0}"},
    {"cannot allocate all claims", "has {2} free {0} that would do, and the pod needs {1}",
     "Needs {1} free {0}; the most on a server is {2}"},
    {"timed out trying to allocate devices", "has too many ways to combine its devices; the search gave up",
     "The search for its devices gave up, so it may or may not fit"},
    {"{0}", "stops the scheduler with an error: {0}", "The scheduler stops with an error: {0}"},
    {"No preemption victims found for incoming pod", "has no pod of lower priority", "No pod has a lower priority"},
    {"Preemption is not helpful for scheduling", "would not do even if pods were preempted",
     "Preemption would not help"},
};
static_assert(std::size(kWordings) == static_cast<std::size_t>(Cause::PreemptionNotHelpful) + 1);

/// Enough devices match each request, but not in a way that meets them all.
constexpr Wording kNoCombination{{},
                                 "has free devices, but they overlap or cannot all be had together",
                                 "The free devices cannot all be had together on one server"};
constexpr Wording kNoAlignment{{},
                               "has free devices, but none that meet the constraint on {0}",
                               "The free devices do not meet its constraint on {0}"};

const Wording& plainWording(const Rejection& rejection) {
    if (rejection.cause == Cause::DevicesUnavailable && rejection.wanted == 0)
        return rejection.subject.empty() ? kNoCombination : kNoAlignment;
    return kWordings[static_cast<std::size_t>(rejection.cause)];
}

std::string render(std::string_view pattern, const Rejection& rejection) {
    const Name resource = rejection.cause == Cause::Insufficient ? rejection.subject : Name();
    return fmt::format(fmt::runtime(pattern), rejection.subject, cluster::describeAmount(resource, rejection.wanted),
                       cluster::describeAmount(resource, std::max<std::int64_t>(rejection.found, 0)));
}

} // namespace

bool preemptionMayHelp(const Verdict& verdict) {
    return std::ranges::all_of(verdict, &Rejection::preemptionMayHelp);
}

std::string upstreamReason(const Rejection& rejection) {
    return render(kWordings[static_cast<std::size_t>(rejection.cause)].upstream, rejection);
}

std::string describe(const Rejection& rejection) {
    return render(plainWording(rejection).ofNode, rejection);
}

std::string describeClosest(const Rejection& rejection) {
    return render(plainWording(rejection).ofCluster, rejection);
}

std::ostream& operator<<(std::ostream& out, const Rejection& rejection) {
    return out << describe(rejection) << (rejection.preemptionMayHelp ? " (preemption may help)" : "");
}

} // namespace stowage::placement
