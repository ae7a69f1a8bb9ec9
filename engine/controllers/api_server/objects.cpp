#include "engine/controllers/api_server/objects.hpp"

#include "engine/api/kueue.hpp"
#include "engine/controllers/api_server/group_admission.hpp"
#include "engine/controllers/api_server/groups.hpp"
#include "engine/controllers/api_server/limit_ranges.hpp"
#include "engine/controllers/api_server/ownership.hpp"
#include "engine/controllers/api_server/pods.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::EventType;
using Type = Change::Type;

/// `kubectl apply` leaves alone what others have added to a pod, and no gate can be put back.
void keepAdmission(const cluster::Pod& pod, api::PodSpec& spec, cluster::PodShape& shape) {
    shape.nodeSelector.setAll(pod.shape->nodeSelector);
    for (const api::Toleration& toleration : pod.shape->tolerations)
        if (std::ranges::count(shape.tolerations, toleration) == 0) shape.tolerations.push_back(toleration);
    std::erase_if(spec.schedulingGates,
                  [&pod](Name gate) { return std::ranges::count(pod.spec->schedulingGates, gate) == 0; });
}

/// False if the pod is past changing: it has started, or holds claims or quota for what it asked for before.
bool updateSpec(World& world, cluster::Pod& pod, const api::PodSpec& written) {
    if (pod.phase != api::Phase::Pending || written.claims != pod.spec->claims) return false;
    api::PodSpec spec = written, prioritized = withPlatformTolerations(world, written);
    prioritized.priority = pod.shape->priority;
    prioritized.priorityClass = pod.shape->priorityClass;
    applyDefaults(world.cluster.objects().all<api::LimitRange>(pod.ns), prioritized);
    const bool isRecorded = pod.source && pod.source->createdAt != 0;
    cluster::PodShape shape =
        *admitPod(world, {pod.ns, pod.labels, pod.annotations, !isRecorded}, std::move(prioritized), true);
    if (pod.annotations.find(api::kueue::kWorkloadAnnotation)) {
        if (shape.requests != pod.shape->requests) return false;
        keepAdmission(pod, spec, shape);
    }
    pod.spec = std::make_shared<const api::PodSpec>(std::move(spec));
    reshapePod(world, pod, shape);
    return true;
}

void updatePod(World& world, cluster::PodId id, const std::shared_ptr<const api::Pod>& object) {
    cluster::Pod& pod = world.cluster.change(id);
    pod.labels = object->labels;
    // Those that controllers added stay, as under kubectl apply.
    for (const auto& [key, value] : std::exchange(pod.annotations, {}))
        if (!pod.source || !pod.source->annotations.find(key) || key == api::kueue::kWorkloadAnnotation)
            pod.annotations.set(key, value);
    pod.annotations.setAll(object->annotations);
    const bool isAsBefore =
        object->spec->claims == pod.spec->claims && cluster::PodShape(*object->spec) == cluster::PodShape(*pod.spec);
    if (!updateSpec(world, pod, *object->spec) && !isAsBefore)
        world.notice(object->notice(
            Severity::Warning,
            "the spec of an existing pod cannot change, so only its labels and annotations were applied"));
    world.announce(Type::PodUpdated, id);
}

void applyPod(World& world, const std::shared_ptr<const api::Pod>& object, Owners& owners) {
    if (const cluster::PodId id = world.cluster.findPod(object->namespacedName()); id && !world.cluster[id].ended())
        return updatePod(world, id, object);

    cluster::Pod pod{.ns = object->key.ns,
                     .name = object->key.name,
                     .labels = object->labels,
                     .spec = object->spec,
                     .source = object};
    pod.annotations = object->annotations;
    pod.owner = owners.ownerOf(*object);
    pod.root = pod.owner ? world.cluster[pod.owner].root : owners.add(object);
    pod.timing = object->timing.within(world.cluster[pod.owner ? pod.owner : pod.root].timing);
    const cluster::WorkloadId root = pod.root;
    const Result<cluster::PodId, Denial> created = createPod(world, std::move(pod));
    if (!created) {
        refuseWorkload(
            world, root,
            created.error().reported(kFailedCreate, fmt::format("pods \"{}\" is forbidden: ", object->key.name)));
        return;
    }
    if (object->deleting)
        terminatePod(world, *created, {EventType::PodDeleted, "It was being deleted when the snapshot was taken"});
    const cluster::NodeId nominated = world.cluster.findNode(object->status.nominatedNode);
    if (nominated && world.cluster[*created].phase == api::Phase::Pending) world.cluster.nominate(*created, nominated);
}

