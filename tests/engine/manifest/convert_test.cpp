#include "engine/manifest/convert/convert.hpp"

#include "tests/support/catch.hpp"

using namespace stowage;
using namespace stowage::manifest;

namespace {

std::string object(std::string_view apiVersion, std::string_view kind, std::string_view name, std::string_view spec) {
    return fmt::format("---\napiVersion: {}\nkind: {}\nmetadata: {{name: {}}}\nspec: {{{}}}\n", apiVersion, kind, name,
                       spec);
}

std::string gang(std::string_view version, std::string_view kind, std::string_view name, std::string_view spec) {
    return object(fmt::format("scheduling.k8s.io/{}", version), kind, name, spec);
}

std::string pod(const std::string& fields) {
    return object("v1", "Pod", "p", "containers: [{name: c}], " + fields);
}

std::vector<Value> treesOf(const Document& document) {
    std::vector<Value> trees;
    for (const ManifestPtr& manifest : document.manifests()) trees.push_back(manifest->tree());
    return trees;
}

Read<Converted> convertText(const std::string& text, int minor) {
    return convert(readText(text, "in.yaml").value(), minor);
}

const std::string kPair = "schedulingPolicy: {gang: {minCount: 2}}";

} // namespace

TEST_CASE("Objects are rewritten for the chosen release", "[convert]") {
    struct Case {
        const char* name;
        int minor;
        std::string from;
        std::string to;
        std::size_t losses = 0;
    };
    const std::string old = gang(
        "v1alpha2", "PodGroup", "g",
        kPair +
            ", disruptionMode: PodGroup, podGroupTemplateRef: {workload: {workloadName: w, podGroupTemplateName: t}}");
    const std::string recent = kPair + ", disruptionMode: {all: {}}, workloadRef: {workloadName: w, templateName: t}";
    const Case cases[] = {
        {"1.36 to 1.37", 37, old, gang("v1beta1", "PodGroup", "g", recent)},
        {"1.37 to 1.36", 36, gang("v1alpha3", "PodGroup", "g", recent + ", preemptionPolicy: Never"), old, 1},
        {"a replica key becomes a PodGroup with its pods' priority", 37,
         gang("v1alpha1", "Workload", "w", "podGroups: [{name: t, policy: {gang: {minCount: 2}}}]") +
             pod("priorityClassName: high, workloadRef: {name: w, podGroup: t, podGroupReplicaKey: a}"),
         gang("v1beta1", "Workload", "w", "podGroupTemplates: [{name: t, " + kPair + "}]") +
             gang("v1beta1", "PodGroup", "w-t-a",
                  kPair + ", priorityClassName: high, workloadRef: {workloadName: w, templateName: t}") +
             pod("priorityClassName: high, schedulingGroup: {podGroupName: w-t-a}")},
        {"a PodGroup becomes a Workload", 35,
         gang("v1beta1", "PodGroup", "g", kPair) + pod("schedulingGroup: {podGroupName: g}"),
         gang("v1alpha1", "Workload", "g", "podGroups: [{name: pods, policy: {gang: {minCount: 2}}}]") +
             pod("workloadRef: {name: g, podGroup: pods}")},
        {"the article form", 36,
         object("workload.k8s.io/v1alpha1", "Workload", "w", "podTemplate: {spec: {containers: [{name: c}]}}") +
             object("workload.k8s.io/v1alpha1", "PodGroup", "g", "workloadRef: {name: w}, replicas: 3, minCount: 2"),
         gang("v1alpha2", "PodGroup", "g", kPair) +
             object("batch/v1", "Job", "g",
                    "completionMode: Indexed, parallelism: 3, completions: 3, template: {spec: {containers: [{name: "
                    "c}], restartPolicy: Never, schedulingGroup: {podGroupName: g}}}")},
        {"a flat request", 34,
         object("resource.k8s.io/v1beta1", "ResourceClaim", "c",
                "devices: {requests: [{name: r, deviceClassName: d, count: 2}]}"),
         object("resource.k8s.io/v1", "ResourceClaim", "c",
                "devices: {requests: [{name: r, exactly: {deviceClassName: d, count: 2}}]}")},
    };
    for (const Case& c : cases) {
        CAPTURE(c.name);
        const Converted converted = convertText(c.from, c.minor).value();
        CAPTURE(converted.document.toYaml());
        CHECK((treesOf(converted.document) == treesOf(readText(c.to, "out.yaml").value())));
        CHECK(converted.losses.size() == c.losses);
    }
}

TEST_CASE("What needs no change keeps its text", "[convert]") {
    const std::string text = "# Mine.\napiVersion: v1\nkind: Namespace\nmetadata: {name:   ml}  # Ours.\n";
    CHECK(convertText(text, 35).value().document.toYaml() == text);
}

TEST_CASE("What a release cannot express is refused", "[convert]") {
    const std::tuple<int, std::string, const char*> cases[] = {
        {34, gang("v1beta1", "PodGroup", "g", kPair), "1.34 has no gangs"},
        {34, pod("schedulingGroup: {podGroupName: g}"), "1.34 has no gangs"},
        {35, gang("v1beta1", "PodGroup", "g", kPair + ", schedulingConstraints: {topology: [{key: k}]}"),
         "no schedulingConstraints"},
        {36, gang("v1alpha3", "CompositePodGroup", "g", "schedulingPolicy: {basic: {}}"), "no CompositePodGroup"},
        {37, object("workload.k8s.io/v1alpha1", "PodGroup", "g", "workloadRef: {name: w}"), "not in the input"},
    };
    for (const auto& [minor, text, why] : cases) {
        CAPTURE(text);
        const Read<Converted> converted = convertText(text, minor);
        REQUIRE_FALSE(converted.has_value());
        CHECK_THAT(converted.error().front().message, test::mentions(why));
    }
}
