#pragma once

#include "engine/api/object.hpp"
#include "engine/manifest/syntax/value.hpp"

#include <functional>
#include <map>

namespace stowage::manifest {

using Objects = std::vector<Value>;

/// What the rewriting of one object needs to know of the others.
struct CrossReferences {
    /// A gang that pods name by a `workloadRef`, and that needs a PodGroup from 1.36 on.
    struct Replica {
        std::string workload;
        std::string podGroup;
    };

    std::map<api::NamespacedName, Replica> replicas;
    std::map<api::NamespacedName, std::string> priorityClasses; ///< Of each group's pods.
    std::map<api::NamespacedName, Value> firstPolicies;         ///< Of each PodGroup, before the timeline updates it.
    std::map<api::NamespacedName, Value> articleWorkloads;
    std::map<api::NamespacedName, Value> articleGroups;

    void note(Value& object);
};

/// One run of the converter.
struct Conversion {
    int minor = 0;
    CrossReferences relations;
    SourceLocation location; ///< Of the object in hand.
    std::string object;
    Notices faults;
    Notices losses;

    void refuse(std::string_view what);
    void lose(std::string_view what);
};

Name groupOf(const Value& object);
/// Something of that name in the object's namespace.
api::NamespacedName beside(const Value& object, std::string_view name);
api::NamespacedName identityOf(const Value& object);
/// An object that lives where, and from when, `model` does.
Value makeBeside(const Value& model, std::string_view apiVersion, std::string_view kind, std::string_view name,
                 Value spec);
/// Moves a member to a new key in the same place.
void renameMember(Value& map, std::string_view from, std::string_view to);
void forEachPodSpec(Value& tree, const std::function<void(Value&)>& visit);
/// The name of the PodGroup that a pod spec's link stands for, in either form; empty with no link.
std::string linkedGroup(const Value& podSpec);

void convertDeviceObject(Value& object, int minor);
/// These two give objects in 1.37's form, or the object as it was.
Objects expandArticleForm(Value object, Conversion& conversion);
Objects expandJobScheduling(Value object, Conversion& conversion);
/// Workloads, PodGroups and pods' links to them, from any version to the chosen one.
Objects convertGangObject(Value object, Conversion& conversion);

} // namespace stowage::manifest
