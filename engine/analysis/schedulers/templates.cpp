#include "engine/analysis/schedulers/templates.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::analysis::schedulers {

using manifest::Value;

void forEachPod(Value& object, const std::function<void(const PodPlace&)>& visit) {
    if (object["spec"]["containers"].isList()) {
        if (!object.find("metadata")) {
            Value holder = Value::map({{"metadata", Value::map()}});
            object.children().insert(object.children().begin(), std::move(holder.children().front()));
        }
        visit({*object.find("spec"), object.find("metadata"), object.key() == "submitterPodTemplate"});
        if (object["metadata"].children().empty()) object.erase("metadata");
        return;
    }
    // KServe and NIM add the container themselves, and have the labels among the fields of the pod.
    if (object.isMap() && isOneOf(object.key(), "predictor transformer explainer")) {
        if (Value* workers = object.find("workerSpec"); workers && workers->isMap()) visit({*workers, nullptr, false});
        return visit({object, &object, false});
    }
    if (object["kind"].text() == "NIMService" && object["spec"].isMap())
        return visit({*object.find("spec"), object.find("spec"), false});
    if (object["containers"].isList() || (object.isMap() && object.key() == "extraPodSpec"))
        return visit({object, nullptr, false});
    for (Value& child : object.children())
        if (child.key() != "status" && child.key() != "metadata") forEachPod(child, visit);
}

bool isSchedulersMark(std::string_view key) {
    const std::string_view domain = key.substr(0, key.find('/'));
    // These say what a pod is or holds, not how it is to be scheduled.
    if (domain == "volcano.sh")
        return !isOneOf(key.substr(domain.size() + 1), "job-name job-namespace job-version task-spec task-index "
                                                       "partition-id template-uid gpu-index") &&
               key.find("vgpu") == std::string_view::npos;
    return isOneOf(domain, "kueue.x-k8s.io provreq.kueue.x-k8s.io scheduling.volcano.sh scheduling.x-k8s.io "
                           "kai.scheduler") ||
           isOneOf(key, "scheduling.k8s.io/group-name sla-waiting-time pod-group-name priorityClassName runai/queue "
                        "gpu-fraction gpu-memory gpu-fraction-num-devices runai-gpu-group ray.io/scheduler-name "
                        "ray.io/gang-scheduling-enabled ray.io/priority-class-name");
}

} // namespace stowage::analysis::schedulers
