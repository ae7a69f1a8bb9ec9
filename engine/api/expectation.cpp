#include "engine/api/expectation.hpp"

namespace stowage::api {

const std::array<Expectation::FigureFacts, 25> Expectation::kFigures{{
    {"state", "workload", Unit::Word, "Waiting Running Succeeded Failed"},
    {"waitingOn", "workload", Unit::Word, "Nothing Invalid Quota Provisioning Gang Scheduler Device"},
    {"wait", "workload", Unit::Seconds},
    {"racks", "workload"},
    {"zones", "workload"},
    {"waitingWorkloads", "cluster namespace"},
    {"runningWorkloads", "cluster namespace"},
    {"succeededWorkloads", "cluster namespace"},
    {"failedWorkloads", "cluster namespace"},
    {"medianWait", "cluster namespace", Unit::Seconds},
    {"p95Wait", "cluster namespace", Unit::Seconds},
    {"worstWait", "cluster namespace", Unit::Seconds},
    {"pendingPods", "cluster namespace workload"},
    {"runningPods", "cluster namespace workload"},
    {"gpusHeld", "cluster namespace workload"},
    {"gpuHours", "cluster namespace"},
    {"gpusStranded", "cluster"},
    {"gpusFailed", "cluster"},
    {"utilization", "cluster"},
    {"preemptions", "cluster"},
    {"disagreements", "cluster"},
    {"warnings", "cluster"},
    {"nodes", "cluster pool"},
    {"cost", "cluster pool"},
    {"costPerHour", "cluster pool"},
}};

std::string_view toString(Expectation::Scope scope) {
    constexpr std::array<std::string_view, 4> kNames{"cluster", "namespace", "workload", "pool"};
    return kNames[static_cast<std::size_t>(scope)];
}

} // namespace stowage::api
