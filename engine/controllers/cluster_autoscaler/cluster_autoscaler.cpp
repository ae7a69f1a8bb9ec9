#include "engine/controllers/cluster_autoscaler/cluster_autoscaler.hpp"

#include "engine/controllers/cluster_autoscaler/provisioning_requests.hpp"
#include "engine/controllers/cluster_autoscaler/scale_down.hpp"
#include "engine/controllers/lots.hpp"
#include "engine/controllers/scaling/watch.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using namespace std::chrono_literals;
using cluster::NodeId;
using cluster::PodId;
using Fate = ScalingLook::Fate;

/// More pods may be on their way, so it gives new ones a moment, and those that want GPUs longer.
Time endOfWait(const cluster::Cluster& cluster, const std::vector<PodId>& pods) {
    Time oldest = kNever, oldestWithGpus = kNever;
    for (const PodId id : pods) {
        const cluster::Pod& pod = cluster[id];
        oldest = std::min(oldest, creationOf(cluster, pod));
        if (std::ranges::any_of(pod.shape->requests,
                                [](const auto& request) { return topology::isGpuResource(request.first); }))
            oldestWithGpus = std::min(oldestWithGpus, creationOf(cluster, pod));
    }
    return std::max(oldest + 2s, oldestWithGpus == kNever ? Time{0} : oldestWithGpus + 30s);
}

/// A pod may ask for a longer one.
Duration scaleUpDelayOf(const World& world, const cluster::Pod& pod) {
    static const Name kDelay("cluster-autoscaler.kubernetes.io/pod-scale-up-delay");
    const Name* own = pod.annotations.find(kDelay);
    return std::max(world.settings.autoscaling.newPodDelay, own ? parseDuration(own->view()).value_or(0s) : 0s);
}

bool isUnschedulable(const cluster::Pod& pod) {
    return pod.why && pod.why->reason == "Unschedulable";
}

/// Of the loops that come with its period, only those run before which something has changed or a clock has run out.
class ClusterAutoscaler final : public Copyable<ClusterAutoscaler> {
public:
    void observe(const World& world, const Change& change) override {
        m_requests.observe(world, change);
        if (change.type == Change::Type::PodBound || change.type == Change::Type::PodEnded)
            m_scaleUp.forget(change.pod);
        const bool wasWaiting = m_watch.pending.contains(change.pod);
        if (!m_watch.observe(world, change) || (!m_requests.any() && !canScale(world))) return;
        if (!wasWaiting && m_watch.pending.contains(change.pod) && isUnschedulable(world.cluster[change.pod]))
            hurry(world);
        m_requests.noteChange();
        m_scaleDown.noteChange();
        wakeBy(world, world.now);
    }

    bool act(World& world) override { return m_retirements.advance(world); }

    /// It looks only at a cluster that the scheduler has finished with.
    bool settle(World& world) override {
        if (m_nextLoop > world.now) return false;
        m_nextLoop = kNever;
        const auto look = std::make_shared<ScalingLook>();
        // Only the last look of an instant is audited.
        if (std::exchange(m_lastLoop, world.now) == world.now) look->shortOrders = world.lastLook->shortOrders;
        m_survey.refresh(world);
        if (!areTooManyUnready(m_survey.unready(), std::ssize(world.cluster.nodeOrder()))) loop(world, *look);
        world.lastLook = look;
        return true;
    }

    Time nextWake() const override { return goesInCircles() ? kNever : nextChore(); }
    Time nextChore() const override { return std::min(m_nextLoop, m_retirements.nextWake()); }

private:
    /// The real one would try a blocked drain for ever. That keeps no run going.
    bool goesInCircles() const {
        return m_retirements.futileDrains() >= 3 && m_retirements.count() > 0 && m_watch.pending.empty();
    }

    void wakeBy(const World& world, Time time) {
        if (time >= kNever) return;
        const Duration period = world.settings.autoscaling.scanInterval;
        const Time earliest = std::max({time, world.now, m_lastLoop + 1ms});
        m_nextLoop = std::min(m_nextLoop, m_phase + (earliest - m_phase + period - 1ms) / period * period);
    }

    /// A loop at once, from which the period then counts.
    void hurry(const World& world) {
        if (world.cluster.release().does(api::Trait::AutoscalerLoopsAtOnce)) m_nextLoop = m_phase = world.now;
    }

