#include "engine/api/kai.hpp"
#include "engine/api/names.hpp"
#include "engine/api/provisioning.hpp"
#include "engine/cluster/group_tree.hpp"
#include "engine/core/text.hpp"
#include "engine/simulation/audit/checks.hpp"

#include <algorithm>

namespace stowage::simulation {
namespace {

using cluster::Cause;
using cluster::NodeId;
using cluster::PodId;
using cluster::WaitingOn;
using cluster::WorkloadId;
using Fate = controllers::ScalingLook::Fate;
using Kind = Disagreement::Kind;

bool hasRoom(const controllers::NodeGroup& group) {
    return group.targetSize() < group.factory->pool().maxReplicas;
}

/// One workload, or one gang, whose pods the autoscaler has looked at.
class WaitingCase {
public:
    WaitingCase(Audit& audit, const Reword& reword, WorkloadId subject)
        : m_audit(audit), m_reword(reword), m_cluster(audit.cluster), m_subject(subject) {}

    void add(PodId pod, const controllers::ScalingLook::Verdict& verdict) {
        const NodeId node = m_cluster.findNode(verdict.node);
        if (verdict.fate == Fate::Fits && node && hasItsDevices(node)) {
            m_countedOn.try_emplace(node, pod);
        } else if (verdict.fate == Fate::Unhelped) {
            if (m_unhelped++ == 0) m_firstUnhelped = pod;
        } else if (verdict.fate == Fate::LeftToRequest) {
            m_leftToRequest = pod;
        } else if (verdict.fate == Fate::PassedOver) {
            m_passedOver = pod;
        } else {
            m_expectsNodes = true;
        }
    }

    void check() {
        if (m_leftToRequest) checkRequest();
        if (m_passedOver) checkPassedOver();
        if (m_unhelped > 0) checkPools();
        if (checkCountedOn() || m_unhelped == 0 || m_expectsNodes) return;
        checkPartOfGang();
    }

private:
    bool hasItsDevices(NodeId node) const {
        const auto holding = m_audit.holdingOf(node);
        return !holding || !isStillComing(*holding->group, m_cluster[node].name);
    }

    void report(Kind kind, Name pool, std::string story, std::string remedy, double costPerHour = 0) {
        m_audit.seen.push_back({kind, m_cluster[m_subject].object->key, pool, std::move(story), std::move(remedy)});
        m_audit.seen.back().costPerHour = costPerHour;
    }

    void checkRequest() {
        const cluster::Pod& pod = m_cluster[m_leftToRequest];
        const auto found =
            m_audit.notes.shortOrders.find({pod.ns, pod.annotations.valueOf(api::kConsumesRequestAnnotation)});
        if (found == m_audit.notes.shortOrders.end()) return;
        const controllers::ScalingLook::ShortOrder& order = found->second;
        double price = 0;
        for (const int ordinal : order.ordinals)
            if (const auto holding =
                    m_audit.holdingOf(m_cluster.findNode(controllers::nodeNameOf(order.pool, ordinal))))
                price += holding->price;
        report(Kind::AtomicOrderPartFilled, order.pool,
               fmt::format(
                   "Its ProvisioningRequest needed {} of {} and counted as met when the provider took the order. The "
                   "provider had {}. It was admitted all the same, and pods that consume a request never cause "
                   "another scale-up.",
                   countOf(order.wanted, "node"), order.pool, order.ordinals.size()),
               "Use a provider that fills an order whole or not at all, or a reservation of the job's size.", price);
    }

    void checkPassedOver() {
        for (const PoolRuling& ruling : m_audit.pools().judge(m_passedOver))
            if (const Name pool = ruling.group->factory->pool().key.name; hasRoom(*ruling.group) && ruling.real.fits())
                return report(
                    Kind::ClaimsPassedOver, pool,
                    fmt::format("A new node of {} would hold the pod. Karpenter, as it is installed, passes over "
                                "every pod that has a claim, and launches nothing.",
                                pool),
                    "Run Karpenter with --ignore-dra-requests=false, keep the pool's minimum at what is needed, or ask "
                    "for the GPUs as a resource.");
    }

