#include "engine/controllers/workloads/operator_gangs.hpp"

#include "engine/api/kai.hpp"
#include "engine/api/names.hpp"
#include "engine/api/pod_requests.hpp"
#include "engine/api/volcano.hpp"
#include "engine/api/volcano_config.hpp"
#include "engine/controllers/api_server/groups.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using GangApi = api::OperatorGang::Api;

const Name kCoschedulingLink("scheduling.x-k8s.io/pod-group");

bool namesItsOwnGroup(const api::PodSet& set) {
    return set.pod.annotations.find(api::kVolcanoGroupAnnotation) || set.pod.labels.find(kCoschedulingLink) ||
           !set.pod.spec->group.podGroup.empty();
}

bool isGroupedByItsScheduler(const api::PodSet& set) {
    return api::kai::isItsName(set.pod.spec->schedulerName);
}

bool hasVolcano(const cluster::Cluster& cluster) {
    return !cluster.objects().inAnyNamespace<api::VolcanoConfig>().empty() ||
           !cluster.objects().all<api::VolcanoQueue>().empty();
}

/// The pods' scheduler tells best what the operator was set up for, and next what the cluster runs.
GangLink chooseGangApi(const cluster::Cluster& cluster, const api::OperatorGang& gang, const api::PodSets& members) {
    const std::vector<Name> profiles = coschedulers(cluster);
    const GangLink volcano{GangApi::Volcano, {}, api::names::kVolcanoScheduler};
    const GangLink coscheduling{GangApi::Coscheduling, {}, profiles.empty() ? Name() : profiles.front()};
    bool hasOtherScheduler = false;
    for (const api::PodSet& set : members) {
        const Name scheduler = set.pod.spec->schedulerName;
        hasOtherScheduler |= scheduler != api::names::kDefaultScheduler;
        if (gang.api != GangApi::Unstated || scheduler == api::names::kDefaultScheduler) continue;
        if (scheduler == volcano.scheduler) return volcano;
        if (std::ranges::count(profiles, scheduler) > 0) return {GangApi::Coscheduling, {}, scheduler};
    }
    if (gang.api != GangApi::Unstated)
        return gang.api == GangApi::Volcano        ? volcano
               : gang.api == GangApi::Coscheduling ? coscheduling
                                                   : GangLink{gang.api};
    if (!gang.isAskedFor || hasOtherScheduler) return {};
    if (gang.mayBeNative && cluster.release().minor() >= 36 && cluster.release().has(api::Gate::GenericWorkload))
        return {GangApi::Native};
    return !gang.queue.empty() || hasVolcano(cluster) ? volcano : profiles.empty() ? GangLink() : coscheduling;
}

/// Null if there is none.
api::ObjectPtr existingGroup(const Client& client, const GangLink& link) {
    const Name ns = client.self().object->key.ns;
    if (link.api == GangApi::Volcano)
        return client.cluster().objects().find(api::keyOf("scheduling.volcano.sh", "PodGroup", ns, link.group), false);
    using Kind = cluster::Group::Kind;
    const cluster::GroupId id =
        client.cluster().findGroup(link.api == GangApi::Native ? Kind::Pods : Kind::Coscheduling, {ns, link.group});
    return id ? client.cluster()[id].object : nullptr;
}

int minMemberOf(const api::ObjectPtr& group) {
    const auto volcano = api::as<api::VolcanoPodGroup>(group);
    return volcano ? volcano->minMember : api::as<api::PodGroup>(group)->policy.minCount;
}

api::ResourceList reservationOf(const api::OperatorGang& gang, GangApi api, const api::PodSets& members,
                                int minMember) {
    if (gang.minResources) return *gang.minResources;
    api::ResourceList total;
    for (const api::PodSet& set : members) {
        const int pods = gang.reservesForAll ? set.count : std::min(set.count, minMember);
        minMember -= pods;
        const api::ResourceList requests = api::podRequests(*set.pod.spec);
        if (api == GangApi::Volcano) addMinResources(total, requests, *set.pod.spec, pods);
        for (const auto& [resource, amount] : api == GangApi::Volcano ? api::ResourceList() : requests)
            total[resource] += Quantity::fromNanos(amount.nanos() * pods, amount.format());
    }
    return total;
}