    void loop(World& world, ScalingLook& look) {
        m_scaleUp.cancelLateOrders(world);
        std::vector<PodId> waiting = unschedulablePods(world.cluster, m_watch.pending);
        std::erase_if(waiting, [&](PodId pod) {
            const bool isExpendable = world.cluster[pod].shape->priority < kLeastPriorityThatCounts;
            const Time countsFrom =
                creationOf(world.cluster, world.cluster[pod]) + scaleUpDelayOf(world, world.cluster[pod]);
            look.pods[pod] = {isExpendable ? Fate::Expendable : Fate::Undecided};
            if (countsFrom > world.now) wakeBy(world, countsFrom);
            return isExpendable || countsFrom > world.now;
        });
        drawLots(world, waiting);
        std::ranges::stable_sort(waiting, std::greater(),
                                 [&world](PodId pod) { return world.cluster[pod].shape->priority; });
        if (!waiting.empty() || m_requests.any() || couldShrink(world)) {
            Sandbox sandbox(world, Sandbox::Sight::Autoscaler, m_scaleUp.poolsInBackOff(world), &m_memory);
            std::set<NodeId> held;
            prepare(world, sandbox, held);
            m_requests.book(world, sandbox, held);
            setAsideThoseThatFit(sandbox, waiting, held, look);
            grow(world, sandbox, waiting, look);
            // It removes nothing while it gives new pods a moment.
            const Time calmAt = std::max(m_scaleUp.lastOrderedAt() + world.settings.autoscaling.delayAfterAdd,
                                         waiting.empty() ? Time{0} : endOfWait(world.cluster, waiting));
            const std::size_t retiring = m_retirements.count();
            wakeBy(world, m_scaleDown.run(world, sandbox, m_survey, held, calmAt, m_retirements));
            if (m_retirements.count() > retiring) hurry(world);
        } else {
            m_scaleDown = {};
        }
        if (m_scaleDown.updateSoftTaints(world, m_survey, m_retirements)) wakeBy(world, world.now);
        if (world.settings.autoscaling.enforceMinSize) m_scaleUp.topUp(world);
        m_requests.describe(world, look);
        const Time retryAt = m_scaleUp.nextWake(world, !waiting.empty() || m_requests.any());
        if (retryAt < kNever) m_requests.noteChange();
        wakeBy(world, std::min(retryAt, m_requests.nextWake()));
    }

    void prepare(const World& world, Sandbox& sandbox, std::set<NodeId>& held) const {
        cluster::Cluster& cluster = sandbox.cluster();
        {
            cluster::Transaction transaction(cluster);
            sandbox.vacate(m_survey.overlookedPods(world), transaction);
            transaction.commit();
        }
        if (world.cluster.nominations() == 0) return;
        for (const NodeId node : world.cluster.nodeOrder()) {
            for (const PodId pod : world.cluster[node].nominated) {
                cluster.nominate(pod, {});
                if (!cluster[pod].node) cluster.attach(pod, node);
                held.insert(node);
            }
        }
    }

    /// A pod that fits a node, or one on order, needs nothing bought, and keeps that node from being removed.
    static void setAsideThoseThatFit(Sandbox& sandbox, std::vector<PodId>& waiting, std::set<NodeId>& held,
                                     ScalingLook& look) {
        FirstFit firstFit;
        std::erase_if(waiting, [&](PodId pod) {
            // Its request's stand-ins speak for it while they are booked, and it never causes a scale-up.
            const bool consumesRequest =
                sandbox.cluster()[pod].annotations.find(api::kConsumesRequestAnnotation) != nullptr;
            const NodeId node = firstFit.place(sandbox, pod, sandbox.cluster().nodeOrder());
            if (node) held.insert(node);
            if (node || consumesRequest)
                look.pods[pod] = {node ? Fate::Fits : Fate::LeftToRequest,
                                  node ? sandbox.cluster()[node].name : Name()};
            return node || consumesRequest;
        });
    }

    /// One purchase a loop. Requests and ordinary pods take turns when both wait.
    void grow(World& world, const Sandbox& sandbox, const std::vector<PodId>& waiting, ScalingLook& look) {
        const Time podsDueAt = waiting.empty() || world.nodeGroups.empty() ? kNever : endOfWait(world.cluster, waiting);
        if ((podsDueAt > world.now || !m_requestWentLast) && m_requests.answerNext(world, sandbox, m_scaleUp, look)) {
            m_requestWentLast = true;
            hurry(world);
            return wakeBy(world, podsDueAt);
        }
        if (podsDueAt > world.now) return wakeBy(world, podsDueAt);
        m_requestWentLast = false;
        if (m_scaleUp.run(world, sandbox, waiting, look) == ScaleUp::Outcome::NoOption) return;
        hurry(world);
        wakeBy(world, world.now);
    }

    ScalingWatch m_watch;
    NodeSurvey m_survey;
    SandboxMemory m_memory;
    ScaleUp m_scaleUp;
    ScaleDown m_scaleDown;
    ProvisioningRequests m_requests;
    Retirements m_retirements;
    Time m_phase{0};
    Time m_lastLoop{-1};
    Time m_nextLoop = kNever;
    bool m_requestWentLast = false;
};

} // namespace

std::unique_ptr<Controller> makeClusterAutoscaler() {
    return std::make_unique<ClusterAutoscaler>();
}

} // namespace stowage::controllers
