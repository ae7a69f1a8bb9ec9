#include "engine/api/release.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/convert/conversion.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

/// In 1.35 a PodGroup becomes a Workload of its name, with one group that is called this.
constexpr std::string_view kSoleGroup = "pods";

void convertLink(Value& podSpec, Conversion& conversion) {
    const Value group = Value::string(linkedGroup(podSpec));
    if (group.text().empty()) return;
    if (conversion.minor == 34) {
        conversion.refuse("has no gangs for a pod to join; they came in 1.35");
    } else if (conversion.minor == 35 && !podSpec["workloadRef"].isMap()) {
        renameMember(podSpec, "schedulingGroup", "workloadRef");
        podSpec.set("workloadRef", Value::map({{"name", group}, {"podGroup", Value::string(kSoleGroup)}}));
    } else if (conversion.minor > 35 && podSpec["workloadRef"].isMap()) {
        renameMember(podSpec, "workloadRef", "schedulingGroup");
        podSpec.set("schedulingGroup", Value::map({{"podGroupName", group}}));
    }
}

void drop(Value& policy, std::string_view field, Conversion& conversion) {
    if (!policy[field].isNull()) conversion.lose(fmt::format("has no {} for a group; it is left out", field));
    policy.erase(field);
}

/// The fields that a PodGroup's spec and a template share, for 1.36 and 1.37.
void convertPolicy(Value& policy, Conversion& conversion) {
    const Value mode = policy["disruptionMode"];
    if (conversion.minor >= 37 && mode.type() == Value::Type::String)
        policy.set("disruptionMode", Value::map({{mode.text() == "PodGroup" ? "all" : "single", Value::map()}}));
    if (conversion.minor >= 37) return;
    if (mode.isMap()) policy.set("disruptionMode", Value::string(mode["all"].isMap() ? "PodGroup" : "Pod"));
    drop(policy, "preemptionPolicy", conversion);
}

void convertTemplateLink(Value& spec, int minor) {
    const auto [from, to] =
        minor >= 37 ? std::pair("podGroupTemplateRef", "workloadRef") : std::pair("workloadRef", "podGroupTemplateRef");
    if (!spec[from].isMap()) return;
    Value link = minor >= 37 ? spec[from]["workload"] : spec[from];
    if (minor >= 37)
        renameMember(link, "podGroupTemplateName", "templateName");
    else
        renameMember(link, "templateName", "podGroupTemplateName");
    renameMember(spec, from, to);
    spec.set(to, minor >= 37 ? link : Value::map({{"workload", link}}));
}

void convertConditions(Value& group, int minor) {
    if (!group["status"]["conditions"].isList()) return;
    for (Value& condition : group.member("status").member("conditions").children())
        if (isOneOf(condition["type"].text(), "PodGroupScheduled PodGroupInitiallyScheduled"))
            condition.set("type", Value::string(minor >= 37 ? "PodGroupInitiallyScheduled" : "PodGroupScheduled"));
}

Value asWorkload(Value group, Conversion& conversion) {
    Value spec = group["spec"];
    for (const char* field : {"schedulingConstraints", "resourceClaims"})
        if (!spec[field].children().empty())
            conversion.refuse(fmt::format("has no {} for a group; that came in 1.36", field));
    for (const char* field : {"disruptionMode", "priorityClassName", "priority", "preemptionPolicy"})
        drop(spec, field, conversion);
    const Value sole = Value::map({{"name", Value::string(kSoleGroup)}, {"policy", spec["schedulingPolicy"]}});
    group.set("kind", Value::string("Workload"));
    group.set("spec", Value::map({{"podGroups", Value::list({sole})}}));
    group.erase("status");
    return group;
}