    void checkPools() {
        if (std::ranges::none_of(m_audit.world.nodeGroups, [](const auto& entry) { return hasRoom(entry.second); }))
            return;
        const std::vector<PoolRuling> rulings = m_audit.pools().judge(m_firstUnhelped);
        const bool anyPoolSuits = std::ranges::any_of(rulings, [](const PoolRuling& each) { return each.real.fits(); });
        for (const PoolRuling& ruling : rulings) {
            if (!hasRoom(*ruling.group) || ruling.imagined.fits()) continue;
            if (ruling.real.fits())
                reportFalseTemplate(ruling);
            else if (ruling.fitsWithoutDaemons && !anyPoolSuits)
                report(
                    Kind::DaemonSetsTakeTheRoom, ruling.group->factory->pool().key.name,
                    fmt::format(
                        "The pod is no larger than a node of {}, but the DaemonSets would be there first. With them "
                        "a new node {}, so none is bought.",
                        ruling.group->factory->pool().key.name, ruling.real.describe()),
                    "Ask for less than the node has left beside its DaemonSets, or keep some of them off this pool.");
        }
    }

    bool isOnlyHamis(Name resource, const controllers::NodeGroup& group) const {
        return m_cluster[m_firstUnhelped].shape->cards.pick && !group.factory->sample()->capacity.find(resource);
    }

    void reportFalseTemplate(const PoolRuling& ruling) {
        const api::NodePool& pool = ruling.group->factory->pool();
        const std::string story =
            fmt::format("A new node of {} would hold the pod. The one that the autoscaler imagines {}", pool.key.name,
                        ruling.imagined.describe());
        const Cause cause = ruling.imagined.cause();
        const bool isBlind = !ruling.group->hasNodeToCopy();
        const Name subject = ruling.imagined.refusal ? Name() : ruling.imagined.verdict.front().subject;
        const bool isKarpenter = m_audit.world.settings.autoscaling.model == api::Autoscaling::Model::Karpenter;
        const std::size_t earlier = m_audit.seen.size();
        if ((cause == Cause::NodeAffinity || cause == Cause::SpreadLabelMissing) &&
            (controllers::isDiscoveredLabel(subject) || std::ranges::count(pool.templateOmits, subject) > 0))
            report(Kind::TemplateLacksLabel, pool.key.name,
                   story + (isKarpenter
                                ? ", because no NodePool of Karpenter's declares that label."
                                : ", because the pool has had no node to copy, and its template lacks that label."),
                   "Declare the label on the pool, or select by one of the provider's, such as the instance type.");
        else if (cause == Cause::Insufficient && isOnlyHamis(subject, *ruling.group))
            report(Kind::ShareResourcesUnknown, pool.key.name,
                   story + ", because HAMi keeps that resource in its own books, and no node offers it.",
                   "Declare HAMi's resources in the pool's template or in a NodeOverlay (templateHasShares), or keep "
                   "the pool's minimum at what is needed.");
        else if (cause == Cause::Insufficient && topology::isGpuResource(subject) &&
                 hidesShares(m_audit.world, *ruling.group))
            report(Kind::SharesTakenForGpus, pool.key.name,
                   story +
                       ", because Karpenter knows the machine's GPUs, and not what its device plugin makes of them.",
                   kRemedyForShares);
        else if (cause == Cause::Insufficient && !m_audit.world.settings.autoscaling.draAware && !isKarpenter &&
                 std::ranges::count(pool.templateOmits, subject) == 0)
            report(Kind::TemplateLacksResource, pool.key.name,
                   story + ", because DRA serves that resource and the autoscaler does not look at devices.",
                   "Run an autoscaler that understands DRA.");
        else if (cause == Cause::Insufficient && isBlind && !pool.templateOmits.empty())
            report(Kind::TemplateLacksResource, pool.key.name,
                   story + ", because the pool is empty and its provider's template leaves that resource out.",
                   "Declare the resource in the group's template, or keep one node in the pool.");
        else if (ruling.imagined.stage() == cluster::Stage::Devices && isBlind && !pool.templateHasDevices)
            report(Kind::TemplateLacksDevices, pool.key.name,
                   story + ", because the pool is empty and its provider's template has no ResourceSlices.",
                   "Keep one node in the pool for the autoscaler to copy, or use a provider that describes devices.");
        else if (pool.oneGroupForAllZones)
            report(Kind::OneTemplateForManyZones, pool.key.name,
                   story + ", because the group spans several zones and its one template stands in only one of them.",
                   "Make one group for each zone, and let the autoscaler balance them.");
        if (m_audit.seen.size() > earlier) m_audit.seen.back().subject = subject;
    }

