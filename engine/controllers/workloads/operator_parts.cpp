#include "engine/controllers/workloads/operator_parts.hpp"

#include "engine/controllers/api_server/objects.hpp"
#include "engine/core/left_out.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::controllers {

using cluster::PodId;
using cluster::WorkloadId;

int numberIn(const api::Labels& labels, Name key) {
    const std::int64_t number = parseInteger(labels.valueOf(key).view()).value_or(-1);
    return std::in_range<int>(number) && number >= 0 ? static_cast<int>(number) : -1;
}

bool createEndlessPod(Steering& steering, const PodOrder& order) {
    if (!steering.createPod(order)) return false;
    steering.world().cluster.edit(steering.self().pods.back()).timing.duration.reset();
    return true;
}

bool isReady(const cluster::Cluster& cluster, const cluster::Workload& workload) {
    const auto ready = std::ranges::count_if(workload.pods, [&](PodId pod) { return cluster[pod].isReady(); });
    return workload.outcome == api::Phase::Succeeded || (workload.wanted > 0 && ready >= workload.wanted);
}

std::shared_ptr<api::Job> makeJob(const Steering& steering, Name name, const api::JobTemplate& from) {
    auto job = makeChild<api::Job>(steering, "batch/v1", "Job", name);
    job->labels = from.labels;
    job->annotations = from.annotations;
    job->timing = from.timing;
    job->spec = from.spec;
    return job;
}

void createIfNameIsFree(Steering& steering, const std::shared_ptr<api::Object>& child) {
    if (!steering.cluster().findWorkload(child->key)) {
        steering.createChild(child);
        return;
    }
    steering.world().notice(leavingWorkOut(steering.cluster()[steering.self().root].object->notice(
        Severity::Warning, fmt::format("its {} {} is not made: the input has another of that name, or only its pods",
                                       child->key.kind, child->key.name))));
}

std::set<Name> sweepChildren(Steering& steering) {
    std::set<Name> lingering;
    std::erase_if(steering.world().cluster.edit(steering.self().id).children, [&](WorkloadId id) {
        const cluster::Workload& child = steering.cluster()[id];
        if (child.deleted && !child.pods.empty()) lingering.insert(child.object->key.name);
        return child.deleted && child.pods.empty();
    });
    return lingering;
}

void deleteUnfinished(Steering& steering, const std::string& why) {
    for (const PodId pod : steering.activePods()) steering.deletePod(pod, why);
    for (const WorkloadId child : steering.children())
        if (!steering.cluster()[child].outcome) deleteWorkload(steering.world(), child, why);
}

bool finishAsRecorded(Steering& steering, const std::optional<api::RecordedEnd>& end) {
    if (end) steering.finish(end->outcome, "Failed", end->message);
    return end.has_value();
}

bool finishAsChild(Steering& steering, WorkloadId id) {
    if (!id || !steering.cluster()[id].outcome) return false;
    const cluster::Workload& child = steering.cluster()[id];
    const cluster::Explanation why = child.blocked ? *child.blocked : cluster::Explanation();
    steering.finish(*child.outcome, why.reason.view(), why.message);
    return true;
}

bool JobClock::finishAtDeadline(Steering& steering, std::optional<Duration> deadline, bool suspended) {
    m_startedAt = suspended ? std::nullopt : std::optional(m_startedAt.value_or(steering.now()));
    if (!m_startedAt || !deadline) return false;
    if (steering.now() < *m_startedAt + *deadline) {
        steering.wakeAt(*m_startedAt + *deadline);
        return false;
    }
    const api::ObjectKey& key = steering.self().object->key;
    steering.finish(
        api::Phase::Failed, "DeadlineExceeded",
        fmt::format("{} {} has failed because it was active longer than specified deadline", key.kind, key.name));
    return true;
}

void JobClock::cleanUp(Steering& steering, std::optional<Duration> after) {
    m_endedAt = m_endedAt.value_or(steering.now());
    if (!after || steering.cluster().podsUnder(steering.self().id).empty()) return;
    if (steering.now() < *m_endedAt + *after) return steering.wakeAt(*m_endedAt + *after);
    deleteUnfinished(steering, fmt::format("Its {} has finished", steering.self().object->key.kind));
}

} // namespace stowage::controllers
