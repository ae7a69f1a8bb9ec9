#include "engine/controllers/scheduler.hpp"

#include <algorithm>

namespace stowage::controllers {

bool Scheduler::isFor(const World& world, const cluster::Pod& pod) const {
    return &schedulerOf(world, pod.shape->schedulerName) == this;
}

const Scheduler& schedulerOf(const World& world, Name schedulerName) {
    return **std::ranges::find_if(world.settings.schedulers,
                                  [&](const Scheduler* each) { return each->handles(world.cluster, schedulerName); });
}

placement::Rules rulesFor(const World& world, const cluster::Pod& pod) {
    return schedulerOf(world, pod.shape->schedulerName).rules(world.cluster, pod.shape->schedulerName);
}

cluster::ConditionPtr gatedCondition(const cluster::Pod& pod) {
    return cluster::share({cluster::WaitingOn::Scheduler, Name("SchedulingGated"),
                           "Scheduling is blocked due to non-empty scheduling gates",
                           cluster::SchedulingGated{pod.spec->schedulingGates}});
}

} // namespace stowage::controllers
