#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"

#include "engine/api/names.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kube_scheduler/pod_cycle.hpp"
#include "engine/controllers/kube_scheduler/queue.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::controllers {
namespace {

using cluster::PodId;
using Type = Change::Type;

/// Remembers why pods failed on the cluster as it stands, so that a thousand replicas cost one diagnosis.
class FailureMemo {
public:
    cluster::ExplanationPtr* entryFor(const cluster::Cluster& cluster, const cluster::Pod& pod) {
        if (std::exchange(m_stamp, cluster.stamp()) != cluster.stamp()) m_failures.clear();
        if (pod.nominated || !pod.spec->volumes.empty()) return nullptr;
        Key key{pod.shape.get(), pod.ns, pod.owner, {}, {}};
        for (const cluster::ClaimId claim : pod.claims) {
            if (cluster[claim].madeFor != pod.id || cluster[claim].allocation) return nullptr;
            std::get<3>(key).push_back(cluster[claim].spec.get());
        }
        const cluster::PodShape& shape = *pod.shape;
        if (!cluster.podsWithAffinity().empty() || cluster.nominations() > 0 || !shape.affinity.empty() ||
            !shape.spread.empty())
            std::get<4>(key) = pod.labels;
        return &m_failures[std::move(key)];
    }

    bool isEmptyFor(const cluster::Cluster& cluster) const { return m_stamp != cluster.stamp(); }

private:
    using Key = std::tuple<const cluster::PodShape*, Name, cluster::WorkloadId, std::vector<const api::ClaimSpec*>,
                           api::Labels>;

    cluster::Stamp m_stamp = 0;
    std::map<Key, cluster::ExplanationPtr> m_failures;
};

/// Why the scheduler does not look at the pod at all; null if it does.
cluster::ExplanationPtr reasonToHold(World& world, const cluster::Pod& pod) {
    using cluster::Explanation;
    const api::SchedulerProfile* profile = profileFor(world.cluster, pod.shape->schedulerName);
    if (!profile) {
        const std::string text =
            fmt::format("its scheduler, {}, is not modelled, so its pods stay Pending", pod.shape->schedulerName);
        world.noticeAbout(pod, Severity::Warning, text);
        return std::make_shared<Explanation>(
            Explanation{cluster::WaitingOn::Scheduler, Name("UnknownScheduler"), text,
                        fmt::format("Its scheduler, {}, is not modelled", pod.shape->schedulerName)});
    }
    if (pod.spec->schedulingGates.empty() || !profile->enabled[api::Plugin::SchedulingGates]) return nullptr;
    return std::make_shared<Explanation>(
        Explanation{cluster::WaitingOn::Scheduler, Name("SchedulingGated"),
                    "Scheduling is blocked due to non-empty scheduling gates",
                    fmt::format("Held by the scheduling gate {}", fmt::join(pod.spec->schedulingGates, ", "))});
}

class KubeScheduler final : public Copyable<KubeScheduler> {
public:
    explicit KubeScheduler(bool plain) : m_cycle(plain) {}

    void observe(const World& world, const Change& change) override {
        if (change.type == Type::PodEnded) m_queue.remove(world.cluster, change.pod);
        if ((change.type == Type::PodCreated || change.type == Type::PodUpdated) &&
            world.cluster[change.pod].phase == api::Phase::Pending)
            m_queue.add(world.cluster, change.pod);
    }

    bool act(World& world) override {
        while (const PodId pod = m_queue.next(world.cluster)) {
            m_queue.markTried(world.cluster, pod);
            const cluster::Stamp before = world.cluster.stamp();
            if (tryPod(world, pod) || world.cluster.stamp() != before) return true;
        }
        return false;
    }

private:
    /// Gives whether anything came of it.
    bool tryPod(World& world, PodId id) {
        const cluster::Pod& pod = world.cluster[id];
        if (const cluster::ExplanationPtr held = reasonToHold(world, pod)) return explainPod(world, id, held);
        // The claim controller has said what it waits for.
        if (std::ranges::count(pod.claims, cluster::ClaimId()) > 0) return false;
        const bool remembers = !world.settings.plain;
        if (const auto* known =
                remembers && !m_failures.isEmptyFor(world.cluster) ? m_failures.entryFor(world.cluster, pod) : nullptr;
            known && *known)
            return explainPod(world, id, *known);

        const Result<cluster::NodeId, placement::Diagnosis> node = place(world, id);
        if (node) {
            commitPod(world, id);
            m_queue.remove(world.cluster, id);
            m_queue.acceptOwnChanges(world.cluster);
            return true;
        }
        const cluster::Stamp before = world.cluster.stamp();
        const cluster::ExplanationPtr why = m_cycle.postFilter(world, id, node.error());
        // An error names the pod's own claim.
        if (auto* entry = world.cluster.stamp() == before && !node.error().error
                              ? m_failures.entryFor(world.cluster, pod)
                              : nullptr)
            *entry = why;
        return explainPod(world, id, why);
    }

    Result<cluster::NodeId, placement::Diagnosis> place(World& world, PodId pod) {
        cluster::Transaction transaction(world.cluster);
        auto node = m_cycle.place(world, pod, world.cluster.nodeOrder(), transaction);
        if (node) transaction.commit();
        return node;
    }

    SchedulingQueue m_queue;
    PodCycle m_cycle;
    FailureMemo m_failures;
};

} // namespace

std::unique_ptr<Controller> makeKubeScheduler(bool plain) {
    return std::make_unique<KubeScheduler>(plain);
}

const api::SchedulerProfile* profileFor(const cluster::Cluster& cluster, Name schedulerName) {
    static const api::SchedulerProfile kDefaults;
    for (const api::SchedulerConfiguration* configuration : cluster.objects().all<api::SchedulerConfiguration>())
        for (const api::SchedulerProfile& profile : configuration->profiles)
            if (profile.schedulerName == schedulerName) return &profile;
    return schedulerName == api::names::kDefaultScheduler ? &kDefaults : nullptr;
}

} // namespace stowage::controllers
