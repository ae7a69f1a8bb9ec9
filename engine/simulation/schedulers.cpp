#include "engine/simulation/schedulers.hpp"

#include "engine/controllers/hami/hami.hpp"
#include "engine/controllers/kai/kai.hpp"
#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"
#include "engine/controllers/other_schedulers.hpp"
#include "engine/controllers/volcano/volcano.hpp"

namespace stowage::simulation {
namespace {

std::vector<const controllers::Scheduler*>& schedulerTable() {
    static std::vector<const controllers::Scheduler*> schedulers{
        &controllers::kubeScheduler(), // first, as one of its profiles may take the name of another
        &controllers::volcanoScheduler(), &controllers::hamiScheduler(),
        &controllers::kaiScheduler(),     &controllers::otherSchedulers(),
    };
    return schedulers;
}

} // namespace

const std::vector<const controllers::Scheduler*>& allSchedulers() {
    return schedulerTable();
}

void addScheduler(const controllers::Scheduler& scheduler) {
    schedulerTable().insert(schedulerTable().end() - 1, &scheduler);
}

} // namespace stowage::simulation
