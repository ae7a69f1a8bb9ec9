#include "engine/manifest/convert/conversion.hpp"

#include "engine/api/names.hpp"

namespace stowage::manifest {

void CrossReferences::note(Value& object) {
    if (groupOf(object) == "workload.k8s.io")
        (object["kind"].text() == "Workload" ? articleWorkloads : articleGroups)[identityOf(object)] = object;
    else if (groupOf(object) == "scheduling.k8s.io" && object["kind"].text() == "PodGroup")
        firstPolicies.emplace(identityOf(object), object["spec"]["schedulingPolicy"]);
    forEachPodSpec(object, [&](const Value& spec) {
        const api::NamespacedName group = beside(object, linkedGroup(spec));
        if (group.name.empty()) return;
        priorityClasses.emplace(group, spec["priorityClassName"].text());
        if (const Value& link = spec["workloadRef"]; link.isMap())
            replicas.emplace(group, Replica{link["name"].text(), link["podGroup"].text()});
    });
}

void Conversion::refuse(std::string_view what) {
    faults.push_back({Severity::Error, location, object, fmt::format("Kubernetes 1.{} {}", minor, what)});
}

void Conversion::lose(std::string_view what) {
    losses.push_back({Severity::Warning, location, object, fmt::format("Kubernetes 1.{} {}", minor, what)});
}

Name groupOf(const Value& object) {
    return api::groupOf(object["apiVersion"].text());
}

api::NamespacedName beside(const Value& object, std::string_view name) {
    const Name ns(object["metadata"]["namespace"].text());
    return {ns.empty() ? api::names::kDefaultNamespace : ns, Name(name)};
}

api::NamespacedName identityOf(const Value& object) {
    return beside(object, object["metadata"]["name"].text());
}

Value makeBeside(const Value& model, std::string_view apiVersion, std::string_view kind, std::string_view name,
                 Value spec) {
    Value metadata = Value::map({{"name", Value::string(name)}});
    if (const Value& ns = model["metadata"]["namespace"]; !ns.isNull()) metadata.set("namespace", ns);
    if (const Value& time = model["metadata"]["annotations"]["stowage/submit-at"]; !time.isNull())
        metadata.member("annotations").set("stowage/submit-at", time);
    return Value::map({{"apiVersion", Value::string(apiVersion)},
                       {"kind", Value::string(kind)},
                       {"metadata", std::move(metadata)},
                       {"spec", std::move(spec)}});
}

void renameMember(Value& map, std::string_view from, std::string_view to) {
    if (!map.find(from)) return;
    Value renamed = Value::map();
    for (Value& member : map.children()) {
        const std::string key = member.key() == from ? std::string(to) : member.key();
        renamed.set(key, std::move(member));
    }
    map.children() = std::move(renamed.children());
}

void forEachPodSpec(Value& tree, const std::function<void(Value&)>& visit) {
    if (tree["containers"].isList()) return visit(tree);
    for (Value& child : tree.children()) forEachPodSpec(child, visit);
}

std::string linkedGroup(const Value& podSpec) {
    const Value& link = podSpec["workloadRef"];
    if (!link.isMap()) return podSpec["schedulingGroup"]["podGroupName"].text();
    const std::string& key = link["podGroupReplicaKey"].text();
    return fmt::format("{}-{}{}{}", link["name"].text(), link["podGroup"].text(), key.empty() ? "" : "-", key);
}

} // namespace stowage::manifest
