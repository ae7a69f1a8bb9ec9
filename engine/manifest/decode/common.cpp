#include "engine/manifest/decode/common.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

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

bool mayBeRead(std::string_view annotation) {
    constexpr std::string_view kOwners[] = {"stowage/",      "k8s.io/",     "kubernetes.io/",
                                            "karpenter.sh/", "volcano.sh/", "sla-waiting-time"};
    return annotation != "kubectl.kubernetes.io/last-applied-configuration" &&
           std::ranges::any_of(kOwners, [&](auto owner) { return annotation.find(owner) != std::string_view::npos; });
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
        const std::string_view text = annotation.text();
        if (mayBeRead(annotation.key())) annotations.set(Name(annotation.key()), Name(text));
    }
    return annotations;
}

api::Timing decodeTiming(const Field& annotations) {
    constexpr std::string_view kKnown =
        "stowage/submit-at stowage/duration stowage/lockstep stowage/checkpoint-interval stowage/restart-time";
    constexpr std::string_view kOfSnapshots =
        "stowage/recorded stowage/replaces stowage/rack-labels stowage/block-labels";
    if (!annotations) return {};
    for (const Field& annotation : annotations.members())
        if (annotation.key().starts_with("stowage/") && !isOneOf(annotation.key(), kKnown) &&
            !isOneOf(annotation.key(), kOfSnapshots))
            annotation.warn(fmt::format("unknown annotation; Stowage reads {}", kKnown));
    return {annotations["stowage/submit-at"].duration(), annotations["stowage/duration"].duration(),
            annotations["stowage/checkpoint-interval"].duration(), annotations["stowage/restart-time"].duration(),
            annotations["stowage/lockstep"].optional([](const Field& f) { return f.oneOf("false true", false); })};
}

void decodeMetadata(const Field& metadata, api::Object& object) {
    metadata.allow("name namespace labels annotations uid resourceVersion creationTimestamp generateName generation "
                   "ownerReferences finalizers managedFields deletionTimestamp deletionGracePeriodSeconds selfLink");
    object.labels = decodeLabels(metadata["labels"]);
    object.annotations = decodeAnnotations(metadata["annotations"]);
    object.timing = decodeTiming(metadata["annotations"]);
    object.createdAt = metadata["creationTimestamp"].timestamp();
    object.deleting = metadata["deletionTimestamp"].timestamp() != 0;
    for (const Field& owner : metadata["ownerReferences"].items())
        if (owner["controller"].flag(!object.controller))
            object.controller = {owner["apiVersion"].name(), owner["kind"].name(), owner["name"].name()};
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
    field.allow("key value effect timeAdded");
    const int effect = field["effect"].required().oneOf("NoSchedule PreferNoSchedule NoExecute", 0);
    return {field["key"].required().name(), field["value"].name(), static_cast<api::TaintEffect>(effect + 1)};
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
