#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"

#include "engine/api/names.hpp"
#include "engine/api/policy.hpp"
#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kube_scheduler/failure_memo.hpp"
#include "engine/controllers/kube_scheduler/group_causes.hpp"
#include "engine/controllers/kube_scheduler/group_cycle.hpp"
#include "engine/controllers/kube_scheduler/group_rules.hpp"
#include "engine/controllers/kube_scheduler/permit_room.hpp"
#include "engine/controllers/kube_scheduler/queue.hpp"
#include "engine/controllers/kube_scheduler/sparing.hpp"
#include "engine/controllers/kube_scheduler/waiting_gangs.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::PodId;
using Type = Change::Type;

/// Why the scheduler does not look at the pod at all; null if it does.
cluster::ConditionPtr reasonToHold(const World& world, const cluster::Pod& pod) {
    return isGated(world, pod) ? gatedCondition(pod) : pod.group ? reasonToHoldGroup(world, pod) : nullptr;
}

/// Whether it could change what a sleeping pod needs.
bool changesNeeds(const Change& change) {
    return api::as<api::SchedulerConfiguration>(change.object) || api::as<api::DeviceClass>(change.object) ||
           api::as<api::ResourceQuota>(change.object) || (change.claim && change.type == Type::ObjectDeleted);
}

class SchedulingLoop final : public Copyable<SchedulingLoop> {
public:
    explicit SchedulingLoop(const Settings& settings) : m_cycle(settings.plain), m_gangs(!settings.isUnread) {}

    void observe(const World& world, const Change& change) override {
        if (change.type != Type::PodActivity && change.type != Type::DevicesChanged &&
            change.type != Type::WorkloadStatus)
            m_permits.noteProgress(world.now);
        if (change.type == Type::PodEnded || change.type == Type::PodBound || change.type == Type::PodUpdated)
            m_backingOff.remove(world.cluster, change.pod);
        if (change.type == Type::PodEnded || change.type == Type::PodBound) m_queue.remove(world.cluster, change.pod);
        if (change.type == Type::PodBound) m_cycle.noteBound(world.cluster, change.pod);
        if (change.type == Type::PodEnded) m_permits.forget(change.pod);
        if (change.node || change.object) m_failures.forgetTied();
        m_mustWakeAll |= changesNeeds(change);
        if (change.group || (change.pod && change.type != Type::PodActivity)) noteGangChange(world.cluster, change);
        if (change.type != Type::PodCreated && change.type != Type::PodUpdated) return;
        const cluster::Pod& pod = world.cluster[change.pod];
        if (pod.phase != api::Phase::Pending || pod.node || !profileFor(world.cluster, pod.shape->schedulerName))
            return;
        m_permits.forget(pod.id);
        m_queue.add(world.cluster, pod.id);
    }

    bool act(World& world) override {
        if (m_permits.releaseDue(world)) return true;
        while (const PodId pod = m_permits.takeReturning(world)) m_queue.add(world.cluster, pod);
        prepare(world);
        while (const PodId pod = next(world.cluster)) {
            const cluster::Stamp before = world.cluster.stamp();
            tryPod(world, world.cluster[pod]);
            if (world.cluster.stamp() != before || !world.changes.empty()) return true;
        }
        return false;
    }

    void reword(World& world, PodId only) override {
        if (m_mustWakeAll || m_rewordedAt == world.cluster.stamp()) return;
        if (!only) m_rewordedAt = world.cluster.stamp();
        std::set<cluster::GroupId> gangs;
        for (SchedulingQueue* queue : {&m_queue, &m_backingOff})
            for (const PodId id : queue->soundAsleep(meansOf(world.cluster), only)) {
                if (const cluster::Pod& pod = world.cluster[id]; !pod.group)
                    tryAlone(world, pod, false);
                else if (gangs.insert(pod.group).second)
                    m_groups.run(world, m_cycle, pod.group, true);
            }
    }

    void inheritFrom(Controller& other) override {
        m_cycle.kernel().takeMemosOf(static_cast<SchedulingLoop&>(other).m_cycle.kernel());
    }

    std::optional<NoPreemption> whyNoPreemption(const World& world, const Contest& contest) const override {
        return contest.pod && profileFor(world.cluster, world.cluster[contest.pod].shape->schedulerName)
                   ? whySchedulerSpares(world, contest)
                   : std::nullopt;
    }

    Time nextWake() const override { return m_permits.nextWake(); }

private:
    Sleepers::Means meansOf(cluster::Cluster& cluster) { return {cluster, m_cycle.kernel()}; }

    /// No event wakes a group that has failed, so whatever an event does wake gets there first.
    PodId next(cluster::Cluster& cluster) {
        const PodId pod = m_queue.next(meansOf(cluster));
        return pod ? pod : m_backingOff.next(meansOf(cluster));
    }

