#include "engine/simulation/agenda.hpp"

#include "engine/cluster/disruption_budgets.hpp"
#include "engine/controllers/api_server/objects.hpp"
#include "engine/core/left_out.hpp"

namespace stowage::simulation {
namespace {

Notice heldBack(const api::Object& job) {
    return job.notice(Severity::Warning,
                      fmt::format("the earlier {} of its name has not ended by {}, and a cluster holds only one; so it "
                                  "is submitted when that one ends",
                                  job.key.kind, formatDuration(*job.timing.submitAt)));
}

} // namespace

void Agenda::observe(const controllers::World& world, const controllers::Change& change) {
    if (m_namesakes.empty() || (!change.workload && !change.pod)) return;
    const cluster::WorkloadId id = change.workload ? change.workload : world.cluster[change.pod].root;
    if (const cluster::Workload& workload = world.cluster[id];
        (workload.outcome || workload.deleted) && m_namesakes.contains(workload.object->key))
        m_mayHaveEnded.insert(workload.object->key);
}

bool Agenda::act(controllers::World& world) {
    if (const auto key = controllers::takeFirst(m_mayHaveEnded)) {
        resubmit(world, *key);
        return true;
    }
    if (nextWake() > world.now) return false;
    const AgendaItem& item = *m_runInput->agenda[m_next++];
    if (item.resubmits) {
        const api::ObjectPtr& job = item.objects.front();
        m_namesakes[job->key].push_back(job);
        resubmit(world, job->key);
        if (m_namesakes.contains(job->key)) world.notice(heldBack(*job));
    } else if (!item.entry) {
        applyObjects(world, item.objects);
        for (const api::ObjectPtr& object : item.objects)
            if (auto budget = api::as<api::PodDisruptionBudget>(object); budget && budget->recordedAllowed)
                m_recordedBudgets.push_back(budget);
    } else if (item.entry->action != api::TimelineEntry::Action::Delete) {
        world.changes.push_back({.type = controllers::Change::Type::Action, .action = item.entry});
    } else if (!deleteObject(world, item.entry->target, !item.entry->targetHasGroup, item.entry->force)) {
        world.noticeIdle(*item.entry, toString(item.entry->target) + " to delete");
    }
    if (nextWake() > world.now || m_runInput->agenda[m_next]->entry) honourRecordedBudgets(world);
    return true;
}

Notices Agenda::unsubmitted() const {
    Notices notices;
    for (const auto& [key, jobs] : m_namesakes)
        for (const api::ObjectPtr& job : jobs)
            notices.push_back(leavingWorkOut(job->notice(Severity::Warning, "it has not been submitted yet")));
    return notices;
}

/// A cluster holds one object of a name, so the earlier one is deleted first.
void Agenda::resubmit(controllers::World& world, const api::ObjectKey& key) {
    const auto waiting = m_namesakes.find(key);
    const cluster::WorkloadId earlier = world.cluster.findWorkload(key);
    const cluster::PodId pod = key.kind == "Pod" ? world.cluster.findPod({key.ns, key.name}) : cluster::PodId();
    if (waiting == m_namesakes.end() || (earlier && !world.cluster[earlier].outcome) ||
        (pod && !world.cluster[pod].ended()))
        return;
    if (earlier) deleteWorkload(world, earlier, fmt::format("Its {} was submitted again", key.kind));
    applyObjects(world, {waiting->second.front()});
    waiting->second.pop_front();
    if (waiting->second.empty()) m_namesakes.erase(waiting);
}

/// A snapshot's budget may count pods that the input leaves out, or know of some that are not Ready.
void Agenda::honourRecordedBudgets(controllers::World& world) {
    for (const auto& recorded : std::exchange(m_recordedBudgets, {})) {
        const int spare = spareHealthyPods(world.cluster, *recorded);
        if (*recorded->recordedAllowed == std::max(spare, 0)) continue;
        const auto budget = std::make_shared<api::PodDisruptionBudget>(*recorded);
        budget->recordedExcess = *recorded->recordedAllowed - spare;
        world.cluster.putObject(budget);
    }
}

} // namespace stowage::simulation