void applyClaim(World& world, const std::shared_ptr<const api::ResourceClaim>& object) {
    if (const cluster::ClaimId existing = world.cluster.findClaim(object->namespacedName())) {
        if (*world.cluster[existing].spec != *object->spec)
            world.notice(object->notice(Severity::Warning,
                                        "the spec of an existing claim cannot change, so it was left as it was"));
        if (std::exchange(world.cluster.edit(existing).labels, object->labels) != object->labels)
            world.changes.push_back({.type = Type::ObjectApplied, .object = object});
        return;
    }
    const cluster::ClaimId id = world.cluster.addClaim({.ns = object->key.ns,
                                                        .name = object->key.name,
                                                        .spec = world.cluster.intern(*object->spec),
                                                        .labels = object->labels,
                                                        .deleting = object->deleting});
    if (object->allocation) {
        auto allocation = std::make_shared<cluster::Allocation>(
            cluster::Allocation{.nodeSelector = object->allocation->nodeSelector});
        for (const api::RecordedDevice& held : object->allocation->devices)
            allocation->devices.push_back({held.request, world.cluster.device(held.driver, held.pool, held.device),
                                           held.adminAccess, held.shared, held.consumed});
        world.announceHolders(*allocation);
        world.cluster.setAllocation(id, std::move(allocation));
    }
    world.changes.push_back({.type = Type::ClaimApplied, .claim = id, .object = object});
}

void applySupply(World& world, const api::ObjectPtr& object) {
    if (const auto node = api::as<api::Node>(object)) {
        const bool isNew = !world.cluster.findNode(node->key.name);
        const cluster::NodeId id = world.cluster.putNode(node, world.now);
        if (isNew && world.now > Time{0}) world.record(EventType::NodeAdded, node->key, "It joined the cluster");
        world.announce(Type::NodeApplied, id);
    } else if (const auto slice = api::as<api::ResourceSlice>(object)) {
        world.cluster.putSlice(slice);
    } else {
        if (const auto deviceClass = api::as<api::DeviceClass>(object); deviceClass && world.now > Time{0}) {
            const auto* former = world.cluster.objects().find<api::DeviceClass>(object->key.name);
            const auto dated = std::make_shared<api::DeviceClass>(*deviceClass);
            dated->appliedAt = former ? former->appliedAt : world.now;
            world.cluster.putObject(dated);
        } else if (!api::as<api::PodGroup>(object)) {
            world.cluster.putObject(object);
        }
        if (world.now > Time{0}) world.record(EventType::ObjectUpdated, object->key, "Applied");
        world.changes.push_back({.type = Type::ObjectApplied, .object = object});
    }
}

void settleHardware(World& world) {
    for (const cluster::HostId host : world.cluster.settleHardware()) world.announce(Type::HardwareChanged, host);
}

void deleteNode(World& world, cluster::NodeId id) {
    const cluster::Node& node = world.cluster[id];
    for (const cluster::PodId pod : std::vector(node.pods))
        removePod(world, pod, {EventType::PodEvicted, "PodGC: node no longer exists"});
    for (const cluster::PodId pod : std::vector(node.nominated)) world.cluster.nominate(pod, {});
    for (const cluster::PoolId pool : node.pools)
        for (const auto& slice : std::vector(world.cluster[pool].slices)) world.cluster.removeSlice(*slice);
    for (const cluster::DeviceId unit : world.cluster[node.host].units) {
        // A node that joins later under this name has devices of the same names, but not the same faults.
        cluster::Device& device = world.cluster.edit(unit);
        device.failedAt.reset();
        device.barred = device.isWrittenOff = false;
        device.recordedFault = {};
    }
    world.cluster.removeNode(id, world.now);
    world.record(EventType::NodeRemoved, node, "It left the cluster");
    world.announce(Type::NodeChanged, id);
}

bool deletePod(World& world, api::NamespacedName name, bool force) {
    const cluster::PodId pod = world.cluster.findPod(name);
    if (pod) (force ? removePod : terminatePod)(world, pod, {EventType::PodDeleted, "It was deleted"});
    return static_cast<bool>(pod);
}

bool deleteClaim(World& world, api::NamespacedName name) {
    const cluster::ClaimId claim = world.cluster.findClaim(name);
    if (!claim) return false;
    world.cluster.edit(claim).deleting = true;
    world.changes.push_back({.type = Type::ObjectDeleted, .claim = claim});
    return true;
}

} // namespace

bool isDemand(const api::ObjectPtr& object) {
    return api::as<api::Pod>(object) || api::as<api::ResourceClaim>(object) ||
           dynamic_cast<const api::Workload*>(object.get());
}

