#include "engine/api/workloads.hpp"
#include "engine/manifest/decode/common.hpp"
#include "engine/manifest/decode/decoders.hpp"
#include "engine/manifest/decode/device_spec.hpp"
#include "engine/manifest/decode/group_policy.hpp"
#include "engine/manifest/decode/name_forms.hpp"
#include "engine/manifest/decode/pod_spec.hpp"

#include <algorithm>
#include <set>

namespace stowage::manifest {
namespace {

constexpr int kMostTemplateDepth = 4;

/// Whether the second of the two is the one that is there. `{}` counts as being there.
bool isSecondOf(const Field& field, std::string_view first, std::string_view second) {
    field.allow(fmt::format("{} {}", first, second));
    if (field && static_cast<bool>(field[first]) == static_cast<bool>(field[second]))
        field.fail(fmt::format("must have exactly one of {} and {}", first, second));
    return static_cast<bool>(field[second]);
}

struct PolicyForm {
    std::string_view policyField = "schedulingPolicy";
    std::string_view countField = "minCount";
    bool modeIsText = false; ///< As in v1alpha2.
    bool isOfJob = false;    ///< Which may leave out the policy, and the count.

    bool isComposite() const { return countField != "minCount"; }
    std::string fields() const {
        return fmt::format("schedulingPolicy schedulingConstraints disruptionMode priorityClassName priority{}{}",
                           modeIsText ? "" : " preemptionPolicy", isComposite() ? "" : " resourceClaims");
    }
};

api::GroupPolicy decodePolicy(const Field& field, const PolicyForm& form) {
    api::GroupPolicy policy;
    const Field choice = form.isOfJob ? field[form.policyField] : field[form.policyField].required();
    policy.gang = isSecondOf(choice, "basic", "gang");
    const Field count = choice["gang"].allow(form.countField)[form.countField];
    if (policy.gang) policy.minCount = (form.isOfJob ? count : count.required()).count(0, 1);

    field.underGate(api::Gate::TopologyAwareWorkloadScheduling, [&] {
        for (const Field& level : atMost(field["schedulingConstraints"].allow("topology")["topology"], 1).items())
            policy.topologyKey = labelKey(level.allow("key")["key"].required());
    });
    const Field mode = field["disruptionMode"];
    if (!form.modeIsText && mode.value().type() == Value::Type::String)
        mode.fail("is {single: {}} or {all: {}} in this version; only v1alpha2 has Pod and PodGroup");
    else
        policy.disruptedWhole = form.modeIsText ? mode.oneOf("Pod PodGroup", false) : isSecondOf(mode, "single", "all");
    policy.priorityClass = field["priorityClassName"].name();
    if (field["priority"]) policy.priority = field["priority"].count(0, std::numeric_limits<int>::min(), 1'000'000'000);
    if (!form.modeIsText)
        field.underGate(api::Gate::PodGroupPreemptionPolicy,
                        [&] { policy.mayPreempt = field["preemptionPolicy"].optional(decodeMayPreempt); });
    if (!form.isComposite())
        field.underGate(api::Gate::DRAWorkloadResourceClaims,
                        [&] { policy.claims = decodeClaimReferences(atMost(field["resourceClaims"], 4)); });
    return policy;
}

PolicyForm formOf(const Field& root, bool composite) {
    return {.countField = composite ? "minGroupCount" : "minCount",
            .modeIsText = root["apiVersion"].text().ends_with("/v1alpha2")};
}

/// Reads the templates of a Workload, and holds them to the API server's rules.
class TemplateReader {
public:
    TemplateReader(const Field& root, api::SchedulingWorkload& workload) : m_root(root), m_workload(workload) {}

    void read(const Field& parent, int depth) {
        for (const Field& leaf : atMost(parent["podGroupTemplates"], 8).items())
            add(leaf.allow("name " + formOf(m_root, false).fields()), formOf(m_root, false));
        for (const Field& composite : atMost(parent["compositePodGroupTemplates"], 8).items()) {
            m_isTree = true;
            add(composite.allow("name podGroupTemplates compositePodGroupTemplates " + formOf(m_root, true).fields()),
                formOf(m_root, true));
            if (composite["podGroupTemplates"].items().empty() &&
                composite["compositePodGroupTemplates"].items().empty())
                composite.fail("must have at least one child PodGroupTemplate or CompositePodGroupTemplate");
            else if (depth == kMostTemplateDepth)
                composite.fail(fmt::format("maximum template hierarchy depth is {}", kMostTemplateDepth));
            else
                read(composite, depth + 1);
        }
    }

    void add(const Field& field, const PolicyForm& form) {
        std::vector<api::SchedulingWorkload::Template>& templates = m_workload.templates;
        const Name name = dnsLabel(field["name"].required());
        if (std::ranges::count(templates, name, &api::SchedulingWorkload::Template::name) > 0)
            field["name"].fail("is used twice");
        const api::GroupPolicy& policy =
            templates
                .emplace_back(api::SchedulingWorkload::Template{name, decodePolicy(field, form), form.isComposite()})
                .policy;
        const api::GroupPolicy& first = templates.front().policy;
        if (!form.modeIsText && (policy.priority != first.priority || policy.priorityClass != first.priorityClass))
            field.fail(m_isTree
                           ? "all priority and priorityClassName values must be identical, detected multiple values"
                           : "detected multiple priority configurations");
    }

private:
    const Field& m_root;
    api::SchedulingWorkload& m_workload;
    bool m_isTree = false;
};

MadeObject decodeGroup(const Field& root, bool composite) {
    auto group = std::make_shared<api::PodGroup>();
    const PolicyForm form = formOf(root, composite);
    const Field spec = root["spec"].required().allow(
        form.fields() + (form.modeIsText ? " podGroupTemplateRef" : " workloadRef parentCompositePodGroupName"));
    group->composite = composite;
    group->policy = decodePolicy(spec, form);
    spec.underGate(api::Gate::CompositePodGroup,
                   [&] { group->parent = subdomain(spec["parentCompositePodGroupName"]); });
    if (const Field link =
            spec["podGroupTemplateRef"].allow("workload")["workload"].allow("workloadName podGroupTemplateName")) {
        group->workload = link["workloadName"].required().name();
        group->templateName = link["podGroupTemplateName"].required().name();
    } else if (const Field reference = spec["workloadRef"].allow("workloadName templateName")) {
        group->workload = reference["workloadName"].required().name();
        group->templateName = reference["templateName"].required().name();
    } else if (composite || !group->parent.empty()) {
        spec["workloadRef"].warn("the API server would require it of a group in a tree");
    }
    group->generatedClaims = decodeGeneratedClaims(root["status"]["resourceClaimStatuses"]);
    for (const Field& condition : root["status"]["conditions"].items())
        group->recordedScheduled |=
            condition["type"].text().ends_with("Scheduled") && condition["status"].text() == "True";
    return group;
}

void warnOfArticleForm(const Field& root) {
    root["apiVersion"].warn(
        "no Kubernetes release has workload.k8s.io, and a real cluster would reject this. It is read as an Indexed Job "
        "with a scheduling.k8s.io PodGroup; stowctl convert writes those");
}

} // namespace

api::GroupPolicy decodeJobScheduling(const Field& field, int parallelism) {
    field.allow("schedulingPolicy schedulingConstraints disruptionMode resourceClaims");
    api::GroupPolicy policy = decodePolicy(field, {.isOfJob = true});
    if (policy.minCount > parallelism && parallelism > 0)
        field["schedulingPolicy"]["gang"]["minCount"].fail(
            fmt::format("must not be greater than parallelism ({})", parallelism));
    if (policy.disruptedWhole && !policy.gang)
        field["disruptionMode"].fail("the disruptionMode `all` is not supported with the Basic scheduling policy");
    return policy;
}

MadeObject decodePodGroup(const Field& root) {
    return decodeGroup(root, false);
}

MadeObject decodeCompositePodGroup(const Field& root) {
    return decodeGroup(root, true);
}

MadeObject decodeSchedulingWorkload(const Field& root) {
    auto workload = std::make_shared<api::SchedulingWorkload>();
    const Field spec =
        root["spec"].required().allow("controllerRef podGroups podGroupTemplates compositePodGroupTemplates");
    if (spec["podGroupTemplates"] && spec["compositePodGroupTemplates"])
        spec.underGate(api::Gate::CompositePodGroup,
                       [&] { spec.fail("may have podGroupTemplates or compositePodGroupTemplates, not both"); });
    TemplateReader reader(root, *workload);
    for (const Field& group : atMost(spec["podGroups"], 8).items())
        reader.add(group.allow("name policy"), {.policyField = "policy"});
    reader.read(spec, 1);
    if (workload->templates.empty()) spec.fail("must have at least one template");
    const auto hasNoTrees = [](const api::Release& release) { return !release.has(api::Gate::CompositePodGroup); };
    if (spec["compositePodGroupTemplates"] && !spec["podGroupTemplates"])
        spec.faultsOnlyIf(hasNoTrees,
                          [&] { spec["compositePodGroupTemplates"].fail("needs the feature gate CompositePodGroup"); });
    return workload;
}

MadeObject decodeCoschedulingGroup(const Field& root) {
    auto group = std::make_shared<api::PodGroup>();
    const Field spec = root["spec"].allow("minMember minResources scheduleTimeoutSeconds");
    group->policy = {.gang = true, .minCount = std::max(1, spec["minMember"].count(1))};
    group->minResources = decodeResources(spec["minResources"]);
    group->timeout = spec["scheduleTimeoutSeconds"].seconds();
    return group;
}

MadeObject decodeArticleWorkload(const Field& root) {
    warnOfArticleForm(root);
    auto workload = std::make_shared<api::ArticleWorkload>();
    workload->pod = decodePodTemplate(root["spec"].required().allow("podTemplate")["podTemplate"]);
    return workload;
}

MadeObject decodeArticleGroup(const Field& root) {
    warnOfArticleForm(root);
    auto group = std::make_shared<api::ArticleGroup>();
    const Field spec = root["spec"].required().allow("workloadRef replicas minCount schedulingPolicy");
    spec["schedulingPolicy"].oneOf("AllOrNothing", 0);
    group->workload = spec["workloadRef"].allow("name")["name"].required().name();
    group->replicas = spec["replicas"].count(spec["minCount"].count(1, 1, kMostReplicas), 1, kMostReplicas);
    group->policy = {.gang = true, .minCount = spec["minCount"].count(group->replicas, 1)};
    return group;
}

} // namespace stowage::manifest
