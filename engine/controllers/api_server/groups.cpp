#include "engine/controllers/api_server/groups.hpp"

#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/api_server/admission.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using api::Gate;
using cluster::GroupId;
using Kind = cluster::Group::Kind;

Kind kindOf(const api::PodGroup& object) {
    return object.key.group == "scheduling.x-k8s.io" ? Kind::Coscheduling
           : object.composite                        ? Kind::Composite
                                                     : Kind::Pods;
}

/// As the API server stores it: with its priority filled in, and without the fields whose gates are off.
std::shared_ptr<const api::PodGroup> admit(World& world, const api::PodGroup& written) {
    const api::Release& release = world.cluster.release();
    auto group = std::make_shared<api::PodGroup>(written);
    api::GroupPolicy& policy = group->policy;
    if (!release.has(Gate::TopologyAwareWorkloadScheduling)) policy.topologyKey = {};
    if (!release.has(Gate::CompositePodGroup)) group->parent = {};
    if (!release.preemptsForGroups()) policy.disruptedWhole = false;

    const std::optional<Priority> priority = priorityOf(world.cluster, policy.priorityClass);
    if (!priority && !policy.priority) {
        world.notice(written.notice(
            Severity::Warning,
            fmt::format("the API server refuses it: no PriorityClass with name {} was found", policy.priorityClass)));
        return nullptr;
    }
    if (!policy.priority) policy.priority = priority->value;
    if (!policy.mayPreempt) policy.mayPreempt = !priority || priority->mayPreempt;
    if (!release.has(Gate::PodGroupPreemptionPolicy)) policy.mayPreempt.reset();
    return group;
}

/// 1.36 checks that the template which a PodGroup names is there.
bool lacksItsTemplate(World& world, const api::PodGroup& group) {
    if (world.cluster.release().minor() != 36 || group.workload.empty() || group.createdAt != 0 ||
        !group.apiVersion.view().ends_with("/v1alpha2"))
        return false;
    const auto* workload = world.cluster.objects().find<api::SchedulingWorkload>(group.key.ns, group.workload);
    if (workload &&
        std::ranges::count(workload->templates, group.templateName, &api::SchedulingWorkload::Template::name) > 0)
        return false;
    world.notice(group.notice(Severity::Warning,
                              fmt::format("the API server refuses it: there is no Workload {} with a template {}",
                                          group.workload, group.templateName)));
    return true;
}

void linkToParent(World& world, GroupId id, const api::PodGroup& object) {
    if (object.parent.empty() || world.cluster[id].parent) return;
    const GroupId parent = world.cluster.group(Kind::Composite, {object.key.ns, object.parent});
    if (rootOf(world.cluster, parent) == id)
        return world.notice(
            object.notice(Severity::Warning, "its parents lead back to itself, so it is taken to have none"));
    world.cluster.edit(id).parent = parent;
    world.cluster.edit(parent).children.push_back(id);
}

void setObject(World& world, GroupId id, std::shared_ptr<const api::PodGroup> object) {
    if (object) linkToParent(world, id, *object);
    cluster::Group& group = world.cluster.edit(id);
    if (object && object->recordedScheduled) group.scheduled = {true, Name("Scheduled")};
    if (!object) group.scheduled.reset();
    if (!group.object) group.createdAt = world.now;
    group.object = std::move(object);
    group.deleting = false;
    world.cluster.touch();
    world.changes.push_back({.type = Change::Type::GroupChanged, .group = id});
}

void followTemplate(World& world, GroupId id) {
    const cluster::Group& group = world.cluster[id];
    const auto* workload = world.cluster.objects().find<api::SchedulingWorkload>(group.ns, group.link.workload);
    std::shared_ptr<const api::PodGroup> object;
    for (const auto& [name, policy] :
         workload ? workload->templates : std::vector<api::SchedulingWorkload::Template>()) {
        if (name != group.link.podGroup) continue;
        const auto made = api::makeObject<api::PodGroup>(workload->apiVersion.view(), "PodGroup", group.ns, group.name);
        made->location = workload->location;
        made->policy = policy;
        object = admit(world, *made);
    }
    setObject(world, id, std::move(object));
}

void followTemplates(World& world, const api::Object& workload) {
    for (const cluster::Group& group : world.cluster.groups())
        if (group.kind == Kind::FromTemplate && group.ns == workload.key.ns && group.link.workload == workload.key.name)
            followTemplate(world, group.id);
}

