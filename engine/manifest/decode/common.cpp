#include "engine/manifest/decode/common.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/decode/hami_kinds.hpp"

#include <algorithm>
#include <charconv>

namespace stowage::manifest {
namespace {

api::Requirement decodeRequirement(const Field& field, std::string_view operators) {
    using api::Operator;
    field.allow("key operator values");
    api::Requirement requirement{field["key"].required().name(),
                                 field["operator"].required().oneOf(operators, Operator::In), field["values"].names()};
    const std::size_t count = requirement.values.size();
    if (requirement.op == Operator::Exists || requirement.op == Operator::DoesNotExist) {
        if (count > 0) field["values"].fail("must be empty with Exists and DoesNotExist");
    } else if (requirement.op == Operator::Gt || requirement.op == Operator::Lt) {
        if (count != 1) field["values"].fail("must hold one value with Gt and Lt");
    } else {
        field["values"].required();
    }
    return requirement;
}

/// Controllers see no others, so none can read one that a snapshot drops.
constexpr std::string_view kReadAnnotations[] = {
    "alpha.jobset.sigs.k8s.io/exclusive-topology",
    "autoscaling.keda.sh/paused",
    "autoscaling.keda.sh/paused-replicas",
    "autoscaling.keda.sh/paused-scale-in",
    "autoscaling.keda.sh/paused-scale-out",
    "autoscaling.knative.dev/min-scale",
    "autoscaling.x-k8s.io/consume-provisioning-request",
    "batch.kubernetes.io/job-completion-index",
    "cluster-autoscaler.kubernetes.io/pod-scale-up-delay",
    "cluster-autoscaler.kubernetes.io/safe-to-evict",
    "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes",
    "cluster-autoscaler.kubernetes.io/scale-down-disabled",
    "cluster.x-k8s.io/owner-name",
    "controller.kubernetes.io/pod-deletion-cost",
    "gpu-fraction",
    "gpu-fraction-num-devices",
    "gpu-memory",
    "hami.io/device-cordon",
    "hami.io/device-scoring-weights",
    "hami.io/gpu-scheduler-policy",
    "hami.io/node-nvidia-register",
    "hami.io/node-scheduler-policy",
    "hami.io/vgpu-devices-allocated",
    "kai.scheduler/batch-min-member",
    "kai.scheduler/preemption-delay",
    "kai.scheduler/segment-size",
    "kai.scheduler/segment-topology-preferred-placement",
    "kai.scheduler/segment-topology-required-placement",
    "kai.scheduler/skip-podgrouper",
    "kai.scheduler/staleness-grace-period",
    "kai.scheduler/topology",
    "kai.scheduler/topology-preferred-placement",
    "kai.scheduler/topology-required-placement",
    "karpenter.sh/do-not-disrupt",
    "kueue.x-k8s.io/admission-gated-by",
    "kueue.x-k8s.io/elastic-job",
    "kueue.x-k8s.io/job-completions-equal-parallelism",
    "kueue.x-k8s.io/job-min-parallelism",
    "kueue.x-k8s.io/pod-group-total-count",
    "kueue.x-k8s.io/podset-group-name",
    "kueue.x-k8s.io/podset-preferred-topology",
    "kueue.x-k8s.io/podset-required-topology",
    "kueue.x-k8s.io/podset-slice-required-topology",
    "kueue.x-k8s.io/podset-slice-required-topology-constraints",
    "kueue.x-k8s.io/podset-slice-size",
    "kueue.x-k8s.io/podset-unconstrained-topology",
    "kueue.x-k8s.io/retriable-in-group",
    "kueue.x-k8s.io/workload",
    "leaderworkerset.sigs.k8s.io/exclusive-topology",
    "leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology",
    "nvidia.com/nouse-gputype",
    "nvidia.com/nouse-gpuuuid",
    "nvidia.com/numa-bind",
    "nvidia.com/use-gputype",
    "nvidia.com/use-gpuuuid",
    "nvidia.com/vgpu-mode",
    "pod-group-name",
    "provreq.kueue.x-k8s.io/noRetry",
    "scheduling.k8s.io/group-name",
    "scheduling.volcano.sh/group-min-member",
    "scheduling.volcano.sh/queue-name",
    "sla-waiting-time",
    "stowage/variant",
    "volcano.sh/gpu-index",
    "volcano.sh/network-topology-highest-tier",
    "volcano.sh/network-topology-mode",
    "volcano.sh/node-vgpu-register",
    "volcano.sh/preemptable",
    "volcano.sh/resource-strategy-scoring-type",
    "volcano.sh/resource-strategy-weight",
    "volcano.sh/sla-waiting-time",
    "volcano.sh/task-priority",
    "volcano.sh/task-spec",
    "volcano.sh/vgpu-ids-new",
    "volcano.sh/vgpu-mode",
    "volcano.sh/vgpu-nouse-gpuuuid",
    "volcano.sh/vgpu-use-gpuuuid",
};

/// What is lost by not reading an annotation that bears on shared GPUs; empty for any other.
std::string_view lossWithout(std::string_view key) {
    if (key == "volcano.sh/vgpu-podgroup-policy") return "the pods of one PodGroup may share a GPU";
    const bool registersDevices = key.starts_with("hami.io/node-") && key.find("-register") != std::string_view::npos;
    return registersDevices ? "only NVIDIA's GPUs are shared as HAMi would, and these go by the node's totals" : "";
}

} // namespace

api::Labels decodeLabels(const Field& field) {
    api::Labels labels;
    for (const Field& label : field.members()) labels.set(Name(label.key()), label.name());
    return labels;
}

api::Labels decodeAnnotations(const Field& field) {
    api::Labels annotations;
    for (const Field& annotation : field.members()) {
        const Value& written = annotation.peek();
        if (std::ranges::count(kReadAnnotations, written.key()) > 0) {
            annotation.fixKey();
            annotations.set(Name(written.key()), annotation.name());
            if (written.key() == "hami.io/node-nvidia-register") keepHamiCards(annotation);
        } else if (const std::string_view loss = lossWithout(written.key()); !loss.empty()) {
            annotation.fixKey();
            annotation.notModelled(loss);
        } else if (written.type() != Value::Type::String) {
            // The API server refuses it, whatever its key.
            annotation.text();
        } else if (written.key().starts_with("stowage/")) {
            // These belong to the document, and one holds a copy of the object. Only the timing is a cluster's.
            annotations.set(Name(written.key()), Name(written.text()));
        }
    }
    return annotations;
}

api::Timing decodeTiming(const Field& annotations) {
    constexpr std::string_view kKnown =
        "stowage/submit-at stowage/duration stowage/lockstep stowage/checkpoint-interval stowage/restart-time "
        "stowage/pull-time stowage/startup-time";
    constexpr std::string_view kOfSnapshots =
        "stowage/recorded stowage/replaces stowage/rack-labels stowage/block-labels stowage/variant stowage/adopts";
    if (!annotations) return {};
    for (const Field& annotation : annotations.members())
        if (const std::string& key = annotation.peek().key(); isOneOf(key, kKnown))
            annotation.fixKey();
        else if (key.starts_with("stowage/") && !isOneOf(key, kOfSnapshots))
            annotation.warn(fmt::format("unknown annotation; Stowage reads {}", kKnown));
    return {annotations["stowage/submit-at"].duration(),
            annotations["stowage/duration"].duration(),
            annotations["stowage/checkpoint-interval"].duration(),
            annotations["stowage/restart-time"].duration(),
            annotations["stowage/lockstep"].optional([](const Field& f) { return f.oneOf("false true", false); }),
            annotations["stowage/pull-time"].duration(),
            annotations["stowage/startup-time"].duration()};
}

void decodeMetadata(const Field& metadata, api::Object& object) {
    // eksctl's file is no object of a cluster, and has fields of its own there.
    if (object.key.group != "eksctl.io")
        metadata.allow(
            "name namespace labels annotations uid resourceVersion creationTimestamp generateName generation "
            "ownerReferences finalizers managedFields deletionTimestamp deletionGracePeriodSeconds selfLink");
    object.labels = decodeLabels(metadata["labels"]);
    object.annotations = decodeAnnotations(metadata["annotations"]);
    object.timing = decodeTiming(metadata["annotations"]);
    object.createdAt = metadata["creationTimestamp"].timestamp();
    const std::string& uid = metadata.peek()["uid"].text();
    std::from_chars(uid.data(), uid.data() + uid.size(), object.uidOrder, 16);
    object.deleting = metadata["deletionTimestamp"].timestamp() != 0;
    for (const Field& owner : metadata["ownerReferences"].items())
        if (owner["controller"].flag(!object.controller))
            object.controller = {owner["apiVersion"].name(), owner["kind"].name(), owner["name"].name()};
}

std::optional<std::string> decodeComplaint(const Field& root) {
    for (const Field& condition : root["status"]["conditions"].items()) {
        const std::string_view type = condition["type"].text(), status = condition["status"].text();
        if ((isOneOf(type, "ReplicaFailure Unschedulable") && status == "True") ||
            (type == "QuotaReserved" && status == "False"))
            return std::string(condition["message"].keep(Use::Message).text());
    }
    return std::nullopt;
}

api::LabelSelector decodeLabelSelector(const Field& field) {
    field.allow("matchLabels matchExpressions");
    api::LabelSelector selector = api::LabelSelector::of(decodeLabels(field["matchLabels"]));
    for (const Field& expression : field["matchExpressions"].items())
        selector.requirements.push_back(decodeRequirement(expression, "In NotIn Exists DoesNotExist"));
    return selector;
}

api::NodeSelectorTerm decodeNodeSelectorTerm(const Field& field) {
    field.allow("matchExpressions matchFields");
    const auto expression = [](const Field& f) { return decodeRequirement(f, "In NotIn Exists DoesNotExist Gt Lt"); };
    const auto nameField = [](const Field& f) {
        f["key"].oneOf("metadata.name", 0);
        return decodeRequirement(f, "In NotIn");
    };
    return {field["matchExpressions"].list(expression), field["matchFields"].list(nameField)};
}

api::NodeSelector decodeNodeSelector(const Field& field) {
    return {field.allow("nodeSelectorTerms")["nodeSelectorTerms"].required().list(decodeNodeSelectorTerm)};
}

api::ResourceList decodeResources(const Field& field) {
    api::ResourceList resources;
    for (const Field& resource : field.members()) {
        const Quantity amount = resources[Name(resource.key())] = resource.quantity();
        if (amount.sign() < 0) resource.fail("must not be negative");
    }
    return resources;
}

api::Taint decodeNodeTaint(const Field& field) {
    // A fix writes a node's taints back whole.
    field.allow("key value effect timeAdded")["timeAdded"].keep(Use::Term);
    const int effect = field["effect"].required().oneOf("NoSchedule PreferNoSchedule NoExecute", 0);
    return {field["key"].required().name(), field["value"].name(), static_cast<api::TaintEffect>(effect + 1)};
}

api::Taint decodeTaintText(const Field& field, std::string_view text) {
    const std::vector<std::string_view> effects = split("NoSchedule PreferNoSchedule NoExecute", ' ');
    const std::string_view pair = text.substr(0, text.rfind(':')), key = pair.substr(0, pair.find('='));
    const auto effect = std::ranges::find(effects, text.substr(std::min(text.size(), pair.size() + 1)));
    if (effect == effects.end()) field.fail("a taint must end in :NoSchedule, :PreferNoSchedule or :NoExecute");
    return {Name(key), Name(pair.substr(std::min(pair.size(), key.size() + 1))),
            static_cast<api::TaintEffect>((effect - effects.begin()) % 3 + 1)};
}

api::Toleration decodeToleration(const Field& field) {
    using Match = api::Toleration::Match;
    field.allow("key operator value effect tolerationSeconds");
    const int effect = field["effect"].oneOf("NoSchedule PreferNoSchedule NoExecute None", -1);
    const api::Toleration toleration{field["key"].name(), field["operator"].oneOf("Equal Exists Lt Gt", Match::Equal),
                                     field["value"].name(), static_cast<api::TaintEffect>(effect + 1),
                                     field["tolerationSeconds"].seconds()};
    if (toleration.key.empty() && toleration.match != Match::Exists)
        field["operator"].fail("must be Exists when there is no key");
    if (toleration.match == Match::Exists && !toleration.value.empty())
        field["value"].fail("must be empty with Exists");
    if (toleration.match > Match::Exists && !api::plainInteger(toleration.value))
        field["value"].fail("must be a whole number, with no leading zero, for Lt and Gt");
    return toleration;
}

api::IntOrPercent decodeIntOrPercent(const Field& field) {
    if (field.value().type() != Value::Type::String) return {field.count()};
    const std::string_view text = field.text();
    const auto percent = text.ends_with('%') ? parseInteger(text.substr(0, text.size() - 1)) : std::nullopt;
    if (percent && *percent >= 0 && *percent <= 10'000) return {static_cast<int>(*percent), true};
    field.fail(fmt::format("\"{}\" is neither a number nor a percentage such as 25%", text));
    return {};
}

bool decodeMayPreempt(const Field& field) {
    return field.oneOf("Never PreemptLowerPriority", true);
}

} // namespace stowage::manifest