    /// Gives whether it found anything.
    bool checkCountedOn() {
        if (m_countedOn.empty()) return false;
        const auto [node, id] = *m_countedOn.begin();
        const cluster::Pod& pod = m_cluster[id];
        if (pod.group) m_reword(id);
        const controllers::Ruling ruling = m_audit.truth().judge(id, node);
        const auto holding = m_audit.holdingOf(node);
        const bool wasBought = holding && m_audit.wasBoughtFor(*holding, m_subject);
        const std::string belief = fmt::format(
            "{} {} {}, so it buys nothing more and keeps that node.", autoscalerOf(m_audit.world),
            wasBought ? "believes that the pod fits the node that it bought," : "believes that the pod fits",
            m_cluster[node].name);
        const bool isBlindToClaims = !m_audit.world.settings.autoscaling.draAware && !pod.claims.empty();
        const bool isGang = pod.why->waitingOn == WaitingOn::Gang;

        const int unseen = pod.group && ruling.fits() ? membersMarkedSchedulable(pod) : 0;

        if (pod.why->waitingOn == WaitingOn::Quota && unseen == 0) {
            if (!wasBought) return false;
            reportCountedOn(
                Kind::BoughtBeyondQueueLimit,
                fmt::format(
                    "{} holds the pods back because their queue is at its limit, but marks them Unschedulable. {}",
                    pod.why->by, belief),
                api::kai::isItsName(pod.shape->schedulerName)
                    ? "Raise the queue's limit or its quota, or hold the pool's maximum to what the queues may use."
                    : "Raise the queue's limit, or keep jobs beyond it from being enqueued by giving them "
                      "minResources.");
        } else if (!ruling.fits() && ruling.cause() == Cause::NoGpuForFraction) {
            reportCountedOn(
                Kind::FractionNotSeen,
                fmt::format(
                    "{} The fraction is in an annotation, so it sees a pod that wants no GPU. KAI finds that the "
                    "node {}.",
                    belief, ruling.describe()),
                "Switch on KAI's node-scale-adjuster, which makes pods that ask for whole GPUs in its place.");
        } else if (isBlindToClaims && (ruling.fits() ? isGang : ruling.stage() == cluster::Stage::Devices)) {
            reportCountedOn(
                Kind::ClaimsNotLookedAt,
                fmt::format("{} It does not look at claims. The scheduler does, and finds that the node {}.", belief,
                            ruling.fits() ? "has too few devices for the whole gang" : ruling.describe()),
                "Run an autoscaler that understands DRA, or steer the pod to the right pool with a node selector.");
        } else if (!ruling.fits() && ruling.stage() == cluster::Stage::Cards) {
            reportCountedOn(
                Kind::CardsNotLookedAt,
                fmt::format("{} It counts places on GPUs, and does not ask HAMi, which finds that the node {}.", belief,
                            ruling.describe()),
                "Have the pods name nvidia.com/gpumem, and declare it in the pool's template "
                "(templateHasShares); or keep the pool's minimum at what is needed.");
        } else if (!ruling.fits() && ruling.cause() == Cause::EnforcedAffinity) {
            reportCountedOn(
                Kind::FilterOnlyInScheduler,
                fmt::format("{} It does not run the pod's scheduler profile, by which the node {}.", belief,
                            ruling.describe()),
                "Put the rule in the pod itself, as a node selector or an affinity, where both can see it.");
        } else if (unseen > 0) {
            reportCountedOn(
                Kind::NotMarkedUnschedulable,
                fmt::format("Volcano has marked {} of the gang Schedulable, and the autoscaler counts only those "
                            "that are Unschedulable, as if the others needed no room. {}",
                            countOf(unseen, "pod"), belief),
                "Keep the pool's minimum at the size of the gang, or ask for its nodes with a ProvisioningRequest.");
        } else if (isGang && ruling.fits() && m_unhelped == 0 && !m_expectsNodes) {
            reportCountedOn(
                Kind::FilterOnlyInScheduler,
                fmt::format("{} It places pods one by one and knows nothing of the gang's own rule. {}.", belief,
                            pod.why->plainly()),
                "Give the gang a pool whose nodes all lie in one domain, or loosen its topology constraint.");
        } else {
            return false;
        }
        return true;
    }

    int membersMarkedSchedulable(const cluster::Pod& pod) const {
        return static_cast<int>(std::ranges::count_if(m_cluster[pod.group].members, [this](PodId member) {
            return m_cluster[member].why && m_cluster[member].why->reason == "Schedulable";
        }));
    }

    void reportCountedOn(Kind kind, std::string story, std::string remedy) {
        std::vector<NodeId> nodes;
        for (const auto& [node, pod] : m_countedOn) nodes.push_back(node);
        report(kind, m_cluster[nodes.front()].object->nodeGroup, std::move(story), std::move(remedy),
               m_audit.priceOfIdle(nodes));
    }

