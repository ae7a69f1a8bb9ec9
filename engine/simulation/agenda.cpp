#include "engine/simulation/agenda.hpp"

#include "engine/cluster/disruption_budgets.hpp"
#include "engine/controllers/api_server/objects.hpp"

namespace stowage::simulation {

bool Agenda::act(controllers::World& world) {
    if (nextWake() > world.now) return false;
    const AgendaItem& item = m_plan->agenda[m_next++];
    if (!item.entry) {
        applyObjects(world, item.objects);
        for (const api::ObjectPtr& object : item.objects)
            if (auto budget = api::as<api::PodDisruptionBudget>(object); budget && budget->recordedAllowed)
                m_recordedBudgets.push_back(budget);
    } else if (item.entry->action != api::TimelineEntry::Action::Delete) {
        world.changes.push_back({.type = controllers::Change::Type::Action, .action = item.entry});
    } else if (!deleteObject(world, item.entry->target, !item.entry->targetHasGroup, item.entry->force)) {
        world.noticeIdle(*item.entry, toString(item.entry->target) + " to delete");
    }
    if (nextWake() > world.now || m_plan->agenda[m_next].entry) honourRecordedBudgets(world);
    return true;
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