void applyObjects(World& world, const std::vector<api::ObjectPtr>& objects) {
    for (const api::ObjectPtr& object : objects)
        if (!isDemand(object) && !refusesUpdate(world, object)) applySupply(world, object);
    settleHardware(world);
    for (const api::ObjectPtr& object : objects) applyGroupObject(world, object);

    Owners owners(world, objects);
    for (const api::ObjectPtr& object : objects) {
        if (const auto claim = api::as<api::ResourceClaim>(object))
            applyClaim(world, claim);
        else if (dynamic_cast<const api::Workload*>(object.get()) && !refusesUpdate(world, object))
            owners.applyWorkload(object);
    }
    // Pods that are already placed come first, since a quota counts them before it admits another.
    for (const bool placed : {true, false})
        for (const api::ObjectPtr& object : objects)
            if (const auto pod = api::as<api::Pod>(object); pod && pod->spec->nodeName.empty() != placed)
                applyPod(world, pod, owners);
}

bool deleteObject(World& world, const api::ObjectKey& key, bool anyGroup, bool force) {
    if (key.kind == "Pod") return deletePod(world, {key.ns, key.name}, force);
    if (key.kind == "ResourceClaim") return deleteClaim(world, {key.ns, key.name});
    if (const cluster::WorkloadId workload =
            anyGroup ? world.cluster.findWorkloadOfAnyGroup(key) : world.cluster.findWorkload(key)) {
        world.record(EventType::ObjectDeleted, world.cluster[workload].object->key, "Deleted");
        deleteWorkload(world, workload, fmt::format("Its {} was deleted", key.kind));
        return true;
    }
    if (deleteGroup(world, key, anyGroup)) return true;
    if (const cluster::NodeId node = key.kind == "Node" ? world.cluster.findNode(key.name) : cluster::NodeId()) {
        deleteNode(world, node);
    } else if (const api::ObjectPtr object = world.cluster.objects().find(key, anyGroup)) {
        if (const auto slice = api::as<api::ResourceSlice>(object))
            world.cluster.removeSlice(*slice);
        else
            world.cluster.removeObject(*object);
        if (key.kind == "Namespace")
            world.notice(
                object->notice(Severity::Warning, "deleting it does not delete what is in it, as a cluster would"));
        applyGroupObject(world, object);
        world.record(EventType::ObjectDeleted, object->key, "Deleted");
        world.changes.push_back({.type = Type::ObjectDeleted, .object = object});
    } else {
        return false;
    }
    settleHardware(world);
    return true;
}

cluster::WorkloadId addWorkload(World& world, api::ObjectPtr object, cluster::WorkloadId owner) {
    cluster::Workload workload{.owner = owner,
                               .timing = owner ? object->timing.within(world.cluster[owner].timing) : object->timing};
    workload.submittedAt = workload.waitingSince = world.now;
    workload.object = std::move(object);
    if (!owner && !workload.isBarePod()) world.record(EventType::WorkloadSubmitted, workload.object->key, "Submitted");
    const cluster::WorkloadId id = world.cluster.addWorkload(std::move(workload));
    world.announce(Type::WorkloadChanged, id);
    return id;
}

void deleteWorkload(World& world, cluster::WorkloadId id, std::string_view why) {
    for (const cluster::WorkloadId child : std::vector(world.cluster[id].children))
        if (!world.cluster[child].deleted) deleteWorkload(world, child, why);
    world.cluster.forgetWorkload(id);
    const api::ObjectKey& key = world.cluster[id].object->key;
    for (const cluster::GroupId group : world.cluster.groupsLinkedTo({key.ns, key.name}))
        if (const auto object = world.cluster[group].object; object && object->controller &&
                                                             object->controller->kind == key.kind &&
                                                             object->controller->name == key.name)
            deleteGroup(world, object->key, false);
    for (const api::ObjectKey& dependent : std::exchange(world.cluster.edit(id).dependents, {}))
        deleteObject(world, dependent, false, false);
    cluster::Workload& workload = world.cluster.edit(id);
    workload.wanted = 0;
    workload.blocked = workload.outcome ? workload.blocked : nullptr;
    for (const cluster::PodId pod : std::vector(workload.pods))
        terminatePod(world, pod, {EventType::PodDeleted, std::string(why)});
    world.announce(Type::WorkloadChanged, id);
}

void refuseWorkload(World& world, cluster::WorkloadId id, cluster::Condition why) {
    cluster::Workload& workload = world.cluster.edit(id);
    if (!std::exchange(workload.hasBeenRefused, true)) {
        world.record(EventType::PodRefused, workload.object->key, why.message);
        world.notice(world.cluster[workload.root].object->notice(Severity::Warning, why.message));
    }
    workload.blocked = share(std::move(why));
    world.announce(Type::WorkloadStatus, id);
}

} // namespace stowage::controllers
