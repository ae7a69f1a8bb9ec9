#include "engine/analysis/schedulers/volcano_jobs.hpp"

#include "engine/manifest/syntax/value_edits.hpp"

#include <algorithm>

namespace stowage::analysis::schedulers {
namespace {

using manifest::Value;
using Lifecycle = api::LifecyclePolicy;

/// Volcano's controller replaces an evicted pod as often as it takes.
Value jobSpecOf(const Value& written, const api::VolcanoJob::Task& task) {
    Value pod = written["template"];
    if (pod["spec"]["restartPolicy"].text() != "OnFailure") setField(pod, "spec.restartPolicy", Value::string("Never"));
    if (const Name priority = task.pod.spec->priorityClass; !priority.empty())
        setField(pod, "spec.priorityClassName", Value::string(priority.view()));
    return Value::map({{"parallelism", Value::number(task.replicas)},
                       {"completions", Value::number(task.replicas)},
                       {"backoffLimit", Value::number(std::numeric_limits<int>::max())},
                       {"template", std::move(pod)}});
}

bool endsWithTask(const Lifecycle& policy) {
    return policy.action == Lifecycle::Action::CompleteJob &&
           policy.events == std::vector{Lifecycle::Event::TaskCompleted};
}

} // namespace

Value asPlainJob(const Value& written, const api::VolcanoJob& job, Name name, Losses& losses) {
    const bool isSet = job.tasks.size() > 1;
    Value plain = Value::map({{"apiVersion", Value::string(isSet ? "jobset.x-k8s.io/v1alpha2" : "batch/v1")},
                              {"kind", Value::string(isSet ? "JobSet" : "Job")},
                              {"metadata", written["metadata"]}});
    plain.member("metadata").set("name", Value::string(name.view()));
    Value deciding = Value::list();
    for (std::size_t i = 0; i < job.tasks.size(); ++i) {
        const api::VolcanoJob::Task& task = job.tasks[i];
        Value spec = jobSpecOf(written["spec"]["tasks"].children()[i], task);
        if (isSet)
            plain.member("spec")
                .member("replicatedJobs")
                .append(Value::map({{"name", Value::string(task.name.view())},
                                    {"template", Value::map({{"spec", std::move(spec)}})}}));
        else
            plain.set("spec", std::move(spec));
        if (std::ranges::any_of(task.policies, endsWithTask)) deciding.append(Value::string(task.name.view()));
        if (!task.dependsOn.empty())
            losses.note("A Volcano Job's tasks all start at once, whatever their dependsOn", job.key);
        if (!std::ranges::all_of(task.policies, endsWithTask) || !std::ranges::all_of(job.policies, endsWithTask))
            losses.note("A Volcano Job's policies are left out: a pod that is lost is simply replaced", job.key);
    }
    if (job.minSuccess) losses.note("A Volcano Job's minSuccess is left out: all its pods have to succeed", job.key);
    const bool endsWithAny = std::ranges::any_of(job.policies, endsWithTask);
    if (isSet && (endsWithAny || !deciding.children().empty())) {
        setField(plain, "spec.successPolicy.operator", Value::string("Any"));
        if (!endsWithAny) setField(plain, "spec.successPolicy.targetReplicatedJobs", std::move(deciding));
    }
    return plain;
}

} // namespace stowage::analysis::schedulers
