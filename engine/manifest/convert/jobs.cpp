#include "engine/core/text.hpp"
#include "engine/manifest/convert/conversion.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

constexpr std::string_view kNewest = "scheduling.k8s.io/v1beta1";

void respellPodIndex(Value& tree) {
    constexpr std::string_view kOld = "workload.k8s.io/pod-index";
    for (Value& child : tree.children()) respellPodIndex(child);
    const Value* path = tree.find("fieldPath");
    if (const std::size_t at = path ? path->text().find(kOld) : kOld.npos; at != kOld.npos)
        tree.set("fieldPath",
                 Value::string(
                     std::string(path->text()).replace(at, kOld.size(), "batch.kubernetes.io/job-completion-index")));
}

/// Links a Job's pods to a new PodGroup of the Job's name, and gives both.
Objects withGroup(Value job, Value groupSpec, const Conversion& conversion) {
    const std::string name = job["metadata"]["name"].text();
    Value& pod = job.member("spec").member("template").member("spec");
    pod.set("schedulingGroup", Value::map({{"podGroupName", Value::string(name)}}));
    if (conversion.minor >= 36 && pod.find("priorityClassName"))
        groupSpec.set("priorityClassName", pod["priorityClassName"]);
    Value group = makeBeside(job, kNewest, "PodGroup", name, std::move(groupSpec));
    return {std::move(group), std::move(job)};
}

Value firstGiven(const Value& preferred, const Value& other) {
    return !preferred.isNull() ? preferred : !other.isNull() ? other : Value::number(1);
}

Objects expandArticleGroup(const Value& group, Conversion& conversion) {
    const Value& spec = group["spec"];
    const std::string& workloadName = spec["workloadRef"]["name"].text();
    const auto workload = conversion.relations.articleWorkloads.find(beside(group, workloadName));
    if (workload == conversion.relations.articleWorkloads.end()) {
        conversion.refuse(fmt::format(
            "needs a Job for this, and the Workload {} that holds its pod template is not in the input", workloadName));
        return {};
    }
    Value pod = workload->second["spec"]["podTemplate"];
    respellPodIndex(pod);
    if (pod["spec"]["restartPolicy"].text() != "OnFailure")
        pod.member("spec").set("restartPolicy", Value::string("Never"));
    const Value replicas = firstGiven(spec["replicas"], spec["minCount"]);
    Value job = makeBeside(group, "batch/v1", "Job", {},
                           Value::map({{"completionMode", Value::string("Indexed")},
                                       {"parallelism", replicas},
                                       {"completions", replicas},
                                       {"template", std::move(pod)}}));
    Value& metadata = job.set("metadata", group["metadata"]);
    for (const Value& note : workload->second["metadata"]["annotations"].children())
        if (!metadata["annotations"].find(note.key()) && note.key() != "stowage/submit-at")
            metadata.member("annotations").set(note.key(), note);
    Value groupSpec;
    groupSpec.member("schedulingPolicy").member("gang").set("minCount", firstGiven(spec["minCount"], replicas));
    return withGroup(std::move(job), std::move(groupSpec), conversion);
}

} // namespace

Objects expandArticleForm(Value object, Conversion& conversion) {
    if (groupOf(object) != "workload.k8s.io") return {std::move(object)};
    if (object["kind"].text() == "PodGroup") return expandArticleGroup(object, conversion);
    const auto usesIt = [&](const auto& group) {
        return beside(group.second, group.second["spec"]["workloadRef"]["name"].text()) == identityOf(object);
    };
    if (std::ranges::none_of(conversion.relations.articleGroups, usesIt))
        conversion.lose("keeps a pod template in a Job, and no PodGroup makes one of this; it is left out");
    return {};
}

Objects expandJobScheduling(Value object, Conversion& conversion) {
    if (conversion.minor >= 37 || groupOf(object) != "batch" || !object["spec"]["scheduling"].isMap())
        return {std::move(object)};
    Value groupSpec = object["spec"]["scheduling"];
    object.member("spec").erase("scheduling");
    // Such a Job gets no group of its own in 1.37 either.
    if (object["metadata"].find("ownerReferences") || !linkedGroup(object["spec"]["template"]["spec"]).empty())
        return {std::move(object)};
    if (object["metadata"]["name"].isNull()) {
        conversion.refuse("has no spec.scheduling, and a PodGroup in its place needs the Job to have a name");
        return {};
    }
    Value& policy = groupSpec.member("schedulingPolicy");
    if (!policy["gang"].isMap())
        policy.set("basic", Value::map());
    else if (policy["gang"]["minCount"].isNull())
        policy.member("gang").set("minCount", Value::number(std::max<std::int64_t>(
                                                  1, parseInteger(object["spec"]["parallelism"].text()).value_or(1))));
    conversion.lose(
        "has no spec.scheduling; the PodGroup in its place does not follow the Job's parallelism or lifetime");
    return withGroup(std::move(object), std::move(groupSpec), conversion);
}

} // namespace stowage::manifest