    void noteGangChange(const cluster::Cluster& cluster, const Change& change) {
        const cluster::GroupId gang = change.group ? change.group : cluster[change.pod].group;
        if (!gang || !m_gangs.has(gang)) return;
        m_gangs.noteChange(gang);
        for (const PodId member : cluster[gang].members)
            for (SchedulingQueue* queue : {&m_queue, &m_backingOff}) queue->wake(cluster, member);
    }

    void prepare(World& world) {
        m_gangs.settleChanges(world);
        if (m_lastRetried.second != world.now) m_backingOff.setRival({});
        if (std::exchange(m_mustWakeAll, false)) {
            m_queue.wakeAll();
            m_backingOff.wakeAll();
            world.cluster.touch();
        }
        if (std::exchange(m_wereGangsMany, m_gangs.areMany()) && !m_gangs.areMany())
            for (const cluster::GroupId gang : m_gangs.all())
                for (const PodId member : world.cluster[gang].members)
                    for (SchedulingQueue* queue : {&m_queue, &m_backingOff}) queue->wake(world.cluster, member);
    }

    void tryPod(World& world, const cluster::Pod& pod) {
        if (!profileFor(world.cluster, pod.shape->schedulerName)) {
            // Its profile has gone since it joined the queue.
            m_queue.remove(world.cluster, pod.id);
            return world.announce(Type::PodUpdated, pod.id);
        }
        if (!world.settings.plain && (isGated(world, pod) || (!pod.group && !hasAllItsClaims(pod))))
            m_queue.park(world.cluster, pod.id);
        if (const cluster::ConditionPtr held = reasonToHold(world, pod)) return hold(world, pod, held);
        // The claim controller has said what it waits for.
        if (!hasAllItsClaims(pod)) return;
        const cluster::Group* group =
            pod.group && world.cluster[pod.group].object ? &world.cluster[pod.group] : nullptr;
        if (!group) return tryOrLull(world, pod);
        if (group->kind == cluster::Group::Kind::Coscheduling) return tryCoscheduled(world, pod, *group);
        const cluster::GroupId root = rootOf(world.cluster, pod.group);
        const bool goesAlone = world.cluster.release().does(api::Trait::GangsHoldAtPermit);
        if (const cluster::ConditionPtr held = reasonToHoldTree(world, root)) {
            markMembersTried(world, root);
            for (const PodId member : membersUnder(world.cluster, root))
                if (isQueued(world, world.cluster[member])) hold(world, world.cluster[member], held);
            return;
        }
        goesAlone ? tryAlone(world, pod, true) : tryTree(world, root);
    }

    void tryOrLull(World& world, const cluster::Pod& pod) {
        const cluster::Stamp before = world.cluster.stamp();
        tryAlone(world, pod, false);
        if (world.settings.plain || world.cluster.stamp() != before) return;
        if (const std::optional<Need> need = needOf(world, pod))
            m_queue.lull(meansOf(world.cluster), {&pod.id, 1}, *need);
    }

    void tryTree(World& world, cluster::GroupId root) {
        const bool backsOff = world.cluster.release().does(api::Trait::RetriesGroupsByBackOff);
        std::vector<PodId> queued = membersUnder(world.cluster, root);
        std::erase_if(queued, [&world](PodId id) { return !isQueued(world, world.cluster[id]); });
        const bool wasBackingOff = backsOff && m_backingOff.has(world.cluster, queued[0]);
        markMembersTried(world, root);
        const cluster::Stamp before = world.cluster.stamp();
        m_groups.run(world, m_cycle, root, m_gangs.has(root) && m_gangs.areMany());
        if (std::ranges::any_of(queued, [&world](PodId id) { return static_cast<bool>(world.cluster[id].node); })) {
            m_gangs.forget(root);
            if (!wasBackingOff || world.settings.isUnread) return;
            m_lastRetried = {root, world.now};
            return m_backingOff.setRival(root);
        }
        for (const PodId id : backsOff ? queued : std::vector<PodId>()) {
            if (m_backingOff.has(world.cluster, id)) continue;
            m_queue.remove(world.cluster, id);
            m_backingOff.add(world.cluster, id);
            if (world.cluster.stamp() == before) m_backingOff.markTried(world.cluster, id);
        }

        std::optional<Need> need = world.cluster.stamp() == before ? needOf(world, world.cluster[root]) : std::nullopt;
        need ? m_gangs.noteRefusal(world.cluster, root) : m_gangs.forget(root);
        if (wasBackingOff) noticeRace(world, root);
        m_wereGangsMany |= m_gangs.areMany();
        if (!need || !m_gangs.areMany() || world.settings.plain) return;
        need->kind.mayLoseRace = backsOff && !m_gangs.hasLostRace(root);
        (backsOff ? m_backingOff : m_queue).lull(meansOf(world.cluster), queued, *need);
    }