    void checkPartOfGang() {
        const cluster::Pod& pod = m_cluster[m_firstUnhelped];
        const bool isLockstep = pod.timing.lockstep.value_or(false);
        if (!pod.group && pod.why->waitingOn != WaitingOn::Gang && !isLockstep) return;
        const std::vector<NodeId> nodes = m_audit.nodesBoughtFor(m_subject);
        if (nodes.empty()) return;
        if (pod.group) m_reword(pod.id);
        if (pod.why->waitingOn != WaitingOn::Gang && !isLockstep) return;
        report(Kind::PartOfAGangBought, m_audit.holdings().at(nodes.front()).pool(),
               fmt::format(
                   "{} sees pods, not gangs. It bought {} and can get nothing for {}. No pod can work until all "
                   "can, so those nodes do nothing, and it keeps them because it thinks them spoken for.",
                   autoscalerOf(m_audit.world), countOf(std::ssize(nodes), "node"), countOf(m_unhelped, "more pod")),
               "Raise the pool's maximum or its stock, or buy all or nothing with an atomic ProvisioningRequest.",
               m_audit.priceOfIdle(nodes));
    }

    Audit& m_audit;
    const Reword& m_reword;
    const cluster::Cluster& m_cluster;
    WorkloadId m_subject;
    std::map<NodeId, PodId> m_countedOn; ///< Nodes that are there, on which the autoscaler has put a pod.
    int m_unhelped = 0;
    PodId m_firstUnhelped;
    PodId m_leftToRequest;
    PodId m_passedOver;
    bool m_expectsNodes = false;
};

/// Volcano makes no pods for a job until the cluster could hold it.
void checkNotEnqueued(Audit& audit) {
    std::erase_if(audit.notes.withheld, [&audit](WorkloadId id) {
        const cluster::Workload& workload = audit.cluster[id];
        if (!workload.withheld || workload.deleted) return true;
        const auto* shortage = workload.withheld->as<cluster::QuotaShort>();
        using enum cluster::QuotaShort::Limit;
        if (!shortage || (shortage->limit != Cluster && shortage->limit != Share) ||
            !audit.cluster.podsUnder(id).empty() ||
            std::ranges::none_of(audit.world.nodeGroups, [](const auto& entry) { return hasRoom(entry.second); }))
            return false;
        for (const PoolRuling& ruling : audit.pools().judgeFuturePod(workload)) {
            if (!hasRoom(*ruling.group) || !ruling.real.fits()) continue;
            const Name pool = ruling.group->factory->pool().key.name;
            audit.seen.push_back(
                {Kind::NoPodsBeforeEnqueue, workload.object->key, pool,
                 fmt::format(
                     "Volcano makes no pods for a job until the cluster has room for it, and the autoscaler buys "
                     "only for pods. Each waits for the other, while {} could grow to hold them.",
                     pool),
                 "Take enqueue out of Volcano's actions, or raise overcommit-factor, so that the pods are made and go "
                 "Pending."});
            break;
        }
        return false;
    });
}

void checkRequestsWithClaims(Audit& audit) {
    for (const auto& request : audit.world.lastLook->requestsWithClaims)
        audit.seen.push_back(
            {Kind::RequestWithClaimsNeverMet,
             request->filedFor.value_or(request->key),
             {},
             "Its ProvisioningRequest is for pods with claim templates. The Cluster Autoscaler makes no claims for the "
             "stand-ins that it tries, so they fit on no node, old or new. It buys nothing, and tries again for ever.",
             "Ask for the GPUs as a resource, or take the admission check off the ClusterQueue, so that the pods are "
             "made and the autoscaler sees their claims."});
}

} // namespace

void checkWaitingWork(Audit& audit, const Reword& reword) {
    std::map<WorkloadId, WaitingCase> cases;
    std::map<WorkloadId, WorkloadId> subjects;
    for (const auto& [id, verdict] : audit.world.lastLook->pods) {
        const cluster::Pod& pod = audit.cluster[id];
        if (pod.phase != api::Phase::Pending || pod.node || verdict.fate == Fate::Expendable) continue;
        WorkloadId& subject = subjects[pod.root];
        if (!subject) subject = subjectOf(audit.cluster, pod.root);
        cases.try_emplace(subject, audit, reword, subject).first->second.add(id, verdict);
    }
    for (auto& [subject, waiting] : cases) waiting.check();
    checkNotEnqueued(audit);
    checkRequestsWithClaims(audit);
}

} // namespace stowage::simulation
