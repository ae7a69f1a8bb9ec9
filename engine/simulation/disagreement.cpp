#include "engine/simulation/disagreement.hpp"

namespace stowage::simulation {
namespace {

/// In the order of the enum.
constexpr std::pair<std::string_view, std::string_view> kWordings[] = {
    {"ClaimsNotLookedAt", "The autoscaler counts on a node that cannot help"},
    {"TemplateLacksDevices", "A pool cannot scale from zero: its devices are unknown"},
    {"TemplateLacksResource", "A pool cannot scale from zero: a resource is unknown"},
    {"DaemonSetsTakeTheRoom", "DaemonSets leave too little of a new node"},
    {"OneTemplateForManyZones", "The wrong zone is judged"},
    {"EmptyZoneIsNoDomain", "A zone with no nodes is left out of the spread"},
    {"PartOfAGangBought", "Part of a gang was bought"},
    {"FilterOnlyInScheduler", "Only the scheduler has this rule"},
    {"KubeletRejectsNuma", "The kubelet rejects what the scheduler binds"},
    {"DevicesNeverAppear", "A node's GPUs have not appeared"},
    {"PreferenceTakenAsRule", "A preference was taken as a rule"},
    {"PackedThenSpread", "Karpenter packs what the scheduler spread"},
    {"AtomicOrderPartFilled", "An atomic order was only part filled"},
    {"RequestNeverAnswered", "Nobody answers the request for capacity"},
    {"UtilizationMisjudged", "A nearly idle node counts as busy"},
    {"ReservationLeftIdle", "A reservation is idle while other nodes are paid for"},
    {"NoPodsBeforeEnqueue", "The autoscaler has no pods to see"},
    {"NotMarkedUnschedulable", "The autoscaler sees only part of the job"},
    {"BoughtBeyondQueueLimit", "Nodes were bought beyond the queue's limit"},
    {"BoughtTwice", "Nodes were bought twice for the same pods"},
    {"TaintLeftOffTemplate", "Nodes were bought whose taint the autoscaler overlooks"},
    {"RequestWithClaimsNeverMet", "A request for pods with claims is never met"},
    {"ClaimsPassedOver", "Karpenter passes over pods with claims"},
    {"TemplateLacksLabel", "The autoscaler does not know a label that nodes get after boot"},
    {"SharesTakenForGpus", "Karpenter counts GPUs, not their shares"},
    {"FractionNotSeen", "The autoscaler does not see a fraction of a GPU"},
    {"KubeletRejectsShares", "The device plugin refuses what the scheduler binds"},
    {"ShareResourcesUnknown", "The autoscaler does not know HAMi's resources"},
    {"CardsNotLookedAt", "The autoscaler counts on GPUs that HAMi finds full"},
};
static_assert(std::size(kWordings) == static_cast<std::size_t>(Disagreement::Kind::CardsNotLookedAt) + 1);

} // namespace

std::string_view toString(Disagreement::Kind kind) {
    return kWordings[static_cast<std::size_t>(kind)].first;
}

std::string_view titleOf(Disagreement::Kind kind) {
    return kWordings[static_cast<std::size_t>(kind)].second;
}

} // namespace stowage::simulation