    void noticeRace(World& world, cluster::GroupId loser) {
        const auto& [winner, at] = m_lastRetried;
        if (!winner || winner == loser || at != world.now || m_gangs.hasLostRace(loser) ||
            !wouldFitWithout(world, m_cycle, loser, membersUnder(world.cluster, winner)))
            return;
        m_gangs.noteLostRace(loser);
        world.noticeAbout(world.cluster[membersUnder(world.cluster, loser).front()], Severity::Info,
                          "which of two waiting gangs gets room that frees is a race between their back-offs in a real "
                          "cluster, whatever their priorities. Here the one that is ahead in line gets it");
    }

    /// A pod that has been tried keeps what the scheduler wrote on it then.
    static void hold(World& world, const cluster::Pod& pod, const cluster::ConditionPtr& held) {
        const bool keepsWords = pod.why && pod.why->reason == "Unschedulable" && held->reason == "WaitingForGroup";
        explainPod(world, pod.id,
                   keepsWords ? cluster::share({held->waitingOn, pod.why->reason, pod.why->message, held->cause})
                              : held);
    }

    /// Those that are held for a reason of their own still have to be told it.
    void markMembersTried(World& world, cluster::GroupId root) {
        for (const PodId id : membersUnder(world.cluster, root))
            if (isQueued(world, world.cluster[id]))
                for (SchedulingQueue* queue : {&m_queue, &m_backingOff}) queue->markTried(world.cluster, id);
    }

    void tryCoscheduled(World& world, const cluster::Pod& pod, const cluster::Group& group) {
        const bool hasBegun = std::ranges::any_of(
            group.members, [&world](PodId member) { return static_cast<bool>(world.cluster[member].node); });
        const cluster::ConditionPtr rejection =
            hasBegun ? nullptr : m_permits.foreseeRejection(world, m_cycle, group.id);
        if (!rejection) return tryAlone(world, pod, true);
        markMembersTried(world, group.id);
        for (const PodId member : group.members) explainPod(world, member, rejection);
    }

    void tryAlone(World& world, const cluster::Pod& pod, bool needsPermit) {
        if (const cluster::ConditionPtr known = world.settings.plain ? nullptr : m_failures.recall(world.cluster, pod))
            return tellOfRefusal(world, pod.id, known);
        const Result<cluster::NodeId, placement::Diagnosis> node = place(world, pod.id);
        if (node) {
            m_queue.remove(world.cluster, pod.id);
            if (needsPermit)
                m_permits.admit(world, pod.id);
            else
                commitPod(world, pod.id);
            return m_queue.acceptOwnChanges(world.cluster);
        }
        const cluster::Stamp before = world.cluster.stamp();
        const cluster::ConditionPtr why = m_cycle.postFilter(world, pod.id, node.error());
        // An error or a refusal can name the pod's own claim.
        if (world.cluster.stamp() == before && !node.error().error && !node.error().refusal && !node.error().atBinding)
            m_failures.remember(world.cluster, pod, why, node.error().onlyHost);
        tellOfRefusal(world, pod.id, why);
    }

    Result<cluster::NodeId, placement::Diagnosis> place(World& world, PodId pod) {
        cluster::Transaction transaction(world.cluster);
        auto node = m_cycle.place(world, pod, world.cluster.nodeOrder(), transaction);
        if (node) transaction.commit();
        return node;
    }

    SchedulingQueue m_queue;
    SchedulingQueue m_backingOff;
    std::pair<cluster::GroupId, Time> m_lastRetried; ///< The last group to start after a back-off.
    PodCycle m_cycle;
    GroupCycle m_groups;
    PermitRoom m_permits;
    FailureMemo m_failures;
    WaitingGangs m_gangs;
    bool m_wereGangsMany = false;
    bool m_mustWakeAll = false;
    std::optional<cluster::Stamp> m_rewordedAt;
};

class KubeScheduler final : public Scheduler {
public:
    Name usualName() const override { return api::names::kDefaultScheduler; }
    bool handles(const cluster::Cluster& cluster, Name name) const override {
        const api::SchedulerProfile* profile = profileFor(cluster, name);
        return profile && profile->extender.empty();
    }
    std::string title(Name name) const override { return name == usualName() ? "kube-scheduler" : name.str(); }
    placement::Rules rules(const cluster::Cluster& cluster, Name name) const override {
        return *profileFor(cluster, name);
    }
    std::unique_ptr<Controller> start(const Settings& settings) const override {
        return std::make_unique<SchedulingLoop>(settings);
    }
};

} // namespace

const Scheduler& kubeScheduler() {
    static const KubeScheduler kScheduler;
    return kScheduler;
}

const api::SchedulerProfile* profileFor(const cluster::Cluster& cluster, Name schedulerName) {
    for (const api::SchedulerConfiguration* configuration : cluster.objects().all<api::SchedulerConfiguration>())
        for (const api::SchedulerProfile& profile : configuration->profiles)
            if (profile.schedulerName == schedulerName) return &profile;
    if (schedulerName == api::names::kDefaultScheduler) return &api::defaultProfile();
    return schedulerName == api::gkePackingProfile().schedulerName ? &api::gkePackingProfile() : nullptr;
}

} // namespace stowage::controllers