Value convertGroup(Value group, Conversion& conversion) {
    group.set("apiVersion", Value::string(api::groupApiVersion(conversion.minor)));
    if (const auto first = conversion.relations.firstPolicies.find(identityOf(group));
        conversion.minor < 37 && first != conversion.relations.firstPolicies.end() &&
        first->second != group["spec"]["schedulingPolicy"])
        conversion.lose("does not let a group's minCount change, so this update has no effect");
    if (conversion.minor == 35) return asWorkload(std::move(group), conversion);
    convertConditions(group, conversion.minor);
    const auto ofPods = conversion.relations.priorityClasses.find(identityOf(group));
    Value& spec = group.member("spec");
    convertPolicy(spec, conversion);
    convertTemplateLink(spec, conversion.minor);
    // 1.37 turns away members whose priority is not the group's.
    if (conversion.minor >= 37 && spec["priorityClassName"].isNull() &&
        ofPods != conversion.relations.priorityClasses.end() && !ofPods->second.empty()) {
        spec.set("priorityClassName", Value::string(ofPods->second));
        spec.erase("priority");
    }
    return group;
}

/// In 1.35 each gang that pods name exists by itself. Later it needs a PodGroup.
Objects groupsOf(const Value& workload, Conversion& conversion) {
    Objects groups;
    for (const auto& [name, replica] : conversion.relations.replicas) {
        if (api::NamespacedName{name.ns, Name(replica.workload)} != identityOf(workload)) continue;
        for (const Value& entry : workload["spec"]["podGroups"].children()) {
            if (entry["name"].text() != replica.podGroup) continue;
            const Value link =
                Value::map({{"workloadName", Value::string(replica.workload)}, {"templateName", entry["name"]}});
            const Value spec = Value::map({{"workloadRef", link}, {"schedulingPolicy", entry["policy"]}});
            groups.push_back(convertGroup(makeBeside(workload, {}, "PodGroup", name.name.view(), spec), conversion));
        }
    }
    return groups;
}

Objects convertWorkload(Value workload, Conversion& conversion) {
    if (conversion.minor == 35) {
        conversion.lose("has no templates for PodGroups; this is left out, and each PodGroup becomes a Workload");
        return {};
    }
    Objects objects = groupsOf(workload, conversion);
    if (objects.empty() && workload["spec"].find("podGroups"))
        conversion.lose("needs a PodGroup for each gang; none is made, since no pod in the input names this Workload");
    workload.set("apiVersion", Value::string(api::groupApiVersion(conversion.minor)));
    Value& spec = workload.member("spec");
    renameMember(spec, "podGroups", "podGroupTemplates");
    for (Value& entry : spec.member("podGroupTemplates").children()) {
        renameMember(entry, "policy", "schedulingPolicy");
        convertPolicy(entry, conversion);
    }
    objects.insert(objects.begin(), std::move(workload));
    return objects;
}

bool isPartOfTree(const Value& object) {
    return object["kind"].text() == "CompositePodGroup" ||
           !object["spec"]["compositePodGroupTemplates"].children().empty() ||
           !object["spec"]["parentCompositePodGroupName"].text().empty();
}

} // namespace

Objects convertGangObject(Value object, Conversion& conversion) {
    const std::string kind = object["kind"].text(), version = object["apiVersion"].text();
    if (groupOf(object) != "scheduling.k8s.io" || !isOneOf(kind, "Workload PodGroup CompositePodGroup")) {
        forEachPodSpec(object, [&](Value& spec) { convertLink(spec, conversion); });
        return {std::move(object)};
    }
    if (conversion.minor == 34) {
        conversion.refuse("has no gangs; they came in 1.35");
    } else if (conversion.minor < 37 && isPartOfTree(object)) {
        conversion.refuse("has no CompositePodGroup; trees of groups came in 1.37");
    } else if (kind == "CompositePodGroup") {
        object.set("apiVersion", Value::string("scheduling.k8s.io/v1alpha3"));
    } else if (version != api::groupApiVersion(conversion.minor) &&
               !(conversion.minor >= 37 && version.ends_with("/v1alpha3"))) {
        return kind == "Workload" ? convertWorkload(std::move(object), conversion)
                                  : Objects{convertGroup(std::move(object), conversion)};
    }
    return {std::move(object)};
}

} // namespace stowage::manifest