bool runsCoscheduling(const cluster::Cluster& cluster, Name scheduler) {
    return std::ranges::any_of(
        cluster.objects().all<api::SchedulerConfiguration>(), [scheduler](const auto* configuration) {
            return std::ranges::any_of(configuration->profiles, [scheduler](const api::SchedulerProfile& profile) {
                return profile.schedulerName == scheduler && profile.enabled[api::Plugin::Coscheduling];
            });
        });
}

GroupId groupNamedBy(World& world, const cluster::Pod& pod) {
    static const Name kCoschedulingLabel("scheduling.x-k8s.io/pod-group");
    if (const Name name = pod.labels.valueOf(kCoschedulingLabel); !name.empty()) {
        if (runsCoscheduling(world.cluster, pod.shape->schedulerName))
            return world.cluster.group(Kind::Coscheduling, {pod.ns, name});
        world.noticeAbout(pod, Severity::Warning,
                          fmt::format("it names a Coscheduling PodGroup, but no KubeSchedulerConfiguration enables "
                                      "Coscheduling for {}, so it is no gang",
                                      pod.shape->schedulerName));
    }
    const api::GroupLink& link = pod.spec->group;
    if (link.podGroup.empty() || !world.cluster.release().has(Gate::GenericWorkload)) return {};
    if (link.workload.empty()) return world.cluster.group(Kind::Pods, {pod.ns, link.podGroup});

    const Name name(
        fmt::format("{}-{}{}{}", link.workload, link.podGroup, link.replicaKey.empty() ? "" : "-", link.replicaKey));
    const GroupId id = world.cluster.group(Kind::FromTemplate, {pod.ns, name});
    if (std::exchange(world.cluster.edit(id).link, link).workload.empty()) followTemplate(world, id);
    return id;
}

} // namespace

void applyGroupObject(World& world, const api::ObjectPtr& object) {
    if (api::as<api::SchedulingWorkload>(object)) return followTemplates(world, *object);
    const auto written = api::as<api::PodGroup>(object);
    if (!written) return;
    const Kind kind = kindOf(*written);
    if (kind != Kind::Coscheduling &&
        !world.cluster.release().has(kind == Kind::Composite ? Gate::CompositePodGroup : Gate::GenericWorkload))
        return;
    const GroupId id = world.cluster.group(kind, written->namespacedName());
    if (const auto former = world.cluster[id].object; former && kind != Kind::Coscheduling &&
                                                      former->policy.minCount != written->policy.minCount &&
                                                      (world.cluster.release().minor() < 37 || kind == Kind::Composite))
        return world.notice(written->notice(
            Severity::Warning,
            "the API server refuses this update: only a PodGroup's minCount can change, and only from 1.37"));
    if (lacksItsTemplate(world, *written)) return;
    if (auto admitted = admit(world, *written)) setObject(world, id, std::move(admitted));
}

bool deleteGroup(World& world, const api::ObjectKey& key, bool anyGroup) {
    for (const Kind kind : {Kind::Pods, Kind::Composite, Kind::Coscheduling}) {
        const GroupId id = world.cluster.findGroup(kind, {key.ns, key.name});
        const auto object = id ? world.cluster[id].object : nullptr;
        if (!object || object->key.kind != key.kind || (!anyGroup && object->key.group != key.group)) continue;
        world.record(cluster::EventType::ObjectDeleted, object->key, "Deleted");
        world.cluster.edit(id).deleting = true;
        if (world.cluster[id].members.empty() || kind != Kind::Pods) setObject(world, id, nullptr);
        return true;
    }
    return false;
}

void joinGroup(World& world, cluster::Pod& pod) {
    pod.group = groupNamedBy(world, pod);
    if (!pod.group) return;
    world.cluster.edit(pod.group).members.push_back(pod.id);
    // Its peers may have been held for want of it.
    world.cluster.touch();
}

void leaveGroup(World& world, const cluster::Pod& pod) {
    if (!pod.group) return;
    cluster::Group& group = world.cluster.edit(pod.group);
    group.members.erase(std::ranges::lower_bound(group.members, pod.id));
    world.cluster.touch();
    if (group.deleting && group.members.empty()) setObject(world, pod.group, nullptr);
}

} // namespace stowage::controllers
