#include "engine/controllers/api_server/schedulers.hpp"

#include "engine/api/names.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::controllers {

bool isForVolcano(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    const Name name = pod.shape->schedulerName;
    return name == api::names::kVolcanoScheduler &&
           std::ranges::none_of(
               cluster.objects().all<api::SchedulerConfiguration>(), [name](const auto* configuration) {
                   return std::ranges::count(configuration->profiles, name, &api::SchedulerProfile::schedulerName) > 0;
               });
}

cluster::ExplanationPtr explainSchedulingGates(const cluster::Pod& pod) {
    return std::make_shared<cluster::Explanation>(cluster::Explanation{
        cluster::WaitingOn::Scheduler, Name("SchedulingGated"),
        "Scheduling is blocked due to non-empty scheduling gates",
        fmt::format("Held by the scheduling gate {}", fmt::join(pod.spec->schedulingGates, ", "))});
}

} // namespace stowage::controllers