std::shared_ptr<api::Object> makeOperatorsGroup(const Client& client, const api::OperatorGang& gang,
                                                const GangLink& link, const api::PodSets& members, int minMember) {
    const api::Object& owner = *client.self().object;
    if (link.api == GangApi::Volcano) {
        const auto group = api::makeObject<api::VolcanoPodGroup>("scheduling.volcano.sh/v1beta1", "PodGroup",
                                                                 owner.key.ns, link.group);
        const Name queue = gang.queue.empty() ? owner.annotations.valueOf(api::kVolcanoQueueAnnotation) : gang.queue;
        group->annotations = owner.annotations;
        group->minMember = minMember;
        group->minResources = reservationOf(gang, link.api, members, minMember);
        if (!queue.empty()) group->queue = queue;
        group->priorityClass = gang.priorityClass;
        group->topology = gang.topology;
        return group;
    }
    const bool isNative = link.api == GangApi::Native;
    const auto group = api::makeObject<api::PodGroup>(
        isNative ? api::groupApiVersion(client.cluster().release().minor()) : "scheduling.x-k8s.io/v1alpha1",
        "PodGroup", owner.key.ns, link.group);
    group->policy = {.gang = true, .minCount = minMember};
    if (isNative) group->policy.priorityClass = members.front().pod.spec->priorityClass;
    if (!isNative) group->minResources = reservationOf(gang, link.api, members, minMember);
    group->timeout = gang.timeout;
    return group;
}

} // namespace

api::PodTemplate GangLink::joined(api::PodTemplate pod, Name task) const {
    if (api == GangApi::Volcano)
        pod.annotations.setAll({{api::kVolcanoGroupAnnotation, group}, {api::kVolcanoTaskLabel, task}});
    if (api == GangApi::Coscheduling) pod.labels.set(kCoschedulingLink, group);
    if (api != GangApi::Native && (scheduler.empty() || scheduler == pod.spec->schedulerName)) return pod;
    const auto spec = std::make_shared<api::PodSpec>(*pod.spec);
    if (api == GangApi::Native) spec->group = {group};
    if (!scheduler.empty()) spec->schedulerName = scheduler;
    pod.spec = spec;
    return pod;
}

GangLink provideGang(Client& client, const api::OperatorGang& gang, const api::PodSets& members,
                     const std::function<Name(GangApi)>& name) {
    if (members.empty() || std::ranges::any_of(members, namesItsOwnGroup) || isGroupedByItsScheduler(members.front()))
        return {};
    GangLink link = chooseGangApi(client.cluster(), gang, members);
    const api::Object& root = *client.cluster()[client.self().root].object;
    if (!link && gang.isAskedFor && root.createdAt == 0)
        client.world().notice(root.notice(
            Severity::Warning, "it has settings for a gang, but no group is made: its pods are for neither Volcano nor "
                               "Coscheduling, and the input sets up neither"));
    if (!link) return {};
    link.group = name(link.api);
    if (!gang.setsScheduler) link.scheduler = {};
    int pods = 0;
    for (const api::PodSet& set : members) pods += set.count;
    const int minMember = std::max(1, gang.minMember.value_or(pods));
    if (const api::ObjectPtr existing = existingGroup(client, link)) {
        const bool isOwn = existing->controller && existing->controller->name == client.self().object->key.name;
        if (isOwn && std::ranges::count(client.self().dependents, existing->key) == 0)
            client.world().cluster.edit(client.self().id).dependents.push_back(existing->key);
        if (!isOwn || existing->createdAt != 0 || minMemberOf(existing) == minMember) return link;
    } else if (root.createdAt != 0 &&
               std::ranges::any_of(client.cluster().podsUnder(client.self().id), [&](cluster::PodId pod) {
                   return client.cluster().pods().peek(pod).source != nullptr;
               })) {
        // The real operator has made these pods without one.
        return {};
    } else if (std::ranges::count(client.self().dependents, link.group, &api::ObjectKey::name) > 0) {
        // It was refused, and would be again.
        return link;
    }
    const api::Object& owner = *client.self().object;
    const std::shared_ptr<api::Object> group = makeOperatorsGroup(client, gang, link, members, minMember);
    group->location = owner.location;
    group->controller = {owner.apiVersion, owner.key.kind, owner.key.name};
    client.applyDependent(group);
    return link;
}

GangLink provideGang(Client& client, const api::OperatorGang& gang, const api::PodSets& members, Name name) {
    return provideGang(client, gang, members, [name](GangApi) { return name; });
}

void dissolveGangs(Client& client, const std::set<Name>& kept) {
    client.deleteDependents(
        [&kept](const api::ObjectKey& key) { return key.kind == "PodGroup" && !kept.contains(key.name); });
}

} // namespace stowage::controllers
